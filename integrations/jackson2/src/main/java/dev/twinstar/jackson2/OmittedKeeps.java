package dev.twinstar.jackson2;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.PropertyName;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import dev.twinstar.runtime.Change;
import java.util.ArrayList;
import java.util.List;

/** Leaves out each property that keeps its column. */
final class OmittedKeeps extends BeanSerializerModifier {
    private static final long serialVersionUID = 1;

    @Override
    public List<BeanPropertyWriter> changeProperties(
            SerializationConfig config, BeanDescription description, List<BeanPropertyWriter> properties) {
        List<BeanPropertyWriter> writers = new ArrayList<>(properties);
        writers.replaceAll(writer ->
                writer.getType().hasRawClass(Change.class) ? new Omitting(writer, writer.getFullName()) : writer);
        return writers;
    }

    private static final class Omitting extends BeanPropertyWriter {
        private static final long serialVersionUID = 1;

        Omitting(BeanPropertyWriter writer, PropertyName name) {
            super(writer, name);
        }

        @Override
        protected BeanPropertyWriter _new(PropertyName name) {
            return new Omitting(this, name);
        }

        /** A null is left out too, since it would be read back as a change to NULL. */
        @Override
        public void serializeAsField(Object bean, JsonGenerator json, SerializerProvider context) throws Exception {
            if (get(bean) instanceof Change<?> change && !change.keeps()) {
                super.serializeAsField(bean, json, context);
            }
        }
    }
}
