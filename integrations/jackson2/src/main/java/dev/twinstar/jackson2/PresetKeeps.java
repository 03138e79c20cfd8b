package dev.twinstar.jackson2;

import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.deser.BeanDeserializerBuilder;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.CreatorProperty;
import com.fasterxml.jackson.databind.deser.SettableBeanProperty;
import com.fasterxml.jackson.databind.deser.ValueInstantiator;
import com.fasterxml.jackson.databind.deser.impl.PropertyValueBuffer;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import dev.twinstar.runtime.Change;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Jackson calls no setter for an absent property. So each change of a bean is set to keep as soon as the bean is made. */
final class PresetKeeps extends BeanDeserializerModifier {
    private static final long serialVersionUID = 1;

    @Override
    public BeanDeserializerBuilder updateBuilder(
            DeserializationConfig config, BeanDescription description, BeanDeserializerBuilder builder) {
        List<AnnotatedMember> setters = new ArrayList<>();
        builder.getProperties().forEachRemaining(property -> {
            if (property.getType().hasRawClass(Change.class) && !(property instanceof CreatorProperty)) {
                property.getMember().fixAccess(false);
                setters.add(property.getMember());
            }
        });
        if (!setters.isEmpty()) {
            builder.setValueInstantiator(new Presetting(builder.getValueInstantiator(), setters));
        }
        return builder;
    }

    private static final class Presetting extends ValueInstantiator.Delegating {
        private static final long serialVersionUID = 1;

        private final AnnotatedMember[] setters;

        Presetting(ValueInstantiator instantiator, List<AnnotatedMember> setters) {
            super(instantiator);
            this.setters = setters.toArray(AnnotatedMember[]::new);
        }

        @Override
        public Object createUsingDefault(DeserializationContext context) throws IOException {
            return preset(super.createUsingDefault(context));
        }

        @Override
        public Object createFromObjectWith(
                DeserializationContext context, SettableBeanProperty[] properties, PropertyValueBuffer values)
                throws IOException {
            return preset(super.createFromObjectWith(context, properties, values));
        }

        private Object preset(Object bean) {
            for (AnnotatedMember setter : setters) {
                setter.setValue(bean, Change.keep());
            }
            return bean;
        }
    }
}
