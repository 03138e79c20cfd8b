package dev.twinstar.jackson2;

import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import com.fasterxml.jackson.databind.deser.std.NumberDeserializers;
import com.fasterxml.jackson.databind.module.SimpleModule;

/**
 * {@code FAIL_ON_NULL_FOR_PRIMITIVES} also refuses a document that leaves out a constructor's primitive, as a mapper
 * does that omits default values. This lets such a primitive be zero again, so that only a written {@code null} fails.
 */
final class AbsentPrimitives extends BeanDeserializerModifier {
    private static final long serialVersionUID = 1;

    private AbsentPrimitives() {}

    /** A copy of the mapper, which the application also uses. One that is strict already, or has no copy, is returned as it is. */
    static ObjectMapper allowedIn(ObjectMapper mapper) {
        if (mapper.isEnabled(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)) {
            return mapper;
        }
        try {
            SimpleModule module = new SimpleModule(AbsentPrimitives.class.getName());
            return mapper.copy().registerModule(module.setDeserializerModifier(new AbsentPrimitives()));
        } catch (IllegalStateException subclassWithoutCopy) {
            return mapper;
        }
    }

    @Override
    public JsonDeserializer<?> modifyDeserializer(
            DeserializationConfig config, BeanDescription description, JsonDeserializer<?> deserializer) {
        boolean jacksonsOwn = deserializer.getClass().getEnclosingClass() == NumberDeserializers.class;
        return jacksonsOwn && description.getType().isPrimitive() ? new ZeroIfAbsent(deserializer) : deserializer;
    }

    private static final class ZeroIfAbsent extends DelegatingDeserializer {
        private static final long serialVersionUID = 1;

        ZeroIfAbsent(JsonDeserializer<?> delegate) {
            super(delegate);
        }

        @Override
        protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> delegate) {
            return new ZeroIfAbsent(delegate);
        }

        @Override
        public Object getAbsentValue(DeserializationContext context) throws JsonMappingException {
            return getEmptyValue(context);
        }
    }
}
