package dev.twinstar.jackson;

import dev.twinstar.runtime.Change;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.jsontype.TypeSerializer;

/** Writes the new value of a change, as its property would be written if it had the value's type. */
final class ChangeSerializer extends ValueSerializer<Object> {
    private final @Nullable BeanProperty property;

    ChangeSerializer(@Nullable BeanProperty property) {
        this.property = property;
    }

    @Override
    public ValueSerializer<?> createContextual(SerializationContext context, @Nullable BeanProperty owner) {
        return new ChangeSerializer(owner);
    }

    @Override
    public void serialize(Object written, JsonGenerator json, SerializationContext context) {
        Change<?> change = (Change<?>) written;
        if (change.keeps()) {
            context.reportMappingProblem("Change.keep() is written by leaving a property out, and this is no property");
        }
        Object value = change.value();
        if (value == null) {
            json.writeNull();
            return;
        }
        JavaType declared = property != null && property.getType().hasRawClass(Change.class)
                ? property.getType().containedTypeOrUnknown(0)
                : context.constructType(Object.class);
        ValueSerializer<Object> values = context.findContentValueSerializer(
                context.constructSpecializedType(declared, value.getClass()), property);
        TypeSerializer typeIds = context.findTypeSerializer(declared);
        if (typeIds == null) {
            values.serialize(value, json, context);
        } else {
            values.serializeWithType(value, json, context, typeIds);
        }
    }
}
