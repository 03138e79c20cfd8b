package dev.twinstar.jackson;

import dev.twinstar.runtime.Change;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.deser.BeanDeserializerBuilder;
import tools.jackson.databind.deser.CreatorProperty;
import tools.jackson.databind.deser.SettableBeanProperty;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.deser.ValueInstantiator;
import tools.jackson.databind.deser.bean.PropertyValueBuffer;
import tools.jackson.databind.introspect.AnnotatedMember;

/** Jackson calls no setter for an absent property. So each change of a bean is set to keep as soon as the bean is made. */
final class PresetKeeps extends ValueDeserializerModifier {
    private static final long serialVersionUID = 1;

    @Override
    public BeanDeserializerBuilder updateBuilder(
            DeserializationConfig config, BeanDescription.Supplier description, BeanDeserializerBuilder builder) {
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

        @SuppressWarnings("serial") // the members come from Jackson, which decides whether they can be serialized
        private final AnnotatedMember[] setters;

        Presetting(ValueInstantiator instantiator, List<AnnotatedMember> setters) {
            super(instantiator);
            this.setters = setters.toArray(AnnotatedMember[]::new);
        }

        @Override
        public Object createUsingDefault(DeserializationContext context) {
            return preset(super.createUsingDefault(context));
        }

        @Override
        public Object createFromObjectWith(
                DeserializationContext context, SettableBeanProperty[] properties, PropertyValueBuffer values) {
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
