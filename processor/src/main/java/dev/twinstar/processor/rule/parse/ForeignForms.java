package dev.twinstar.processor.rule.parse;

import java.util.List;
import java.util.Locale;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.Nullable;

/** Recognises what people write out of habit from SQL or Datalog, and says how a rule does it. None of it is valid otherwise. */
final class ForeignForms {
    private ForeignForms() {}

    /** Throws if the predicate is such a form. */
    static void refuse(List<Syntax> items) {
        String fix = items.get(0) instanceof Syntax.Group group && group.isGroup("[]")
                ? inBrackets(group.items())
                : outsideBrackets(items);
        if (fix != null) {
            throw RuleParser.syntax(fix);
        }
    }

    private static @Nullable String inBrackets(List<Syntax> items) {
        int arrow = Syntax.indexOf(items, ":>");
        // Any word may be the name of a source, with or without arguments.
        if (items.isEmpty() || arrow == 1 || (arrow == 2 && items.get(1).isGroup("()"))) {
            return null;
        } else if (items.size() > 1 && items.get(0).is("not") && items.get(1).is("exists")) {
            return arrow == 2 || (arrow == 3 && items.get(2).isGroup("()"))
                    ? null
                    : "Leave out exists: [not source :> id=?x] keeps the rows that have no match";
        } else if (items.size() > 1 && items.get(0).is("not", "exists") && items.get(1) instanceof Syntax.Group) {
            return oneGenerator(items.get(0));
        }
        return fixFor(items);
    }

    private static @Nullable String outsideBrackets(List<Syntax> items) {
        for (int i = 1; i + 1 < items.size() && !items.get(i).is(":>", ":>*"); i++) {
            if (items.get(i).is("or", "OR", "and", "AND")
                    && (isVariable(items.get(i - 1)) || isVariable(items.get(i + 1)))) {
                return "A filter is Java. Write " + (items.get(i).is("or", "OR") ? "||" : "&&") + " for "
                        + Syntax.text(items.subList(i, i + 1));
            }
        }
        if (items.size() < 2) {
            return null;
        }
        Syntax second = items.get(1);
        if (items.get(0).is("not", "exists")
                && second instanceof Syntax.Group group
                && Syntax.tokens(group.items()).anyMatch(token -> token.is(":>"))) {
            return oneGenerator(items.get(0));
        } else if (!startsOperand(second)) {
            return null;
        }
        String fix = fixFor(items);
        return fix == null && items.get(0).is("count", "sum", "min", "max", "avg")
                ? "This belongs in square brackets. Write [" + Syntax.text(items) + "]"
                : fix;
    }

    /** Whether it is a variable, a name or a literal, none of which can follow a name in Java. */
    static boolean startsOperand(Syntax item) {
        return isVariable(item)
                || (item.is(Syntax.Kind.WORD) && !item.is("instanceof"))
                || (item instanceof Syntax.Token token && token.text().matches("(?s)[\\d\"'].*"));
    }

    /** {@code ?null} and the like are the middle of a ternary. */
    private static boolean isVariable(Syntax item) {
        return item instanceof Syntax.Token token
                && token.is(Syntax.Kind.VARIABLE)
                && !SourceVersion.isKeyword(token.name());
    }

    private static String oneGenerator(Syntax word) {
        return "Write [" + Syntax.text(List.of(word))
                + " source :> id=?x], with one source and one pair of brackets. For several, name a rule that joins them";
    }

    private static @Nullable String fixFor(List<Syntax> items) {
        if (!(items.get(0) instanceof Syntax.Token first)) {
            return null;
        }
        boolean by = items.size() > 1 && items.get(1).is("by", "BY");
        List<Syntax> rest = items.subList(by ? 2 : 1, items.size());
        String word = first.text().toLowerCase(Locale.ROOT);
        return switch (word) {
            case "or" ->
                "There is no or. Between conditions, write || in a filter; between sources, put several @Rule annotations on the method";
            case "and" -> "There is no and. All predicates must hold, so put a semicolon between them";
            case "union" ->
                "For a union, put several @Rule annotations on the method. Return a Set to drop the duplicates";
            case "sort", "sortby", "orderby" -> ordering(rest);
            case "order" -> by ? ordering(rest) : null;
            case "group", "groupby" ->
                "There is no group. Write an aggregate, such as [count :> ?n]; the other variables of the result are the key of its groups";
            case "distinct", "unique" ->
                "For distinct rows, return a Set. To count distinct values, write [count distinct ?x :> ?n]";
            case "where", "filter", "if" ->
                "A filter stands alone, without " + word + " or brackets. Write " + or(rest, "?x > 0");
            case "having" ->
                "A filter that uses an aggregate's variable applies to the groups, without having or brackets. Write "
                        + or(rest, "?n > 1");
            case "select" ->
                "There is no select. The components of the result take the variables of the same names, and a plain value takes ?result";
            case "from", "join", "inner" ->
                "Write [source :> id=?x]. Generators that bind the same variable are joined on it";
            case "left", "outer", "optional" ->
                "For an outer join, bind a variable with !!, as in [source :> id=?x name=!!name]";
            default -> null;
        };
    }

    private static String ordering(List<Syntax> keys) {
        boolean usable = keys.stream().allMatch(key -> isVariable(key) || key.is("desc", ","));
        return "To order the result, write [order "
                + or(usable ? keys : List.of(), "?x desc ?y").replaceAll(" ?, ?", " ") + "]";
    }

    private static String or(List<Syntax> written, String example) {
        return written.isEmpty() ? example : Syntax.text(written);
    }
}
