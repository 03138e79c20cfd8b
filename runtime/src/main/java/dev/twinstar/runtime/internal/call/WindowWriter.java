package dev.twinstar.runtime.internal.call;

import dev.twinstar.runtime.internal.call.KeyRanges.Range;
import dev.twinstar.runtime.internal.text.dialect.Trait;
import dev.twinstar.runtime.internal.text.lex.Part;
import dev.twinstar.runtime.internal.text.lex.Span;
import dev.twinstar.runtime.internal.text.outline.WindowQuery;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Writes the statement of one window. It selects each key once more, under a label of its own, so that the keyset depends
 * on neither the row's type nor narrowing. It sorts by those labels, so that the order and the condition mean the same keys.
 */
final class WindowWriter {
    private final RenderedSql first;
    private final String sql;
    private final WindowQuery query;
    private final List<WindowQuery.Key> keys;
    private final @Nullable String textType;
    private final List<Part> parts = new ArrayList<>();
    private final List<WindowStatements.Source> sources = new ArrayList<>();

    WindowWriter(RenderedSql first, WindowQuery query, @Nullable String textType) {
        this.first = first;
        this.sql = first.draft();
        this.query = query;
        this.keys = query.keys();
        this.textType = textType;
    }

    List<Part> parts() {
        return parts;
    }

    List<WindowStatements.Source> sources() {
        return sources;
    }

    /** {@code nulls} is null for the first window. {@code branchLimit} is more than the window's size. */
    void write(@Nullable BitSet nulls, int branchLimit) {
        boolean union = Trait.OR_PREVENTS_INDEX_ORDER.isIn(first.quoting().dialect()) && query.repeatable();
        List<Range> ranges = nulls == null ? List.of() : KeyRanges.after(keys, nulls, union);
        if (nulls == null) {
            select(() -> copy(query.condition()));
        } else if (union && ranges.size() > 1) {
            union(ranges, nulls, branchLimit);
        } else {
            select(() -> anyOf(ranges, nulls));
        }
        copy(new Span(query.order().end(), sql.length()));
    }

    /** The branches' limit is written out, since with a bound one PostgreSQL would plan them all again on every call. */
    private void union(List<Range> ranges, BitSet nulls, int branchLimit) {
        String before = "SELECT * FROM ((";
        for (Range range : ranges) {
            text(before);
            select(() -> range(range, nulls, true));
            text(" LIMIT " + branchLimit + ")");
            before = " UNION ALL (";
        }
        text(") twinstar_window ORDER BY ");
        order();
    }

    private void select(Runnable condition) {
        copy(new Span(0, query.listEnd()));
        for (int i = 0; i < keys.size(); i++) {
            key(", ", i, " AS " + label(i));
            if (textType != null) {
                key(", CAST(", i, " AS " + textType + ") AS twinstar_text_" + (i + 1));
            }
        }
        text(Character.isWhitespace(sql.charAt(query.listEnd())) ? "" : " ");
        copy(new Span(query.listEnd(), query.condition().start()));
        condition.run();
        copy(new Span(
                /* start= */ query.condition().end(), /* end= */ query.order().start()));
        text(Character.isWhitespace(sql.charAt(query.order().start() - 1)) ? "" : " ");
        order();
    }

    private static String label(int key) {
        return "twinstar_key_" + (key + 1);
    }

    private void order() {
        for (int i = 0; i < keys.size(); i++) {
            text((i == 0 ? "" : ", ") + label(i) + keys.get(i).ordering());
        }
    }

    private void anyOf(List<Range> ranges, BitSet nulls) {
        WindowQuery.Key leading = keys.get(0);
        if (ranges.size() > 1 && !nulls.get(0) && !leading.nullsLast()) {
            // This follows from the rest, but some databases need it to start in the middle of an index.
            compare(0, leading.descending() ? " <= " : " >= ");
            text(" AND ");
        }
        text(ranges.isEmpty() ? "(1 = 0" : "(");
        for (int i = 0; i < ranges.size(); i++) {
            text(i == 0 ? "" : " OR ");
            range(ranges.get(i), nulls, false);
        }
        text(")");
    }

    private void range(Range range, BitSet nulls, boolean branch) {
        for (int i = 0; i < range.first(); i++) {
            if (nulls.get(i)) {
                key("", i, " IS NULL");
            } else if (branch && i == range.first() - 1) {
                // Given an equality, PostgreSQL may scan an index on just the later keys, such as the whole primary
                // key.
                compare(i, " >= ");
                text(" AND ");
                compare(i, " <= ");
            } else {
                compare(i, " = ");
            }
            text(" AND ");
        }
        switch (range.test()) {
            case IS_NULL -> key("", range.first(), " IS NULL");
            case IS_NOT_NULL -> key("", range.first(), " IS NOT NULL");
            case BEYOND -> beyond(range.first(), range.end());
        }
    }

    private void beyond(int start, int end) {
        String operator = keys.get(start).descending() ? " < " : " > ";
        if (end == start + 1) {
            compare(start, operator);
            return;
        }
        for (int i = start; i < end; i++) {
            key(i == start ? "(" : ", ", i, "");
        }
        for (int i = start; i < end; i++) {
            text(i == start ? ")" + operator + "(" : ", ");
            value(i);
        }
        text(")");
    }

    private void compare(int key, String operator) {
        key("", key, operator);
        value(key);
    }

    private void key(String before, int index, String after) {
        WindowQuery.Key key = keys.get(index);
        text(before + (key.plain() ? "" : "("));
        copy(key.value());
        text((key.plain() ? "" : ")") + after);
    }

    private void value(int key) {
        text("?");
        sources.add(new WindowStatements.Source(true, key));
    }

    private void text(String more) {
        parts.add(new Part.Text(more));
    }

    private void copy(Span span) {
        first.copy(sql, span, parts);
        new TreeSet<>(first.argumentsIn(Set.of(span)))
                .forEach(argument -> sources.add(new WindowStatements.Source(false, argument)));
    }
}
