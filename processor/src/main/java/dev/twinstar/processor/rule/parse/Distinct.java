package dev.twinstar.processor.rule.parse;

import java.util.List;
import java.util.function.Predicate;

/** Reads the {@code distinct} of an aggregate. It is Java where a parameter, constant or method of that name could be meant. */
public final class Distinct {
    private static final String WORD = "distinct";

    private final Predicate<String> isValue;
    private final Predicate<String> isMethod;

    public Distinct(Predicate<String> isValue, Predicate<String> isMethod) {
        this.isValue = isValue;
        this.isMethod = isMethod;
    }

    /** Whether the first word of the aggregate's argument asks for distinct values. Throws if it is misused. */
    public boolean isAskedBy(Parsed.Aggregate aggregate) {
        List<Syntax> argument = aggregate.argument();
        String function = aggregate.function().word();
        if (argument.size() == 1 && argument.get(0) instanceof Syntax.Group group && group.isGroup("()")) {
            refuseSqlArgument(function, group.items(), aggregate.target());
        }
        if (!begins(argument)) {
            refuseSqlArgument(function, argument, aggregate.target());
            return false;
        } else if (argument.size() == 1) {
            throw RuleParser.syntax("An expression follows distinct, as in [" + function + " distinct ?x :> ?n]");
        } else if (aggregate.function() != Aggregation.COUNT
                && !aggregate.function().adds()) {
            throw RuleParser.syntax("Only count, sum and avg take distinct. Leave it out"
                    + (aggregate.function() == Aggregation.COLLECT ? ", and collect with Collectors.toSet()" : ""));
        } else if (argument.size() > 2
                && argument.get(1).is(Syntax.Kind.VARIABLE)
                && (argument.get(2).is(",") || ForeignForms.startsOperand(argument.get(2)))) {
            throw RuleParser.syntax("One expression follows distinct. For several values, write List.of(?a, ?b)");
        }
        return true;
    }

    /** Throws for an aggregate that is written as SQL's call, such as {@code sum(?x) :> ?s}, unless there is such a method. */
    public void refuseCalls(List<Syntax> expression, Parsed.Target target) {
        for (int i = 0; i + 1 < expression.size(); i++) {
            if (expression.get(i) instanceof Syntax.Token name
                    && name.is("count", "sum", "min", "max", "avg")
                    && !(i > 0 && expression.get(i - 1).is(".", "::", "new", ">"))
                    && expression.get(i + 1) instanceof Syntax.Group call
                    && call.isGroup("()")
                    && Syntax.indexOf(call.items(), ",") < 0
                    && !isMethod.test(name.text())) {
                throw inBrackets(name.text(), call.items(), expression.size() == 2 ? target : Parsed.Target.NONE);
            }
        }
    }

    private void refuseSqlArgument(String function, List<Syntax> argument, Parsed.Target target) {
        if (isStar(argument) || begins(argument)) {
            throw inBrackets(function, argument, target);
        }
    }

    private static boolean isStar(List<Syntax> argument) {
        return argument.size() == 1 && argument.get(0).is("*");
    }

    private static Mistake inBrackets(String function, List<Syntax> argument, Parsed.Target target) {
        Syntax.Token variable =
                target.positions().isEmpty() ? null : target.positions().get(0).variable();
        return RuleParser.syntax("An aggregate is a predicate of its own. Write [" + function
                + (argument.isEmpty() || isStar(argument) ? "" : " " + Syntax.text(argument)) + " :> "
                + (variable == null ? "?n" : variable.text()) + "]");
    }

    private boolean begins(List<Syntax> items) {
        if (items.isEmpty() || !items.get(0).is(WORD)) {
            return false;
        } else if (items.size() == 1) {
            return !isValue.test(WORD);
        }
        Syntax next = items.get(1);
        return next.isGroup("()")
                ? !isMethod.test(WORD)
                : ForeignForms.startsOperand(next) || !(next.is(".", "->") || isValue.test(WORD));
    }
}
