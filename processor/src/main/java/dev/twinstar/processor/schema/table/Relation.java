package dev.twinstar.processor.schema.table;

import dev.twinstar.processor.schema.token.Word;
import dev.twinstar.runtime.internal.value.ColumnType;
import java.util.ArrayList;
import java.util.List;

/** The columns of a table or query. Unless it is {@code complete} there may be others, and their order is unknown. */
public record Relation(List<Field> fields, boolean complete) {
    public static final Relation UNKNOWN = new Relation(List.of(), false);

    /** The columns that a row would be read from by this label, which ignores case. */
    public List<Field> labelled(String label) {
        return fields.stream()
                .filter(field -> !field.key().isEmpty() && field.name().equalsIgnoreCase(label))
                .toList();
    }

    /** Whether a column that is not listed under this name could have it. */
    public boolean mayHave(String name) {
        return !complete || fields.stream().anyMatch(field -> field.mayBeCalled(name));
    }

    public List<String> names() {
        return fields.stream().map(Field::name).toList();
    }

    /** The same columns, of which the first have these names. */
    public Relation renamed(List<Word> names) {
        if (names.isEmpty()) {
            return this;
        }
        List<Field> renamed = new ArrayList<>(complete ? fields : List.of());
        for (int i = 0; i < names.size(); i++) {
            Word name = names.get(i);
            if (i < renamed.size()) {
                renamed.set(i, renamed.get(i).named(name.key(), name.name()));
            } else {
                renamed.add(Field.vague(name.key(), name.name(), name.span()));
            }
        }
        return new Relation(renamed, complete && names.stream().noneMatch(Word::isWild));
    }

    /** The columns of a UNION of the two. */
    public Relation with(Relation other) {
        boolean paired = complete && other.complete && fields.size() == other.fields.size();
        List<Field> joined = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            Field left = fields.get(i);
            Field right = paired ? other.fields.get(i) : left.typed(ColumnType.UNKNOWN, "");
            joined.add((left.type() == right.type() ? left : left.typed(ColumnType.UNKNOWN, ""))
                    .from(!left.nullable() && right.nullable() ? right.origin() : left.origin())
                    .nulls(left.nullable() || right.nullable(), left.outer() || right.outer()));
        }
        return new Relation(joined, complete);
    }

    /** The same columns, of which none is known to be nullable. */
    public Relation withoutNulls() {
        return new Relation(
                fields.stream().map(field -> field.nulls(false, false)).toList(), complete);
    }

    /** The same names, with nothing known of the values. */
    public Relation vague(boolean stillComplete) {
        return new Relation(
                fields.stream()
                        .map(field -> Field.vague(field.key(), field.name(), field.span()))
                        .toList(),
                complete && stillComplete);
    }
}
