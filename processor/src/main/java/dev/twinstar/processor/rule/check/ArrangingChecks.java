package dev.twinstar.processor.rule.check;

import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.rule.parse.Mistake;
import dev.twinstar.processor.rule.parse.Mistakes;
import dev.twinstar.processor.rule.parse.RuleParser;
import dev.twinstar.processor.rule.plan.Liveness;
import dev.twinstar.processor.rule.plan.Operation;
import dev.twinstar.processor.rule.resolve.Clause;
import dev.twinstar.processor.rule.resolve.Expression;
import dev.twinstar.processor.rule.resolve.FlatRule;
import dev.twinstar.processor.rule.resolve.JavaTypes;
import dev.twinstar.processor.rule.resolve.RuleScope;
import dev.twinstar.processor.rule.resolve.SortKey;
import dev.twinstar.processor.rule.resolve.SortValue;
import dev.twinstar.processor.rule.resolve.Typing;
import dev.twinstar.processor.rule.resolve.Variable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.type.TypeMirror;

/** Checks a rule's order, limit and top, once it has a plan. */
public final class ArrangingChecks {
    private final FlatRule rule;
    private final Typing typing;
    private final RuleScope scope;
    private final List<Operation> plan;

    public ArrangingChecks(FlatRule rule, Typing typing, RuleScope scope, List<Operation> plan) {
        this.rule = rule;
        this.typing = typing;
        this.scope = scope;
        this.plan = plan;
    }

    public void check(Mistakes mistakes) {
        Set<Class<?>> kinds = new HashSet<>();
        for (Clause.Arranging clause : rule.all(Clause.Arranging.class).toList()) {
            mistakes.attempt(clause.origin().span(), () -> {
                if (!kinds.add(clause.getClass())) {
                    throw RuleParser.syntax(
                            clause instanceof Clause.Order
                                    ? "A rule has one order. Put all the variables in it, as in [order ?a desc ?b]"
                                    : "A rule has one limit and one top at most. Remove one, or make this rule the source of another");
                }
                checkGroups(clause);
                checkTypes(clause);
            });
        }
    }

    private void checkTypes(Clause.Arranging clause) {
        if (clause instanceof Clause.Limit limit) {
            checkCount(limit.count());
        } else if (clause instanceof Clause.Top top) {
            checkCount(top.count());
            for (Variable key : top.per()) {
                if (typing.java.isComparedByIdentity(typing.asKey(key))) {
                    throw new Mistake(Message.ARRAY_AS_KEY, key);
                }
            }
        }
        for (SortKey key : clause.keys()) {
            TypeMirror type = typing.asKey(key.variable());
            if (SortValue.of(type, typing.java) == null) {
                throw new Mistake(Message.NOT_ORDERED, key.variable(), type);
            }
        }
    }

    private void checkCount(Expression count) {
        if (count.isWholeLiteral()) {
            return;
        }
        TypeMirror type = scope.typeOfValue(count.toString());
        if (type == null) {
            throw RuleParser.syntax(count + " is no parameter or constant. Declare it, or write a number");
        } else if (typing.java.family(type) != JavaTypes.Family.WHOLE) {
            throw new Mistake(Message.COUNT_TYPE, count, type);
        }
    }

    /** An order must not change which rows there are, as it would if its variable split the groups. */
    private void checkGroups(Clause.Arranging clause) {
        int grouped = Operation.indexOfGroup(plan);
        if (grouped < 0) {
            return;
        }
        Operation.Group group = (Operation.Group) plan.get(grouped);
        List<Operation> after = plan.subList(grouped + 1, plan.size() - 1);
        Set<Variable> keys = new HashSet<>(rule.result);
        keys.addAll(Liveness.of(after));
        group.aggregates().forEach(aggregate -> keys.add(aggregate.variable()));
        keys.retainAll(group.keys());
        for (Variable variable : clause.reads()) {
            if (group.keys().contains(variable) && !follows(variable, keys)) {
                throw new Mistake(Message.NOT_IN_GROUPS, variable);
            }
        }
        if (!(clause instanceof Clause.Order)
                && keys.isEmpty()
                && after.stream().noneMatch(ArrangingChecks::mayAddRows)) {
            throw new Mistake(Message.LIMIT_OF_ONE_GROUP);
        }
    }

    /** Whether a variable is one of the keys, or is mapped from them alone. */
    private boolean follows(Variable variable, Set<Variable> keys) {
        List<Clause> definers = rule.definers(variable);
        return keys.contains(variable)
                || (definers.size() == 1
                        && definers.get(0) instanceof Clause.Mapping mapping
                        && !mapping.many()
                        && mapping.reads().stream().allMatch(read -> follows(read, keys)));
    }

    private static boolean mayAddRows(Operation operation) {
        return operation instanceof Operation.Compute compute
                ? compute.mapping().many()
                : !(operation instanceof Operation.Test || operation instanceof Operation.Parse);
    }
}
