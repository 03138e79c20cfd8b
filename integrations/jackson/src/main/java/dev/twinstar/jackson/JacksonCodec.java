package dev.twinstar.jackson;

import dev.twinstar.runtime.JsonCodec;
import java.io.IOException;
import java.lang.reflect.Type;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** Writes and reads {@code @Json} values with a Jackson mapper, whose settings decide what is stored. */
public final class JacksonCodec implements JsonCodec {
    private final JsonMapper mapper;

    /** Makes a codec for {@code Database.Builder.jsonCodec}. */
    public JacksonCodec(JsonMapper mapper) {
        this.mapper = Objects.requireNonNull(mapper, "mapper");
    }

    @Override
    public String toJson(Object value, Type type) throws IOException {
        try {
            // Without the declared type, the elements of a list would lose their type ids.
            return mapper.writerFor(mapper.constructType(type)).writeValueAsString(value);
        } catch (JacksonException e) {
            throw new IOException(e);
        }
    }

    @Override
    public @Nullable Object fromJson(String json, Type type) throws IOException {
        try {
            return mapper.readValue(json, mapper.constructType(type));
        } catch (JacksonException e) {
            throw new IOException(e);
        }
    }
}
