package dev.twinstar.runtime.internal.value;

import dev.twinstar.runtime.JsonCodec;
import dev.twinstar.runtime.spi.ValueType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A record as an element of {@code (a, b) IN (...)}. Each component's type takes the record, and binds its part. */
public final class TupleCodec<T> extends Codec<T> {
    private final List<ValueType<T>> components;

    public TupleCodec(List<ValueType<T>> components) {
        super(Kind.TUPLE);
        this.components = components;
    }

    @Override
    public List<Kind> innerKinds() {
        return components.stream().map(type -> Codec.of(type).kind()).toList();
    }

    @Override
    BoundValue writePresent(T value, @Nullable JsonCodec json) {
        return new BoundValue(
                Kind.TUPLE,
                components.stream()
                        .map(type -> Codec.of(type).write(value, json))
                        .toList());
    }
}
