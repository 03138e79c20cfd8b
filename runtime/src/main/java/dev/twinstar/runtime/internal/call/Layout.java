package dev.twinstar.runtime.internal.call;

import dev.twinstar.runtime.internal.text.dialect.Identifier;
import dev.twinstar.runtime.internal.text.outline.PrefixAdvice;
import dev.twinstar.runtime.internal.text.outline.ReadColumn;
import dev.twinstar.runtime.internal.value.ValueException;
import dev.twinstar.runtime.spi.Projection;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Where a row type's columns are in a result whose labels had to be asked for. */
public final class Layout {
    /** For each column of the row type, its index in the result. */
    final int[] positions;

    private final List<ReadColumn> columns;
    private final List<String> labels;

    private Layout(List<ReadColumn> columns, List<String> labels, CompiledStatement statement) {
        this.columns = columns;
        this.labels = labels;
        this.positions = columns.stream()
                .mapToInt(column -> statement.dropped.contains(column.key())
                        ? unfetched(column, statement)
                        : find(column, columns, labels))
                .toArray();
    }

    /** The statement's last layout serves while the labels stay as they were: {@code SELECT *} changes with its table. */
    static Layout of(List<String> labels, List<ReadColumn> columns, CompiledStatement statement) {
        Layout layout = statement.layout;
        if (layout == null || !layout.labels.equals(labels) || !layout.columns.equals(columns)) {
            layout = new Layout(columns, labels, statement);
            statement.layout = layout;
        }
        return layout;
    }

    /** The ids of a dropped list must be null, so that it has no elements. */
    private static int unfetched(ReadColumn column, CompiledStatement statement) {
        return !column.needed()
                        && column.ifChecked() == ReadColumn.IfChecked.PLACEHOLDER
                        && isChecked(column, statement.projection)
                ? ColumnCursor.PLACEHOLDER
                : 0;
    }

    static boolean isChecked(ReadColumn column, @Nullable Projection projection) {
        return projection != null && projection.components().contains(column.component() + Projection.CHECKED);
    }

    static int[] inOrder(List<ReadColumn> columns, CompiledStatement statement) {
        Set<String> dropped = statement.dropped;
        int[] positions = new int[columns.size()];
        int fetched = 0;
        for (int i = 0; i < positions.length; i++) {
            positions[i] = !dropped.isEmpty() && dropped.contains(columns.get(i).key())
                    ? unfetched(columns.get(i), statement)
                    : ++fetched;
        }
        return positions;
    }

    public static int[] inOrder(int count) {
        return IntStream.rangeClosed(1, count).toArray();
    }

    /** Where one of a row type's columns is, or {@link ColumnCursor#MISSING}. */
    public static int find(ReadColumn column, List<ReadColumn> all, List<String> labels) {
        Identifier wanted = column.label();
        int[] matches = IntStream.range(0, labels.size())
                .filter(i -> wanted.name().equalsIgnoreCase(labels.get(i)))
                .toArray();
        if (matches.length == 1) {
            return matches[0] + 1;
        }
        if (column.mayBeMissing(
                all, other -> labels.stream().anyMatch(other.label().name()::equalsIgnoreCase))) {
            return ColumnCursor.MISSING;
        }
        String advice = PrefixAdvice.of(column, all);
        throw new ValueException(
                matches.length == 0
                        ? "the result has no column " + wanted.name() + ", only " + labels + ". Select it, or use AS"
                                + (advice.isEmpty() ? "" : ". " + advice)
                        : "the result has " + matches.length + " columns labelled " + wanted.name()
                                + ". Rename the others with AS");
    }
}
