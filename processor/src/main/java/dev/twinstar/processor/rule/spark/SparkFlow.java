package dev.twinstar.processor.rule.spark;

import dev.twinstar.processor.rule.plan.Liveness;
import dev.twinstar.processor.rule.plan.Operation;
import dev.twinstar.processor.rule.resolve.Clause;
import dev.twinstar.processor.rule.resolve.Variable;
import dev.twinstar.processor.rule.spark.SparkColumns.Column;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A Dataset as it is being planned, with the Java that is yet to run on its rows. All the Java between two of Spark's own
 * operations becomes one stage, so that only the values that leave the stage need a column.
 */
final class SparkFlow {
    /** The variables that are in the Dataset. */
    final Map<Variable, Column> columns = new LinkedHashMap<>();

    /** The variables that the waiting Java binds. */
    final Set<Variable> computed = new LinkedHashSet<>();

    SparkPlan.Node rows = new SparkPlan.One();

    private final List<SparkPlan.Step> waiting = new ArrayList<>();
    private final Set<Variable> mentioned = new HashSet<>();

    void add(SparkPlan.Step step, Set<Variable> binds) {
        waiting.add(step);
        computed.addAll(binds);
        mentioned.addAll(binds);
    }

    /** Adds a filter, a map or the reading of a number. */
    void add(Operation operation) {
        add(new SparkPlan.Run(operation), operation.computes());
        mentioned.addAll(Liveness.of(List.of(operation)));
    }

    /** The columns that the waiting Java leaves as they are. */
    Map<Variable, Column> settled() {
        Map<Variable, Column> settled = new LinkedHashMap<>(columns);
        settled.keySet().removeAll(computed);
        return settled;
    }

    /** Has Spark test conditions on {@link #settled} columns, ahead of the waiting Java. */
    void where(List<SparkPlan.Condition> conditions) {
        if (rows instanceof SparkPlan.Where earlier) {
            rows = new SparkPlan.Where(
                    earlier.input(),
                    Stream.concat(earlier.conditions().stream(), conditions.stream())
                            .toList());
        } else if (!conditions.isEmpty()) {
            rows = new SparkPlan.Where(rows, conditions);
        }
    }

    /** Makes the Dataset hold these columns, by a stage unless it does already. */
    void give(Map<Variable, Column> wanted, Map<Clause.Aggregate, Column> operands) {
        Map<Variable, Column> settled = settled();
        List<Column> kept = new ArrayList<>();
        Map<Variable, Column> given = new LinkedHashMap<>();
        wanted.forEach((variable, column) -> {
            Column present = settled.get(variable);
            if (present != null && present.mapping().equals(column.mapping())) {
                kept.add(column);
            } else {
                given.put(variable, column);
            }
        });
        if (!waiting.isEmpty() || !operands.isEmpty() || !given.isEmpty()) {
            rows = new SparkPlan.Stage(rows, kept, takeWaiting(given, operands));
        }
        columns.clear();
        columns.putAll(wanted);
    }

    /** Removes the waiting Java, and makes of it a function that gives these columns. */
    SparkPlan.RowFunction takeWaiting(Map<Variable, Column> wanted, Map<Clause.Aggregate, Column> operands) {
        mentioned.addAll(wanted.keySet());
        operands.keySet().forEach(aggregate -> mentioned.addAll(Liveness.of(aggregate)));
        Map<Variable, Column> taken = new LinkedHashMap<>(columns);
        taken.keySet().retainAll(mentioned);
        SparkPlan.RowFunction function = new SparkPlan.RowFunction(taken, List.copyOf(waiting), wanted, operands);
        waiting.clear();
        mentioned.clear();
        computed.clear();
        return function;
    }
}
