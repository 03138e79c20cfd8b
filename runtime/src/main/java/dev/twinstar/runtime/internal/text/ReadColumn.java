package dev.twinstar.runtime.internal.text;

import org.jspecify.annotations.Nullable;

/**
 * A column that a row type reads.
 *
 * @param component its path in the record, such as {@code home.city}
 * @param table the alias that {@code @From} gives; without one, the marker's qualifier applies
 * @param label what the result calls it
 * @param id whether it identifies the outermost record
 */
public record ReadColumn(
        String component, Identifier name, @Nullable Identifier table, Identifier label, boolean id) {
    public static ReadColumn of(String component, Identifier name, boolean id) {
        return new ReadColumn(component, name, null, name, id);
    }

    public ReadColumn from(Identifier alias, Identifier labelled) {
        return new ReadColumn(component, name, alias, labelled, id);
    }

    /** The label in the form in which labels are compared. */
    public String key() {
        return label.label();
    }
}
