package dev.twinstar.jackson;

import dev.twinstar.runtime.Change;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.PropertyName;
import tools.jackson.databind.SerializationConfig;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ser.BeanPropertyWriter;
import tools.jackson.databind.ser.ValueSerializerModifier;

/** Leaves out each property that keeps its column. */
final class OmittedKeeps extends ValueSerializerModifier {
    private static final long serialVersionUID = 1;

    @Override
    public List<BeanPropertyWriter> changeProperties(
            SerializationConfig config, BeanDescription.Supplier description, List<BeanPropertyWriter> properties) {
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
        public void serializeAsProperty(Object bean, JsonGenerator json, SerializationContext context)
                throws Exception {
            if (get(bean) instanceof Change<?> change && !change.keeps()) {
                super.serializeAsProperty(bean, json, context);
            }
        }
    }
}
