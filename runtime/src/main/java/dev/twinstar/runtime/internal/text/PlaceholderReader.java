package dev.twinstar.runtime.internal.text;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works outwards from a {@code ?}, through whatever only passes its value on, to what is done with that value. */
final class PlaceholderReader {
    private static final String[] ARITHMETIC = {"+", "-", "*", "/", "%"};
    private static final Set<String> ORDERING = Set.of("<", "<=", ">", ">=");
    private static final Set<String> ORDERING_FUNCTIONS = Set.of("min", "max", "least", "greatest");
    private static final Set<String> PICKING_FUNCTIONS =
            Set.of("coalesce", "ifnull", "nvl", "nullif", "if", "iif", "casewhen", "mod");

    /** A bracket after one of these only groups. After any other word it belongs to that word. */
    private static final String[] BEFORE_GROUP = {
        "select", "where", "on", "having", "and", "or", "not", "between", "when", "then", "else", "values", "value"
    };

    private final String sql;
    private final Outline outline;
    private final int at;

    // The first and last token of the expression reached so far.
    private int first;
    private int last;

    private boolean picked;
    private boolean ordered;

    PlaceholderReader(String sql, Outline outline, int at) {
        this.sql = sql;
        this.outline = outline;
        this.at = at;
        first = at;
        last = at;
    }

    Placeholder read(int index) {
        Span constructor = null;
        if (outline.is(at - 2, "array") && outline.is(at - 1, "[") && outline.is(at + 1, "]")) {
            first = at - 2;
            last = at + 1;
            constructor = outline.span(first, last);
        }
        int bracket = enclosingBracket();
        String function = bracket < 0 || outline.is(bracket - 1, "in") ? "" : functionBefore(bracket);
        boolean widened = true;
        while (widened) {
            widened = leaveBracket() || leaveCase();
        }
        boolean computed = picked || outline.is(first - 1, ARITHMETIC) || outline.is(last + 1, ARITHMETIC);
        String other = orderedAgainst();
        return new Placeholder(
                index,
                outline.token(at).span(),
                constructor,
                function,
                computed,
                ordered || other != null,
                ordered || other == null ? "" : other);
    }

    /** The round bracket of which the expression is a whole item, or -1. */
    private int enclosingBracket() {
        int bracket = outline.clause(first).bracket;
        boolean whole = outline.is(first - 1, "(", ",", "select") && outline.is(last + 1, ")", ",");
        return whole && outline.is(bracket, "(") ? bracket : -1;
    }

    private String functionBefore(int bracket) {
        Token before = outline.token(bracket - 1);
        return before.isName() && !outline.is(bracket - 1, BEFORE_GROUP) ? before.label() : "";
    }

    private boolean leaveBracket() {
        int bracket = enclosingBracket();
        if (bracket < 0) {
            return false;
        }
        String function = functionBefore(bracket);
        boolean orders = ORDERING_FUNCTIONS.contains(function);
        boolean picks = orders || PICKING_FUNCTIONS.contains(function);
        if (!picks && !function.isEmpty()) {
            return false;
        }
        ordered |= orders;
        picked |= picks;
        first = picks ? bracket - 1 : bracket;
        last = outline.partner(bracket);
        return true;
    }

    private boolean leaveCase() {
        if (!outline.is(first - 1, "then", "else") || !outline.is(last + 1, "when", "else", "end")) {
            return false;
        }
        picked = true;
        first = unmatched("case", "end", first, -1);
        last = unmatched("end", "case", last, 1);
        return true;
    }

    /** The nearest {@code word} in a direction that no {@code opposite} on the way pairs with; failing that, the edge. */
    private int unmatched(String word, String opposite, int from, int step) {
        int open = 1;
        int i = from;
        while (open > 0 && i + step >= 0 && i + step < outline.size()) {
            i += step;
            open += outline.is(i, opposite) ? 1 : outline.is(i, word) ? -1 : 0;
        }
        return i;
    }

    /** Null if the expression is not tested for order, and empty if the other side is more than a name. */
    private @Nullable String orderedAgainst() {
        int start = first;
        while (isComparisonSymbol(start - 1)) {
            start--;
        }
        if (isOrdering(start, first - 1)) {
            return nameEndingAt(start - 1);
        }
        int end = last;
        while (isComparisonSymbol(end + 1)) {
            end++;
        }
        if (isOrdering(last + 1, end)) {
            return nameStartingAt(end + 1);
        }
        int between = outline.is(first - 1, "and") ? wordBeforeOperand(first - 2) : first - 1;
        if (outline.is(between, "between")) {
            return nameEndingAt(outline.is(between - 1, "not") ? between - 2 : between - 1);
        }
        return outline.is(outline.is(last + 1, "not") ? last + 2 : last + 1, "between") ? "" : null;
    }

    private boolean isComparisonSymbol(int i) {
        return outline.token(i).kind() == Token.Kind.SYMBOL
                && outline.token(i).text().matches("[<>=!]+");
    }

    private boolean isOrdering(int start, int end) {
        return start <= end && ORDERING.contains(outline.span(start, end).in(sql));
    }

    private int wordBeforeOperand(int end) {
        int i = end;
        while (i > 0 && !outline.is(i, "between", "and", "or", "where", "on", "having", "(")) {
            i = Math.min(i, outline.partner(i)) - 1;
        }
        return i;
    }

    private String nameEndingAt(int end) {
        return name(outline.qualifiedStart(end), end);
    }

    private String nameStartingAt(int start) {
        int end = start;
        while (outline.is(end + 1, ".")) {
            end += 2;
        }
        return name(start, end);
    }

    private String name(int start, int end) {
        boolean alone = outline.token(end).isName()
                && !outline.is(end, "case", "end", "not")
                && !outline.is(start - 1, ARITHMETIC)
                && !outline.is(end + 1, ARITHMETIC)
                && !outline.is(start - 1, "collate")
                && !outline.is(end + 1, "(");
        return alone ? outline.span(start, end).in(sql) : "";
    }
}
