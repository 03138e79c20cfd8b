package dev.twinstar.processor.row;

import dev.twinstar.runtime.internal.text.Identifier;
import dev.twinstar.runtime.internal.text.ReadColumn;
import java.util.List;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.type.DeclaredType;

/** A record that is a row. */
public record RecordModel(DeclaredType type, List<Component> components) {
    /** A component with its column; {@code inserted} and {@code updated} say where the marker writes it. */
    public record Component(
            RecordComponentElement element, Identifier column, Value value, boolean inserted, boolean updated) {
        public String name() {
            return element.getSimpleName().toString();
        }
    }

    public String name() {
        return type.asElement().getSimpleName().toString();
    }

    public List<ReadColumn> columns() {
        return components.stream()
                .map(component -> new ReadColumn(component.column()))
                .toList();
    }
}
