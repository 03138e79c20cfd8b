package dev.twinstar.processor.schema;

import dev.twinstar.runtime.internal.text.Identifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table or view. It changes as DDL is read, and keeps its identity when it is renamed. */
final class Table {
    TableName name;
    final List<TableColumn> columns = new ArrayList<>();

    /** False if it may have columns that are not listed. */
    boolean complete = true;

    /** Why it is not complete, where a user would have expected it to be. */
    @Nullable
    String doubt;

    /** The file that altered it when no file had created it, if one did. */
    @Nullable
    String alteredEarlyIn;

    /** Whether a trigger or rule may do anything when it is written. */
    boolean triggered;

    /** For a view, what it selects from; null for a table. */
    @Nullable
    Set<Table> sources;

    /** False for a view that may read more than its sources. */
    boolean sourcesComplete = true;

    final Set<Table> views = new LinkedHashSet<>();

    /** Its partitions, and the tables that inherit from it. */
    final Set<Table> children = new LinkedHashSet<>();

    /** The tables whose foreign keys change their rows when its own change. */
    final Set<Table> cascades = new LinkedHashSet<>();

    Table(TableName name) {
        this.name = name;
    }

    /** Something that may exist, of which nothing is known. */
    static Table unknown(TableName name, @Nullable String doubt) {
        Table table = new Table(name);
        table.forget(doubt);
        return table;
    }

    void forget(@Nullable String reason) {
        for (Table table : family()) {
            table.columns.clear();
            table.complete = false;
            table.doubt = reason;
            table.sourcesComplete = false;
        }
    }

    void fill(Relation relation) {
        for (Field field : relation.fields()) {
            columns.add(TableColumn.of(field.nulls(field.nullable() || field.outer(), false)));
        }
        complete &= relation.complete();
    }

    int indexOf(String key) {
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).key().equals(key)) {
                return i;
            }
        }
        return -1;
    }

    /** The columns that {@code *} gives. */
    Relation relation() {
        return new Relation(fields(false), complete);
    }

    List<Field> fields(boolean hidden) {
        List<Field> fields = new ArrayList<>(columns.size());
        for (TableColumn column : columns) {
            if (column.hidden() == hidden) {
                fields.add(column.field()
                        .from(name.spelling() + "." + column.field().name()));
            }
        }
        return fields;
    }

    /** This table and its children, at any depth. */
    Set<Table> family() {
        return reach(Set.of(this), table -> table.children.stream());
    }

    /** These tables, and all that any number of steps lead to. */
    static Set<Table> reach(Collection<Table> first, Function<Table, Stream<Table>> step) {
        Set<Table> found = new LinkedHashSet<>(first);
        Deque<Table> waiting = new ArrayDeque<>(found);
        while (!waiting.isEmpty()) {
            step.apply(waiting.remove()).filter(found::add).forEach(waiting::add);
        }
        return found;
    }

    String qualifiedName() {
        String schema = name.schema();
        return Identifier.fold(schema == null || schema.isEmpty() ? name.key() : schema + "." + name.key());
    }
}
