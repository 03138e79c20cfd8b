package dev.twinstar.jackson2;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.ser.ContextualSerializer;
import dev.twinstar.runtime.Change;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Writes the new value of a change, as its property would be written if it had the value's type. */
final class ChangeSerializer extends JsonSerializer<Object> implements ContextualSerializer {
    private final @Nullable BeanProperty property;

    ChangeSerializer(@Nullable BeanProperty property) {
        this.property = property;
    }

    @Override
    public JsonSerializer<?> createContextual(SerializerProvider context, @Nullable BeanProperty owner) {
        return new ChangeSerializer(owner);
    }

    @Override
    public void serialize(Object written, JsonGenerator json, SerializerProvider context) throws IOException {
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
        JsonSerializer<Object> values = context.findContentValueSerializer(
                context.constructSpecializedType(declared, value.getClass()), property);
        TypeSerializer typeIds = context.findTypeSerializer(declared);
        if (typeIds == null) {
            values.serialize(value, json, context);
        } else {
            values.serializeWithType(value, json, context, typeIds);
        }
    }
}
