package dev.twinstar.processor.rule.spark;

import dev.twinstar.processor.rule.plan.Liveness;
import dev.twinstar.processor.rule.plan.Operation;
import dev.twinstar.processor.rule.resolve.Clause;
import dev.twinstar.processor.rule.resolve.FlatRule;
import dev.twinstar.processor.rule.resolve.Variable;
import dev.twinstar.processor.rule.spark.SparkColumns.Column;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The maps that run on the other side of an inner join, once for each of its rows and not for each match. What such a map throws
 * waits in a column, and fails the rule only if its row comes through the joins and filters. A map qualifies only if no more Java
 * reads its values, so that a row without them gets as far as it would have with them.
 */
final class EarlyMaps {
    /** The operations without those maps. */
    final List<Operation> remaining;

    /** The columns in which exceptions wait, each under a variable that no rule can name. */
    final Map<Variable, Column> failures = new LinkedHashMap<>();

    private final Map<Operation.Join, List<Operation.Compute>> maps = new HashMap<>();
    private final Map<Variable, Column> wanted;

    /** {@code wanted} are the columns that the operations must give, and {@code readLater} the variables that Java then reads. */
    EarlyMaps(
            List<Operation> operations,
            Map<Variable, Column> wanted,
            Set<Variable> readLater,
            FlatRule rule,
            SparkColumns types) {
        this.remaining = new ArrayList<>(operations);
        this.wanted = wanted;
        for (int i = 0; i < operations.size(); i++) {
            Set<Variable> read = new HashSet<>(readLater);
            read.addAll(Liveness.of(operations.subList(i + 1, operations.size())));
            if (operations.get(i) instanceof Operation.Compute compute
                    && isOnlyPassedOn(compute.mapping(), read, rule)) {
                for (Operation earlier : operations.subList(0, i)) {
                    if (earlier instanceof Operation.Join join && readsOnlyFrom(join, compute.mapping(), operations)) {
                        maps.computeIfAbsent(join, key -> new ArrayList<>()).add(compute);
                        remaining.remove(compute);
                        Variable failure = failureOf(compute);
                        failures.put(
                                failure,
                                types.ofBytes(failure, compute.mapping().origin()));
                    }
                }
            }
        }
    }

    private boolean isOnlyPassedOn(Clause.Mapping mapping, Set<Variable> read, FlatRule rule) {
        return !mapping.many()
                && !mapping.binds().isEmpty()
                && wanted.keySet().containsAll(mapping.binds())
                && Collections.disjoint(mapping.binds(), read)
                && mapping.binds().stream()
                        .allMatch(variable -> rule.binders(variable).size() == 1);
    }

    /** A map stays behind a {@code not} or {@code exists} over its variables, which may be its guard. */
    private static boolean readsOnlyFrom(Operation.Join join, Clause.Mapping mapping, List<Operation> operations) {
        Set<Variable> reads = mapping.reads();
        return join.kind() == Operation.Kind.INNER
                && !reads.isEmpty()
                && join.carried().containsAll(reads)
                && mapping.uses().noneMatch(use -> use.variable().number())
                && operations.stream()
                        .noneMatch(each ->
                                each instanceof Operation.Join other && !Collections.disjoint(other.keys(), reads));
    }

    private static Variable failureOf(Operation.Compute compute) {
        return new Variable("failure " + compute.mapping().origin().number(), Variable.Sigil.NULLABLE, false);
    }

    /** Runs a join's maps on its other side, and returns the columns that they add. */
    Map<Variable, Column> addTo(SparkFlow side, Operation.Join join) {
        Map<Variable, Column> added = new LinkedHashMap<>();
        for (Operation.Compute compute : maps.getOrDefault(join, List.of())) {
            Map<Variable, Column> given = new LinkedHashMap<>(wanted);
            given.keySet().retainAll(compute.computes());
            Column failure = Objects.requireNonNull(failures.get(failureOf(compute)));
            side.add(compute);
            side.rows = new SparkPlan.Attempt(
                    side.rows, List.copyOf(side.columns.values()), side.takeWaiting(given, Map.of()), failure);
            added.putAll(given);
            added.put(failureOf(compute), failure);
            side.columns.putAll(added);
        }
        return added;
    }
}
