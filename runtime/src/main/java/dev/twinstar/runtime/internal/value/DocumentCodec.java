package dev.twinstar.runtime.internal.value;

import dev.twinstar.runtime.JsonCodec;
import java.io.IOException;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;

/** A value that the database's {@link JsonCodec} turns into JSON. */
public final class DocumentCodec<T> extends Codec<T> {
    private final Type type;

    public DocumentCodec(Type type) {
        super(Kind.JSON);
        this.type = type;
    }

    @Override
    BoundValue writePresent(T value, @Nullable JsonCodec json) {
        try {
            return new BoundValue(Kind.JSON, required(json).toJson(value, type));
        } catch (IOException e) {
            throw new ValueException("the JsonCodec could not write a " + type.getTypeName(), e);
        }
    }

    @Override
    @SuppressWarnings("unchecked") // the codec's contract
    public @Nullable T read(Object stored, @Nullable JsonCodec json) {
        try {
            return (T) required(json).fromJson((String) stored, type);
        } catch (IOException e) {
            throw new ValueException("the JsonCodec could not read a " + type.getTypeName(), e);
        }
    }

    private JsonCodec required(@Nullable JsonCodec json) {
        if (json == null) {
            throw new ValueException(
                    "@Json on a " + type.getTypeName()
                            + " needs a JsonCodec. Give one to Database.builder(...).jsonCodec, to RowType.withJsonCodec, or through Engine.jsonCodec");
        }
        return json;
    }
}
