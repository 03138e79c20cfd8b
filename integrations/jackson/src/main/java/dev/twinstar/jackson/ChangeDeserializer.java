package dev.twinstar.jackson;

import dev.twinstar.runtime.Change;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.jsontype.TypeDeserializer;

/** Reads a value, or {@code null}, as a change to it. A constructor's parameter that is absent keeps its column. */
final class ChangeDeserializer extends ValueDeserializer<Change<?>> {
    /** Null until Jackson has said which type is changed. */
    private final @Nullable ValueDeserializer<Object> values;

    private final @Nullable TypeDeserializer typeIds;

    ChangeDeserializer(@Nullable ValueDeserializer<Object> values, @Nullable TypeDeserializer typeIds) {
        this.values = values;
        this.typeIds = typeIds;
    }

    @Override
    public ValueDeserializer<?> createContextual(DeserializationContext context, @Nullable BeanProperty property) {
        JavaType type = context.getContextualType().containedTypeOrUnknown(0);
        TypeDeserializer ids = context.findTypeDeserializer(type);
        return new ChangeDeserializer(
                context.findContextualValueDeserializer(type, property),
                ids == null ? null : ids.forProperty(property));
    }

    @Override
    public Change<?> deserialize(JsonParser parser, DeserializationContext context) {
        ValueDeserializer<Object> reader = Objects.requireNonNull(values);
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
