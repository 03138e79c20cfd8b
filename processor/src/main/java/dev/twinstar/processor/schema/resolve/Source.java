package dev.twinstar.processor.schema.resolve;

import dev.twinstar.Dialect;
import dev.twinstar.processor.schema.table.BuiltInNames;
import dev.twinstar.processor.schema.table.Field;
import dev.twinstar.processor.schema.table.Relation;
import dev.twinstar.processor.schema.table.Table;
import dev.twinstar.processor.schema.token.Word;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table, subquery or function in a FROM clause. */
final class Source {
    /** The names by which it can qualify a column; the first is the one for messages. */
    final List<Word> names;

    final Relation relation;
    final @Nullable Table table;
    final List<Slot> slots;

    /** Whether an outer join may give no row for it. */
    boolean outer;

    /** Whether its columns need its name before them, as those of {@code excluded} do. */
    boolean qualifiedOnly;

    private final Map<String, List<Slot>> byKey = new HashMap<>();

    /** One of its columns, with what the joins and filters around it make of that. */
    final class Slot {
        private final Field field;

        /** The index of the source from which on USING has merged it into another column. */
        int mergedFrom = Integer.MAX_VALUE;

        /** Whether a condition or a merge leaves no NULL in it that is known of. */
        boolean filled;

        /** Whether USING gives it the other side's value where its own row is missing. */
        boolean merged;

        /** Whether a row of totals has NULL for it. */
        boolean rolledUp;

        private Slot(Field field) {
            this.field = field;
        }

        Source source() {
            return Source.this;
        }

        Field field() {
            return filled
                    ? field.nulls(false, outer && !merged)
                    : field.nulls(field.nullable() || rolledUp, outer || field.outer());
        }
    }

    Source(List<Word> names, Relation relation, @Nullable Table table) {
        this.names = names;
        this.relation = relation;
        this.table = table;
        this.slots = relation.fields().stream().map(this::slot).toList();
        if (table != null) {
            table.fields(true).forEach(this::slot);
        }
    }

    private Slot slot(Field field) {
        Slot slot = new Slot(field);
        byKey.computeIfAbsent(field.key(), key -> new ArrayList<>(1)).add(slot);
        return slot;
    }

    List<Slot> find(Word name) {
        return name.key().isEmpty() ? List.of() : byKey.getOrDefault(name.key(), List.of());
    }

    /** What its name and a star give. */
    Relation star() {
        return new Relation(slots.stream().map(Slot::field).toList(), relation.complete());
    }

    boolean isCalled(Word name) {
        return names.stream().anyMatch(own -> own.key().equals(name.key()));
    }

    boolean hasWildName() {
        return names.stream().anyMatch(Word::isWild);
    }

    /** Whether it could have a column of this name that is not listed. */
    boolean mayHave(Word name, Dialect dialect) {
        return !relation.complete()
                || BuiltInNames.isColumn(name.name(), dialect)
                || byKey.getOrDefault("", List.of()).stream().anyMatch(slot -> slot.field.mayBeCalled(name.name()));
    }

    String qualifier() {
        return names.isEmpty() ? "a subquery" : names.get(0).text();
    }

    String description() {
        return table == null ? qualifier() : table.name.spelling();
    }
}
