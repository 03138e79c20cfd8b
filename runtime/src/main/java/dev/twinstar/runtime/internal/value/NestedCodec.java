package dev.twinstar.runtime.internal.value;

import dev.twinstar.runtime.JsonCodec;
import dev.twinstar.runtime.spi.ValueType;
import org.jspecify.annotations.Nullable;

/** A collection that is one element of another, and so must not be taken for a list of values to bind. */
public final class NestedCodec<T> extends Codec<T> {
    private final ValueType<T> collection;

    public NestedCodec(ValueType<T> collection) {
        super(Kind.OBJECT);
        this.collection = collection;
    }

    @Override
    BoundValue writePresent(T value, @Nullable JsonCodec json) {
        return new BoundValue(Kind.OBJECT, PlainValues.write(collection, value, json));
    }

    @Override
    public @Nullable T read(Object stored, @Nullable JsonCodec json) {
        return PlainValues.read(collection, stored, json);
    }
}
