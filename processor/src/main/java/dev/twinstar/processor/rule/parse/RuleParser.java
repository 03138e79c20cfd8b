package dev.twinstar.processor.rule.parse;

import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.runtime.internal.text.lex.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns text into predicates. */
public final class RuleParser {
    private static final int MOST_PREDICATES = 100;

    /** javac takes a frame of its stack for each operator in a row. */
    private static final int MOST_TOKENS = 1000;

    private static final String ARROW = ":>";
    private static final String MANY = ":>*";

    private RuleParser() {}

    public static List<Parsed> parse(String text, Mistakes mistakes) {
        List<List<Syntax>> predicates = new ArrayList<>();
        mistakes.attempt(new Span(0, text.length()), () -> predicates.addAll(split(RuleLexer.read(text))));
        List<Parsed> parsed = new ArrayList<>();
        for (List<Syntax> items : predicates) {
            Span span = items.get(0).span().through(items.get(items.size() - 1).span());
            Origin origin = new Origin(parsed.size() + 1, Syntax.text(items), span);
            mistakes.attempt(span, () -> {
                ForeignForms.refuse(items);
                parsed.addAll(Condition.with(predicate(origin, items), items));
            });
        }
        return parsed;
    }

    private static List<List<Syntax>> split(List<Syntax> items) {
        List<List<Syntax>> predicates = new ArrayList<>();
        int start = 0;
        for (int i = 0; i <= items.size(); i++) {
            if (i == items.size() || items.get(i).is(";")) {
                predicates.add(items.subList(start, i));
                start = i + 1;
            }
        }
        predicates.removeIf(List::isEmpty);
        if (predicates.isEmpty()) {
            throw syntax("The rule has no predicate. Begin with a generator, such as [rows :> ?a ?b]");
        } else if (predicates.size() > MOST_PREDICATES) {
            throw new Mistake(
                    predicates.get(MOST_PREDICATES).get(0).span(),
                    Message.RULE_TOO_LARGE,
                    "has more than " + MOST_PREDICATES + " predicates");
        }
        return predicates;
    }

    private static Parsed predicate(Origin origin, List<Syntax> items) {
        if (Syntax.tokens(items).count() > MOST_TOKENS) {
            throw new Mistake(Message.RULE_TOO_LARGE, "has more than " + MOST_TOKENS + " tokens in one predicate");
        }
        boolean bracketed = items.get(0).isGroup("[]");
        List<Syntax> inside = bracketed ? ((Syntax.Group) items.get(0)).items() : items;
        long arrows =
                Syntax.tokens(items).filter(token -> token.is(ARROW, MANY)).count();
        int arrow = Syntax.indexOf(inside, ARROW, MANY);
        if ((bracketed && items.size() > 1) || arrows > (arrow < 0 ? 0 : 1)) {
            throw syntax("This is more than one predicate. Put a semicolon after each");
        } else if (ArrangingParser.recognises(inside, bracketed)) {
            return ArrangingParser.parse(origin, inside, bracketed);
        } else if (arrow < 0 && !bracketed) {
            return new Parsed.Filter(origin, items, null);
        } else if (arrow <= 0 || (bracketed && inside.get(arrow).is(MANY))) {
            throw syntax(
                    bracketed
                            ? "Brackets hold a source or an aggregate, then :> and positions"
                            : "An expression belongs before the arrow");
        }
        List<Syntax> before = inside.subList(0, arrow);
        List<Syntax> after = inside.subList(arrow + 1, inside.size());
        return bracketed
                ? inBrackets(origin, before, after)
                : new Parsed.Mapping(origin, before, inside.get(arrow).is(MANY), target(after, true));
    }

    private static Parsed inBrackets(Origin origin, List<Syntax> head, List<Syntax> after) {
        for (Aggregation function : Aggregation.values()) {
            if (head.get(0).is(function.word()) && (head.size() > 1 || function == Aggregation.COUNT)) {
                return aggregate(origin, function, head.subList(1, head.size()), target(after, true));
            }
        }
        List<List<Syntax>> arguments = ArgumentParser.atEndOf(head);
        head = head.subList(0, head.size() - (arguments.isEmpty() ? 0 : 1));
        boolean prefixed = head.size() == 2 && head.get(0).is("not", "exists");
        Syntax source = head.get(head.size() - 1);
        if (!source.is(Syntax.Kind.WORD) || head.size() > (prefixed ? 2 : 1)) {
            throw syntax(
                    "Brackets begin with the bare name of a parameter or method, with not or exists and such a name, or with count, sum, min, max, avg or collect."
                            + " For an expression, write expression :>* ?x");
        }
        Parsed.Prefix prefix =
                !prefixed ? Parsed.Prefix.NONE : head.get(0).is("not") ? Parsed.Prefix.NOT : Parsed.Prefix.EXISTS;
        return new Parsed.Generator(
                origin, prefix, ((Syntax.Token) source).text(), arguments, target(Condition.positions(after), false));
    }

    private static Parsed aggregate(Origin origin, Aggregation function, List<Syntax> operands, Parsed.Target target) {
        List<Parsed.Position> positions = target.positions();
        if (positions.size() != 1
                || positions.get(0).variable() == null
                || positions.get(0).component() != null) {
            throw syntax("An aggregate binds one variable");
        } else if (function != Aggregation.COLLECT) {
            return new Parsed.Aggregate(origin, function, List.of(), operands, target);
        } else if (operands.size() > 1
                && operands.get(0) instanceof Syntax.Group collector
                && collector.isGroup("()")
                && !collector.items().isEmpty()) {
            return new Parsed.Aggregate(
                    origin, function, collector.items(), operands.subList(1, operands.size()), target);
        }
        throw syntax("Write [collect(collector) expression :> ?x]");
    }

    private static Parsed.Target target(List<Syntax> items, boolean mayHaveType) {
        if (Syntax.indexOf(items, "if") >= 0) {
            throw Condition.misplaced();
        }
        int start = 0;
        boolean typed = mayHaveType
                && !items.isEmpty()
                && items.get(0).is(Syntax.Kind.WORD)
                && !items.get(0).is("true", "false", "null");
        while (typed && start < items.size() && !startsPosition(items, start)) {
            start++;
        }
        List<Parsed.Position> positions = new ArrayList<>();
        for (int i = start; i < items.size(); ) {
            String component = isNamed(items, i) ? ((Syntax.Token) items.get(i)).text() : null;
            int first = component == null ? i : i + 2;
            int end = first + 1;
            while (end < items.size() && !items.get(end).spaced()) {
                end++;
            }
            positions.add(
                    position(component, items.subList(Math.min(first, items.size()), Math.min(end, items.size()))));
            i = end;
        }
        if (positions.isEmpty()) {
            throw syntax("Variables belong after the arrow, each with its sigil, as in ?x");
        } else if (positions.stream()
                        .map(position -> position.component() == null)
                        .distinct()
                        .count()
                > 1) {
            throw syntax("Name the component of every position, or of none");
        }
        return new Parsed.Target(items.subList(0, start), positions);
    }

    private static boolean startsPosition(List<Syntax> items, int i) {
        Syntax item = items.get(i);
        return item.is(Syntax.Kind.VARIABLE)
                || item.is("_")
                || isNamed(items, i)
                || (i > 0 && item.spaced() && item.is(Syntax.Kind.OTHER) && !item.is("<", ">", "?", ","));
    }

    private static boolean isNamed(List<Syntax> items, int i) {
        return items.get(i).is(Syntax.Kind.WORD)
                && i + 1 < items.size()
                && items.get(i + 1).is("=");
    }

    private static Parsed.Position position(@Nullable String component, List<Syntax> term) {
        if (term.size() == 1
                && term.get(0) instanceof Syntax.Token token
                && (token.is("_") || token.is(Syntax.Kind.VARIABLE))) {
            if (token.isNumber()) {
                throw syntax(token.text() + " reads a number, and binds nothing. Bind " + token.marks() + token.name()
                        + " here");
            }
            return new Parsed.Position(component, token.is("_") ? null : token, List.of());
        }
        boolean operator = term.size() == 1
                && term.get(0) instanceof Syntax.Token token
                && token.is(Syntax.Kind.OTHER)
                && token.text().matches("\\p{Punct}{1,3}")
                && !token.text().matches("[\"'].*");
        if (term.isEmpty()
                || operator
                || Syntax.indexOf(term, ",", "=", ";") >= 0
                || Syntax.tokens(term).anyMatch(token -> token.is(Syntax.Kind.VARIABLE))) {
            throw syntax(
                    "A position holds one variable, _ or a constant. Put spaces between positions, and a semicolon after the last");
        }
        return new Parsed.Position(component, null, term);
    }

    public static Mistake syntax(String problem) {
        return new Mistake(Message.RULE_SYNTAX, problem);
    }
}
