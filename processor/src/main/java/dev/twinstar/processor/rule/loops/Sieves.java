package dev.twinstar.processor.rule.loops;

import dev.twinstar.processor.rule.plan.Operation;
import dev.twinstar.processor.rule.resolve.Clause;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Keeps rows out of a join's table that another join would drop. If orders are joined to the customers of one town, the
 * table of customers is a <i>sieve</i> of the orders: it is filled first, and only orders whose customer is in it are kept.
 */
final class Sieves {
    private final Map<Operation.Join, List<Operation.Join>> sieves = new HashMap<>();
    private final List<Operation.Join> fillingOrder = new ArrayList<>();
    private final Predicate<Clause.Generator> readAtOnce;

    /** {@code readAtOnce} says whose table is complete before the next is filled. */
    Sieves(List<Operation> plan, Predicate<Clause.Generator> readAtOnce) {
        this.readAtOnce = readAtOnce;
        int grouped = Math.max(0, Operation.indexOfGroup(plan));
        for (List<Operation> part : List.of(plan.subList(0, grouped), plan.subList(grouped, plan.size()))) {
            List<Operation.Join> joins = part.stream()
                    .filter(Operation.Join.class::isInstance)
                    .map(Operation.Join.class::cast)
                    .toList();
            joins.forEach(join -> find(join, joins));
            joins.forEach(this::schedule);
        }
    }

    /** Every join of the plan, each after its sieves. */
    List<Operation.Join> fillingOrder() {
        return fillingOrder;
    }

    List<Operation.Join> of(Operation.Join join) {
        return sieves.getOrDefault(join, List.of());
    }

    /** A join whose sieves are still being looked for is no candidate, so no two tables wait for each other. */
    private void find(Operation.Join join, List<Operation.Join> candidates) {
        if (sieves.containsKey(join)) {
            return;
        }
        List<Operation.Join> others =
                candidates.stream().filter(other -> !other.equals(join)).toList();
        List<Operation.Join> found = new ArrayList<>();
        for (Operation.Join other : others) {
            if (isPlainInner(join) && isPlainInner(other) && hasKeyOf(join, other)) {
                find(other, others);
                if (isSelective(other)) {
                    found.add(other);
                }
            }
        }
        sieves.put(join, found);
    }

    private void schedule(Operation.Join join) {
        if (!fillingOrder.contains(join)) {
            of(join).forEach(this::schedule);
            fillingOrder.add(join);
        }
    }

    private boolean isPlainInner(Operation.Join join) {
        return join.kind() == Operation.Kind.INNER && readAtOnce.test(join.generator());
    }

    private static boolean hasKeyOf(Operation.Join join, Operation.Join other) {
        return !other.keys().isEmpty()
                && other.keys().stream()
                        .allMatch(key ->
                                join.keys().contains(key) || join.carried().contains(key));
    }

    /** A table that has all of its source's rows would seldom repay the look-up. */
    private boolean isSelective(Operation.Join join) {
        return !of(join).isEmpty()
                || join.right().stream().anyMatch(Operation.Test.class::isInstance)
                || join.generator().slots().stream().anyMatch(slot -> slot.constant() != null);
    }
}
