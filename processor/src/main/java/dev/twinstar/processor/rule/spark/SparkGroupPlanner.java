package dev.twinstar.processor.rule.spark;

import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.rule.parse.Aggregation;
import dev.twinstar.processor.rule.parse.Mistake;
import dev.twinstar.processor.rule.plan.Operation;
import dev.twinstar.processor.rule.plan.PlannedRule;
import dev.twinstar.processor.rule.resolve.Clause;
import dev.twinstar.processor.rule.resolve.Expression;
import dev.twinstar.processor.rule.resolve.JavaTypes;
import dev.twinstar.processor.rule.resolve.Typing;
import dev.twinstar.processor.rule.resolve.Variable;
import dev.twinstar.processor.rule.spark.SparkColumns.Column;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Plans a grouping by Spark's own aggregate functions, which combine before the shuffle. A collector, and the least or greatest
 * of a type that Spark orders differently, get the group's values as a list instead.
 */
final class SparkGroupPlanner {
    /** The variables that must be columns before the grouping. */
    final Map<Variable, Column> variables = new LinkedHashMap<>();

    /** The aggregates' arguments that must be computed before the grouping. */
    final Map<Clause.Aggregate, Column> operands = new LinkedHashMap<>();

    private final Typing typing;
    private final JavaTypes java;
    private final SparkColumns types;
    private final Map<Variable, Column> keys = new LinkedHashMap<>();
    private final List<SparkPlan.Total> totals = new ArrayList<>();

    SparkGroupPlanner(Operation.Group grouping, PlannedRule rule, SparkColumns types) {
        this.typing = rule.typing();
        this.java = typing.java;
        this.types = types;
        for (Variable key : grouping.keys()) {
            keys.put(
                    key,
                    SparkColumns.requireComparable(
                            types.of(key), key, rule.flat().origin(key)));
        }
        variables.putAll(keys);
        grouping.aggregates().forEach(aggregate -> totals.add(total(aggregate, operand(aggregate))));
    }

    private @Nullable Column operand(Clause.Aggregate aggregate) {
        Expression expression = aggregate.expression();
        Variable alone = expression == null ? null : expression.alone();
        boolean counts = aggregate.function() == Aggregation.COUNT;
        if (expression == null) {
            return null;
        } else if (aggregate.distinct() && alone != null && typing.of(alone) != null) {
            return SparkColumns.requireComparable(
                    variables.computeIfAbsent(alone, types::of), alone, aggregate.origin());
        } else if (aggregate.distinct() && counts) {
            throw new Mistake(aggregate.origin().span(), Message.DISTINCT_TYPE_NEEDED);
        } else if (alone != null
                && typing.of(alone) != null
                && (!counts || java.unboxed(typing.required(alone)).getKind().isPrimitive())) {
            return variables.computeIfAbsent(alone, types::of);
        } else if (aggregate.function() == Aggregation.COLLECT) {
            throw new Mistake(aggregate.origin().span(), Message.COLLECTED_TYPE_NEEDED);
        }
        TypeMirror type = counts ? java.primitive(TypeKind.BOOLEAN) : typing.accumulated(aggregate);
        Column column = types.of(
                types.unique(aggregate.variable().name() + "_value"), type, false, expression, aggregate.origin());
        operands.put(aggregate, column);
        return column;
    }

    private SparkPlan.Total total(Clause.Aggregate aggregate, @Nullable Column operand) {
        String name = aggregate.variable().name();
        Column values =
                types.of(types.unique(name + "_count"), java.primitive(TypeKind.LONG), true, name, aggregate.origin());
        if (operand == null || aggregate.function() == Aggregation.COUNT) {
            return new SparkPlan.Total(aggregate, operand, "", null, values);
        }
        String function = switch (aggregate.function()) {
            case MIN, MAX -> operand.isOrderedAlike() ? aggregate.function().word() : "collect_set";
            case COLLECT -> "collect_list";
            default -> "try_sum";
        };
        Mirrors mirrors = java.mirrors();
        TypeMirror type = function.startsWith("collect")
                ? mirrors.typeOf(List.class, mirrors.boxed(operand.type()))
                : typing.accumulated(aggregate);
        // Under its variable's name, a decimal keeps the places of its column.
        boolean own = java.family(type) == JavaTypes.Family.DECIMAL
                && aggregate.function() != Aggregation.AVG
                && !keys.containsKey(aggregate.variable())
                && totals.stream()
                        .noneMatch(earlier -> earlier.aggregate().variable().equals(aggregate.variable()));
        String column = own ? types.of(aggregate.variable()).name() : types.unique(name + "_total");
        return new SparkPlan.Total(
                aggregate,
                operand,
                function,
                types.of(column, type, false, aggregate.variable(), aggregate.origin()),
                values);
    }

    /** Groups the flow, and leaves it the Java that binds the aggregates' variables. */
    void addTo(SparkFlow flow) {
        flow.rows = new SparkPlan.Group(flow.rows, List.copyOf(keys.values()), totals);
        flow.columns.clear();
        flow.columns.putAll(keys);
        totals.forEach(total -> flow.add(total, total.aggregate().binds()));
    }
}
