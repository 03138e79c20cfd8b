package dev.twinstar.processor.rule.parse;

import java.util.ArrayList;
import java.util.List;

/** Reads {@code [order ...]}, {@code [limit ...]} and {@code [top ...]}. */
final class ArrangingParser {
    private static final String ORDER = "[order ?a desc ?b]";
    private static final String LIMIT = "[limit 10]";
    private static final String TOP = "[top 3 per ?a by ?b desc]";

    private ArrangingParser() {}

    /**
     * Whether a predicate is meant as one of these. A source may have such a name, and then an arrow or its arguments come
     * next. Without brackets it is one only where it could not be Java.
     */
    static boolean recognises(List<Syntax> items, boolean bracketed) {
        if (items.isEmpty() || !items.get(0).is("order", "limit", "top")) {
            return false;
        } else if (items.size() == 1) {
            return bracketed;
        }
        Syntax next = items.get(1);
        if (bracketed) {
            int arrow = Syntax.indexOf(items, ":>", ":>*");
            return arrow < 0 || (arrow > 1 && !next.isGroup("()"));
        }
        return Syntax.indexOf(items, ":") < 0
                && !next.is("instanceof")
                && Syntax.text(List.of(next)).matches("[?!]*\\w+");
    }

    static Parsed parse(Origin origin, List<Syntax> items, boolean bracketed) {
        Syntax word = items.get(0);
        List<Syntax> rest = items.subList(1, items.size());
        String example = word.is("order") ? ORDER : word.is("limit") ? LIMIT : TOP;
        if (!bracketed) {
            throw RuleParser.syntax("This belongs in square brackets, as in " + example);
        } else if (Syntax.indexOf(rest, ":>", ":>*") >= 0) {
            throw RuleParser.syntax("This binds nothing, so it has no arrow. Write it as in " + example);
        } else if (word.is("order")) {
            return new Parsed.Arranging(origin, List.of(), List.of(), keys(rest, ORDER));
        } else if (word.is("limit")) {
            return new Parsed.Arranging(origin, count(rest, LIMIT), List.of(), List.of());
        }
        int by = Syntax.indexOf(rest, "by");
        int per = Syntax.indexOf(rest, "per");
        if (by < 0 || per >= by - 1) {
            throw RuleParser.syntax("Write the count, the groups and then the order, as in " + TOP);
        }
        return new Parsed.Arranging(
                origin,
                count(rest.subList(0, per < 0 ? by : per), TOP),
                per < 0
                        ? List.of()
                        : rest.subList(per + 1, by).stream()
                                .map(item -> variable(item, TOP))
                                .toList(),
                keys(rest.subList(by + 1, rest.size()), TOP));
    }

    private static List<Syntax> count(List<Syntax> items, String example) {
        boolean name = items.size() == 1 && items.get(0).is(Syntax.Kind.WORD);
        if (!name && !Syntax.text(items).matches("0|[1-9](_?\\d){0,8}")) {
            throw RuleParser.syntax(
                    "The count is a number from 0 to 999999999, or the name of a parameter or constant, as in "
                            + example);
        }
        return items;
    }

    private static List<Parsed.SortKey> keys(List<Syntax> items, String example) {
        if (items.isEmpty()) {
            throw RuleParser.syntax("Name the variables to order by, as in " + example);
        }
        List<Parsed.SortKey> keys = new ArrayList<>();
        for (int i = 0; i < items.size(); ) {
            boolean directed = i + 1 < items.size() && items.get(i + 1).is("asc", "desc");
            keys.add(new Parsed.SortKey(
                    variable(items.get(i), example),
                    directed && items.get(i + 1).is("desc")));
            i += directed ? 2 : 1;
        }
        return keys;
    }

    private static Syntax.Token variable(Syntax item, String example) {
        if (item instanceof Syntax.Token token && token.is(Syntax.Kind.VARIABLE)) {
            return token;
        }
        String advice = item.is("nulls")
                ? "Nulls always come last. To put them first, map !x == null :> boolean ?absent, and order by ?absent desc"
                : "To use a computed value, map it to a variable first";
        throw RuleParser.syntax("Expected a variable, not " + Syntax.text(List.of(item)) + ". Write it as in " + example
                + (item.is(",", "by", "DESC", "ASC") ? "" : ". " + advice));
    }
}
