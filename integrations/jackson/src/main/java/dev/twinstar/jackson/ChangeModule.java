package dev.twinstar.jackson;

import dev.twinstar.runtime.Change;
import tools.jackson.databind.module.SimpleModule;

/**
 * Lets Jackson 3 read and write a {@link Change}. An absent property keeps its column, {@code null} sets it to NULL, and
 * any other value is the new one.
 */
public final class ChangeModule extends SimpleModule {
    private static final long serialVersionUID = 1;

    /** Makes the module, to be added to a mapper. */
    public ChangeModule() {
        super(ChangeModule.class.getName());
        addDeserializer(Change.class, new ChangeDeserializer(null, null));
        addSerializer(Change.class, new ChangeSerializer(null));
        setDeserializerModifier(new PresetKeeps());
        setSerializerModifier(new OmittedKeeps());
    }
}
