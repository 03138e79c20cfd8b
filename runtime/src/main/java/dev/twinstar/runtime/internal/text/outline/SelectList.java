package dev.twinstar.runtime.internal.text.outline;

import dev.twinstar.runtime.internal.text.dialect.Keywords;
import dev.twinstar.runtime.internal.text.lex.Span;
import dev.twinstar.runtime.internal.text.lex.Token;
import dev.twinstar.runtime.internal.text.lex.TokenList;
import dev.twinstar.runtime.internal.text.outline.Outline.Clause;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The items of a SELECT or RETURNING list.
 *
 * @param marker which item is the marker, or -1
 * @param combined whether the list is one branch of a UNION, INTERSECT or EXCEPT
 */
public record SelectList(List<Entry> entries, int marker, boolean combined, Map<String, Entry> byLabel) {
    /** After these words a name is an operand, not an alias without AS. */
    private static final Set<String> OPERATORS = Keywords.of("""
            and or xor not is in like ilike rlike regexp glob match escape div mod collate zone over binary from to
            for
            """);

    /**
     * One item.
     *
     * @param label empty where only the database knows it, and {@code *} for a star
     * @param value the item without its alias
     * @param source the column, where the item is no more than that with or without an alias
     */
    public record Entry(
            String label,
            Span span,
            Span value,
            boolean aliased,
            @Nullable ColumnName source) {}

    public static SelectList read(Outline outline, Clause clause) {
        List<Entry> entries = new ArrayList<>();
        Map<String, Entry> byLabel = new HashMap<>();
        int marker = -1;
        for (TokenList.Item item : outline.items(outline.afterModifiers(clause), clause.end)) {
            int last = item.end() - 1;
            Span span = outline.span(item.start(), Math.max(last, item.start()));
            if (marker < 0 && outline.isMarker(last) && outline.qualifiedStart(last) == item.start()) {
                marker = entries.size();
                entries.add(new Entry("", span, span, false, ColumnName.endingAt(outline, last)));
            } else {
                Entry entry = entry(outline, item, span);
                entries.add(entry);
                byLabel.putIfAbsent(entry.label(), entry);
            }
        }
        return new SelectList(entries, marker, outline.isCombined(clause.bracket), byLabel);
    }

    private static Entry entry(Outline outline, TokenList.Item item, Span span) {
        int last = item.end() - 1;
        Token name = outline.get(last);
        ColumnName column = ColumnName.read(outline, item.start(), last);
        if (column != null) {
            return new Entry(column.label(), span, span, false, column);
        }
        if (outline.is(last - 1, "as") && (name.isName() || name.kind() == Token.Kind.STRING)) {
            return new Entry(
                    name.label(),
                    span,
                    outline.span(item.start(), Math.max(item.start(), last - 2)),
                    true,
                    ColumnName.read(outline, item.start(), last - 2));
        }
        if (name.isName() && last > item.start() && isBareAlias(outline, last)) {
            return new Entry(
                    name.label(),
                    span,
                    outline.span(item.start(), last - 1),
                    true,
                    ColumnName.read(outline, item.start(), last - 1));
        }
        boolean star = outline.is(last, "*") && outline.qualifiedStart(last) == item.start();
        return new Entry(star ? "*" : "", span, span, false, null);
    }

    private static boolean isBareAlias(Outline outline, int i) {
        if (outline.is(i, "end", "null", "true", "false") || outline.is(i - 2, "interval")) {
            return false;
        }
        return outline.get(i - 1).kind() == Token.Kind.SYMBOL
                ? outline.is(i - 1, ")", "]")
                : !outline.isIn(i - 1, OPERATORS);
    }

    public @Nullable Entry labelled(String label) {
        return byLabel.get(label);
    }

    public boolean hasStar() {
        return byLabel.containsKey("*");
    }

    public Span markerSpan() {
        return entries.get(marker).span();
    }

    public String markerQualifier() {
        ColumnName source = marker < 0 ? null : entries.get(marker).source();
        return source == null ? "" : source.qualifier();
    }

    public String markerTable() {
        return Objects.requireNonNull(entries.get(marker).source()).table();
    }

    /** The columns that no item written by hand gives. */
    public List<ReadColumn> missing(List<ReadColumn> columns) {
        return columns.stream()
                .filter(column -> !byLabel.containsKey(column.key()))
                .toList();
    }

    /** The labels of the result, once the marker is replaced. */
    public List<String> labelsWith(List<ReadColumn> columns) {
        List<String> result = new ArrayList<>(entries.stream().map(Entry::label).toList());
        if (marker >= 0) {
            result.remove(marker);
            result.addAll(marker, missing(columns).stream().map(ReadColumn::key).toList());
        }
        return result;
    }
}
