package dev.twinstar.jackson2;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.deser.ContextualDeserializer;
import com.fasterxml.jackson.databind.jsontype.TypeDeserializer;
import dev.twinstar.runtime.Change;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a value, or {@code null}, as a change to it. A constructor's parameter that is absent keeps its column. */
final class ChangeDeserializer extends JsonDeserializer<Change<?>> implements ContextualDeserializer {
    /** Null until Jackson has said which type is changed. */
    private final @Nullable JsonDeserializer<Object> values;

    private final @Nullable TypeDeserializer typeIds;

    ChangeDeserializer(@Nullable JsonDeserializer<Object> values, @Nullable TypeDeserializer typeIds) {
        this.values = values;
        this.typeIds = typeIds;
    }

    @Override
    public JsonDeserializer<?> createContextual(DeserializationContext context, @Nullable BeanProperty property)
            throws JsonMappingException {
        JavaType type = context.getContextualType().containedTypeOrUnknown(0);
        TypeDeserializer ids = context.getConfig().findTypeDeserializer(type);
        return new ChangeDeserializer(
                context.findContextualValueDeserializer(type, property),
                ids == null ? null : ids.forProperty(property));
    }

    @Override
    public Change<?> deserialize(JsonParser parser, DeserializationContext context) throws IOException {
        JsonDeserializer<Object> reader = Objects.requireNonNull(values);
        return Change.<@Nullable Object>to(
                typeIds == null
                        ? reader.deserialize(parser, context)
                        : reader.deserializeWithType(parser, context, typeIds));
    }

    @Override
    public Change<?> getNullValue(DeserializationContext context) {
        return Change.<@Nullable Object>to(null);
    }

    @Override
    public Change<?> getAbsentValue(DeserializationContext context) {
        return Change.keep();
    }
}
