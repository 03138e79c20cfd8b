package dev.twinstar.processor.rule.plan;

import dev.twinstar.processor.rule.parse.Origin;
import dev.twinstar.processor.rule.resolve.Clause;
import dev.twinstar.processor.rule.resolve.Variable;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One stage that rows pass through. A plan is a list of them, which starts from one empty row. */
public sealed interface Operation {
    /** The variables that a map or the reading of a number binds; none for any other operation. */
    default Set<Variable> computes() {
        return this instanceof Compute compute
                ? compute.mapping().binds()
                : this instanceof Parse parse ? Set.of(parse.number()) : Set.of();
    }

    /** The rows of the driving generator, or of a join's other side. A variable that is bound already must be equal. */
    record Scan(Clause.Generator generator) implements Operation {}

    record Test(Clause.Filter filter) implements Operation {}

    record Compute(Clause.Mapping mapping) implements Operation {}

    /** Reads a variable's text as a number, on behalf of the first predicate that needs it. */
    record Parse(Variable number, Origin origin) implements Operation {}

    enum Kind {
        INNER,
        LEFT,
        FULL,
        /** Keeps the rows that have no match. */
        ANTI,
        /** Keeps the rows that have a match, once each. */
        SEMI;

        /** Whether the join only keeps or drops rows, and binds nothing. */
        public boolean isTest() {
            return this == ANTI || this == SEMI;
        }
    }

    /**
     * Matches rows with those of another generator.
     *
     * @param right the other side's own operations, from its scan on
     * @param keys the variables that both sides bind
     * @param carried the other side's variables that are needed by the conditions, or after the join
     * @param conditions what else makes a match, over both sides. An inner join has none
     */
    record Join(
            Kind kind,
            Clause.Generator generator,
            List<Operation> right,
            List<Variable> keys,
            List<Variable> carried,
            List<Operation> conditions)
            implements Operation {}

    /** Leaves one row for each key, with nothing but the key and the aggregates bound. */
    record Group(List<Variable> keys, List<Clause.Aggregate> aggregates) implements Operation {}

    /** The last operation of a plan that has one. It applies the top, then the order, then the limit. */
    record Arrange(Clause.@Nullable Top top, Clause.@Nullable Order order, Clause.@Nullable Limit limit)
            implements Operation {
        /** Those that the rule has, in the order in which they apply. */
        public List<Clause.Arranging> clauses() {
            return Stream.<Clause.@Nullable Arranging>of(top, order, limit)
                    .filter(Objects::nonNull)
                    .toList();
        }
    }

    /** A plan has one at most; -1 if it has none. */
    static int indexOfGroup(List<Operation> plan) {
        return IntStream.range(0, plan.size())
                .filter(i -> plan.get(i) instanceof Group)
                .findFirst()
                .orElse(-1);
    }
}
