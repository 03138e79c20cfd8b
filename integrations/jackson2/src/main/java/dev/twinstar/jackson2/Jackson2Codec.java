package dev.twinstar.jackson2;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.twinstar.runtime.JsonCodec;
import java.io.IOException;
import java.lang.reflect.Type;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads {@code @Json} values with a mapper of Jackson 2, whose settings decide what is stored. Whatever they
 * are, a {@code null} for a primitive is an error, and is not read as zero.
 */
public final class Jackson2Codec implements JsonCodec {
    private final ObjectMapper mapper;

    /** Made at the first read, so that it has the settings that the mapper was given after this codec was made. */
    private volatile @Nullable ObjectMapper strict;

    /** Makes a codec for {@code Database.Builder.jsonCodec}. */
    public Jackson2Codec(ObjectMapper mapper) {
        this.mapper = Objects.requireNonNull(mapper, "mapper");
    }

    @Override
    public String toJson(Object value, Type type) throws IOException {
        // Without the declared type, the elements of a list would lose their type ids.
        return mapper.writerFor(mapper.constructType(type)).writeValueAsString(value);
    }

    @Override
    public @Nullable Object fromJson(String json, Type type) throws IOException {
        ObjectMapper reading = strict;
        if (reading == null) {
            reading = AbsentPrimitives.allowedIn(mapper);
            strict = reading;
        }
        // Unlike Jackson 3, it would otherwise ignore whatever follows the first value.
        return reading.readerFor(reading.constructType(type))
                .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .with(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                .readValue(json);
    }
}
