package dev.twinstar.processor.rule.spark;

import dev.twinstar.processor.rule.plan.Operation;
import dev.twinstar.processor.rule.resolve.Clause;
import dev.twinstar.processor.rule.resolve.Expression;
import dev.twinstar.processor.rule.resolve.Variable;
import dev.twinstar.processor.rule.spark.SparkColumns.Column;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A rule as a tree of Spark's operations. Each value that passes between two of them has a column that Spark can hold. */
public record SparkPlan(Node rows, List<Selected> result) {
    /** An operation that gives a Dataset. */
    sealed interface Node {}

    /** One row without columns. */
    record One() implements Node {}

    record Scan(String source, List<Selected> columns) implements Node {}

    /** Keeps the rows that meet all the conditions, which Spark tests itself. */
    record Where(Node input, List<Condition> conditions) implements Node {}

    /** {@code kept} are the columns that are passed on beside those that the function gives. */
    record Stage(Node input, List<Column> kept, RowFunction function) implements Node {}

    /** A stage that keeps what it throws in the column {@code failure}. */
    record Attempt(Node input, List<Column> kept, RowFunction function, Column failure) implements Node {}

    /** Throws what an {@link Attempt} has kept. */
    record Raise(Node input, Column failure) implements Node {}

    record Arranged(Node input, Operation.Arrange arrange, Map<Variable, Column> columns) implements Node {
        Column column(Variable variable) {
            return Objects.requireNonNull(columns.get(variable));
        }
    }

    /** Where there is a {@code condition}, two rows match only if they get through it. */
    record Join(
            Operation.Kind kind,
            Node left,
            Node right,
            List<Column> keys,
            @Nullable RowFunction condition) implements Node {}

    record Group(Node input, List<Column> keys, List<Total> totals) implements Node {}

    /** Runs {@code before} once on the driver, and gives no rows if a filter there fails. */
    record Guarded(List<Operation> before, Node rows, List<Column> columns) implements Node {}

    sealed interface Condition {}

    /** {@code operator} is one that {@code SparkFilter} takes. {@code mayThrow} if Java would throw for a null value. */
    record Compared(Column column, String operator, Expression value, boolean mayThrow) implements Condition {}

    /** {@code method} is {@code and} or {@code or}. */
    record Combined(String method, List<Condition> parts) implements Condition {}

    /** A column, and the names that it may have in the user's Dataset. */
    record Selected(Column column, List<String> labels) {}

    /** Java that runs on each row. It gives the variables in {@code given}, and then the {@code operands} of aggregates. */
    record RowFunction(
            Map<Variable, Column> taken,
            List<Step> steps,
            Map<Variable, Column> given,
            Map<Clause.Aggregate, Column> operands) {
        List<Column> in() {
            return Stream.concat(taken.values().stream(), steps.stream().flatMap(step -> step.columns().stream()))
                    .toList();
        }

        /** Whether more than one row may come of one. */
        boolean isMany() {
            return steps.stream()
                    .anyMatch(step -> step instanceof Run run
                            && (run.operation() instanceof Operation.Scan
                                    || (run.operation() instanceof Operation.Compute compute
                                            && compute.mapping().many())));
        }

        List<Column> out() {
            return Stream.concat(given.values().stream(), operands.values().stream())
                    .toList();
        }
    }

    sealed interface Step {
        /** The columns that it reads, other than those of variables. */
        List<Column> columns();
    }

    /** A filter, a map, the reading of a number, or a loop over an expression's elements. */
    record Run(Operation operation) implements Step {
        @Override
        public List<Column> columns() {
            return List.of();
        }
    }

    /** Binds a generator's positions, which have one column each. */
    record Bind(Clause.Generator generator, List<Column> columns) implements Step {}

    /** An aggregate's column before the grouping, and its two after. {@code total} is null for a count. */
    record Total(
            Clause.Aggregate aggregate,
            @Nullable Column operand,
            String function,
            @Nullable Column total,
            Column values)
            implements Step {
        @Override
        public List<Column> columns() {
            return total == null ? List.of(values) : List.of(values, total);
        }
    }
}
