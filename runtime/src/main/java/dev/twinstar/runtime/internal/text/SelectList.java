package dev.twinstar.runtime.internal.text;

import dev.twinstar.runtime.internal.text.Outline.Clause;
import dev.twinstar.runtime.internal.text.Outline.Item;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The items of a SELECT or RETURNING list.
 *
 * @param labels each item's label, or the empty string where only the database knows it
 * @param marker which item is the marker, or -1
 */
record SelectList(List<String> labels, List<Span> spans, int marker) {
    /** After these words a name is an operand, not an alias without AS. */
    private static final String[] OPERATORS = {
        "and", "or", "xor", "not", "is", "in", "like", "ilike", "rlike", "regexp", "glob", "match", "escape", "div",
        "mod", "collate", "zone", "over", "binary", "from", "to", "for"
    };

    static SelectList read(Outline outline, Clause clause) {
        List<String> labels = new ArrayList<>();
        List<Span> spans = new ArrayList<>();
        int marker = -1;
        for (Item item : outline.items(afterModifiers(outline, clause), clause.end)) {
            int last = item.end() - 1;
            if (marker < 0 && outline.isMarker(last) && outline.qualifiedStart(last) == item.start()) {
                marker = labels.size();
            }
            labels.add(label(outline, item));
            spans.add(outline.span(item.start(), Math.max(last, item.start())));
        }
        return new SelectList(labels, spans, marker);
    }

    private static int afterModifiers(Outline outline, Clause clause) {
        int i = clause.start;
        while (i + 1 < clause.end) {
            if (outline.is(i, "on") || (outline.is(i, "top") && isCount(outline, i + 1))) {
                i = outline.partner(i + 1) + 1;
            } else if (outline.is(i, "distinct", "distinctrow", "all", "high_priority", "straight_join")
                    || outline.is(i, "sql_small_result", "sql_big_result", "sql_buffer_result")
                    || outline.is(i, "sql_cache", "sql_no_cache", "sql_calc_found_rows")) {
                i++;
            } else {
                break;
            }
        }
        return i;
    }

    private static boolean isCount(Outline outline, int i) {
        Token token = outline.token(i);
        return token.kind() == Token.Kind.NUMBER || token.isNamedValue() || outline.is(i, "(");
    }

    private static String label(Outline outline, Item item) {
        int last = item.end() - 1;
        Token name = outline.token(last);
        if (outline.is(last - 1, "as") && (name.isName() || name.kind() == Token.Kind.STRING)) {
            return name.label();
        }
        boolean labelled = name.isName()
                && last >= item.start()
                && (outline.qualifiedStart(last) == item.start() || isBareAlias(outline, last));
        return labelled ? name.label() : "";
    }

    private static boolean isBareAlias(Outline outline, int i) {
        if (outline.is(i, "end", "null", "true", "false") || outline.is(i - 2, "interval")) {
            return false;
        }
        return outline.token(i - 1).kind() == Token.Kind.SYMBOL
                ? outline.is(i - 1, ")", "]")
                : !outline.is(i - 1, OPERATORS);
    }

    /** The columns that no item written by hand gives. */
    List<ReadColumn> missing(List<ReadColumn> columns) {
        Set<String> given = new HashSet<>(labels);
        return columns.stream()
                .filter(column -> !given.contains(column.label().label()))
                .toList();
    }

    /** The labels of the result, once the marker is replaced. */
    List<String> labelsWith(List<ReadColumn> columns) {
        List<String> result = new ArrayList<>(labels);
        if (marker >= 0) {
            result.remove(marker);
            result.addAll(
                    marker,
                    missing(columns).stream()
                            .map(column -> column.label().label())
                            .toList());
        }
        return result;
    }
}
