package dev.twinstar.runtime.spi;

import dev.twinstar.runtime.internal.deferred.DeclaredColumn;
import dev.twinstar.runtime.internal.text.dialect.Identifier;
import dev.twinstar.runtime.internal.text.outline.ReadColumn;

/** A column of a record. Names are in the form that {@code @Column} takes. Each method gives a new one. */
public interface RowColumn {
    /** {@code component} is a path such as {@code home.city}. */
    static RowColumn of(String component, String name) {
        return new DeclaredColumn(ReadColumn.of(component, Identifier.parse(name), false), true, true);
    }

    /** A column that identifies the outermost record. */
    static RowColumn id(String component, String name) {
        return new DeclaredColumn(ReadColumn.of(component, Identifier.parse(name), true), true, true);
    }

    /** The same column in another table of a join, with what the result calls it. */
    RowColumn from(String table, String label);

    /** A column that is fetched even if no caller reads it. */
    RowColumn needed();

    /** A column whose type has no constant, so that it is fetched for a constructor that checks it for null. */
    RowColumn withoutPlaceholder();

    /** A column that needs no placeholder, since it is read as an {@code Optional}. */
    RowColumn optional();

    /**
     * A column of the list with this path. The list is left empty if a projection has neither that path nor any of its columns.
     * So a caller that looks at the list at all, even at its size, must name the path.
     */
    RowColumn inList(String path);

    /** A column that a result may lack, if it lacks all those of the component with this path. It is then read as NULL. */
    RowColumn inOptionalPart(String path);

    RowColumn notInserted();

    RowColumn notUpdated();

    /** The id of a record that is embedded without a prefix, which identifies the row to a write. */
    RowColumn embeddedId();

    RowColumn version();
}
