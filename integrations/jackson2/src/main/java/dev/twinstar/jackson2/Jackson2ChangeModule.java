package dev.twinstar.jackson2;

import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.twinstar.runtime.Change;

/**
 * Lets Jackson 2 read and write a {@link Change}. An absent property keeps its column, {@code null} sets it to NULL, and
 * any other value is the new one.
 */
public final class Jackson2ChangeModule extends SimpleModule {
    private static final long serialVersionUID = 1;

    /** Makes the module, to be added to a mapper. */
    public Jackson2ChangeModule() {
        super(Jackson2ChangeModule.class.getName());
        addDeserializer(Change.class, new ChangeDeserializer(null, null));
        addSerializer(Change.class, new ChangeSerializer(null));
        setDeserializerModifier(new PresetKeeps());
        setSerializerModifier(new OmittedKeeps());
    }
}
