package dev.twinstar.processor.rule.plan;

import dev.twinstar.processor.diagnostic.Display;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.rule.parse.Mistake;
import dev.twinstar.processor.rule.resolve.Clause;
import dev.twinstar.processor.rule.resolve.FlatRule;
import dev.twinstar.processor.rule.resolve.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns clauses into operations. Each runs as soon as its variables are bound. */
public final class Planner {
    /** What the plan depends on besides the clauses. */
    public interface Facts {
        boolean crossJoin();

        boolean isStream(Clause.Generator generator);

        /** Whether it can be kept in a join's table. */
        boolean isTyped(Variable variable);

        /** Whether equal values of it can differ in scale, so that it is not final until its generators have met. */
        boolean isDecimal(Variable variable);

        /** Whether a join must keep it for the trap, though no predicate may need it. */
        default boolean isTakenByTrap(Variable variable) {
            return false;
        }
    }

    private final FlatRule rule;
    private final Facts facts;
    private final Pipeline main = new Pipeline();
    private final List<Clause> pending;

    /** The positive generators that are yet to be joined, before the grouping or after it. */
    private final List<Clause.Generator> unjoined = new ArrayList<>();

    private Planner(FlatRule rule, Facts facts) {
        this.rule = rule;
        this.facts = facts;
        pending = new ArrayList<>(rule.clauses);
        rule.all(Clause.Generator.class).forEach(generator -> pending.removeAll(rule.inside(generator)));
    }

    /** A computed key may join in one direction only, so each generator is tried as the driving one until a plan is found. */
    public static List<Operation> plan(FlatRule rule, Facts facts) {
        List<Clause.Generator> drivers = rule.beforeGrouping()
                .filter(generator -> rule.fullJoin || generator.role() == Clause.Role.REQUIRED)
                .filter(generator -> !generator.looksUp())
                .sorted(Comparator.comparing((Clause.Generator generator) ->
                                generator.binds().stream().allMatch(facts::isTyped))
                        .thenComparing(generator -> !facts.isStream(generator)))
                .toList();
        Mistake first = null;
        for (Clause.Generator driver : drivers) {
            try {
                return new Planner(rule, facts).from(driver);
            } catch (Mistake mistake) {
                first = first == null ? mistake : first;
            }
        }
        if (first != null) {
            throw first;
        } else if (!rule.afterGrouping.isEmpty()) {
            throw new Mistake(rule.positive().findFirst().orElseThrow().origin().span(), Message.AGGREGATE_CYCLE);
        }
        return new Planner(rule, facts).from(null);
    }

    /** The plan in which one required generator drives. */
    public static List<Operation> drivenBy(Clause.Generator driver, FlatRule rule, Facts facts) {
        return new Planner(rule, facts).from(driver);
    }

    private List<Operation> from(Clause.@Nullable Generator driver) {
        rule.beforeGrouping().forEach(unjoined::add);
        if (driver != null) {
            settle(main, this::isConstant);
            take(driver);
            main.add(driver);
        }
        if (rule.fullJoin) {
            joinFully(Objects.requireNonNull(driver));
        }
        joinAll();
        List<Clause.Aggregate> aggregates = rule.all(Clause.Aggregate.class).toList();
        if (!aggregates.isEmpty()) {
            group(aggregates);
            rule.positive().filter(rule.afterGrouping::contains).forEach(unjoined::add);
            joinAll();
        }
        pending.removeIf(Clause.Arranging.class::isInstance);
        if (!pending.isEmpty()) {
            throw stuck(pending.stream()
                    .filter(clause -> clause instanceof Clause.Mapping)
                    .findFirst()
                    .orElse(pending.get(0)));
        }
        main.arrange(rule);
        return List.copyOf(main.operations);
    }

    /** What runs once, before the first row. The key of a full join has to come from its generators. */
    private boolean isConstant(Clause clause) {
        return clause instanceof Clause.Filter
                || (clause instanceof Clause.Mapping mapping
                        && !mapping.many()
                        && !(rule.fullJoin
                                && unjoined.stream()
                                        .anyMatch(generator ->
                                                !Collections.disjoint(generator.binds(), mapping.binds()))));
    }

    private void take(Clause clause) {
        pending.remove(clause);
        unjoined.remove(clause);
    }

    /** Runs all that is ready: filters first, in the order written, then negations, then maps. */
    private void settle(Pipeline pipeline, Predicate<Clause> allowed) {
        while (true) {
            Optional<Clause> next = pending.stream()
                    .filter(clause -> rank(clause) >= 0 && allowed.test(clause) && isReady(clause, pipeline))
                    .min(Comparator.comparingInt(Planner::rank));
            if (next.isEmpty()) {
                return;
            } else if (next.get() instanceof Clause.Generator negation) {
                exclude(negation);
            } else {
                take(next.get());
                pipeline.add(next.get());
            }
        }
    }

    private static int rank(Clause clause) {
        if (clause instanceof Clause.Generator generator) {
            return generator.role() == Clause.Role.NEGATED ? 1 : -1;
        }
        return clause instanceof Clause.Filter
                ? 0
                : clause instanceof Clause.Mapping mapping ? (mapping.many() ? 3 : 2) : -1;
    }

    private boolean isReady(Clause clause, Pipeline pipeline) {
        Set<Variable> needs = needs(clause);
        return pipeline.bound.containsAll(needs)
                && needs.stream()
                        .filter(facts::isDecimal)
                        .noneMatch(decimal -> unjoined.stream()
                                .anyMatch(generator -> generator.role() == Clause.Role.REQUIRED
                                        && generator.binds().contains(decimal)));
    }

    private Set<Variable> needs(Clause clause) {
        if (!(clause instanceof Clause.Generator generator)) {
            return clause.reads();
        }
        Set<Variable> needs = new LinkedHashSet<>(generator.binds());
        if (generator.role() == Clause.Role.NEGATED) {
            rule.inside(generator).forEach(filter -> needs.addAll(filter.reads()));
            needs.removeAll(rule.localTo(generator));
        } else {
            needs.removeIf(variable -> rule.definers(variable).contains(generator));
        }
        needs.addAll(generator.reads());
        return needs;
    }

    /** Optional generators come last, unless a required one is keyed by what they give. */
    private void joinAll() {
        settle(main, clause -> true);
        while (true) {
            List<Clause.Generator> ready = unjoined.stream()
                    .filter(generator -> main.bound.containsAll(needs(generator)))
                    .sorted(Comparator.comparing(Clause.Generator::role))
                    .toList();
            if (ready.isEmpty()) {
                return;
            }
            List<Clause.Generator> keyed = ready.stream()
                    .filter(generator -> generator.looksUp()
                            || main.bindsAny(generator.binds())
                            || !keyMaps(generator).isEmpty())
                    .toList();
            if (keyed.isEmpty() && !facts.crossJoin()) {
                throw crossJoin(ready.get(0));
            }
            List<Clause.Generator> candidates = keyed.isEmpty() ? ready : keyed;
            requireOneMeaning(candidates);
            join(
                    candidates.get(0),
                    candidates.get(0).role() == Clause.Role.REQUIRED ? Operation.Kind.INNER : Operation.Kind.LEFT);
            settle(main, clause -> true);
        }
    }

    /** Refuses two optional generators that share an unbound variable, since the order of the joins would decide the rows. */
    private void requireOneMeaning(List<Clause.Generator> candidates) {
        Clause.Generator next = candidates.get(0);
        for (Clause.Generator other : next.role() == Clause.Role.OPTIONAL
                ? candidates.subList(1, candidates.size())
                : List.<Clause.Generator>of()) {
            for (Variable variable : other.binds()) {
                if (next.binds().contains(variable) && !main.bound.contains(variable)) {
                    throw new Mistake(
                            other.origin().span(), Message.AMBIGUOUS_OUTER_JOIN, next.name(), other.name(), variable);
                }
            }
        }
    }

    private void joinFully(Clause.Generator driver) {
        List<Clause.Generator> others = List.copyOf(unjoined);
        for (Clause.Generator other : others) {
            for (Variable variable : other.binds()) {
                if (main.bound.contains(variable) && rule.mayBeUnmatched(variable)) {
                    throw new Mistake(other.origin().span(), Message.UNEVEN_FULL_JOIN, variable);
                }
            }
            if (Collections.disjoint(driver.binds(), other.binds()) && !facts.crossJoin()) {
                throw crossJoin(other);
            }
            join(other, Operation.Kind.FULL);
        }
    }

    private void join(Clause.Generator generator, Operation.Kind kind) {
        Set<Clause> keyMaps = keyMaps(generator);
        take(generator);
        Pipeline right = new Pipeline();
        right.add(generator);
        if (kind == Operation.Kind.INNER && !generator.looksUp()) {
            // What reads a variable of this side waits for the join, since a filter on it here may be its guard.
            settle(
                    right,
                    clause -> !main.bindsAny(clause.reads())
                            && (clause instanceof Clause.Filter
                                    || keyMaps.contains(clause)
                                    || (clause instanceof Clause.Mapping mapping
                                            && !mapping.many()
                                            && mapping.binds().stream().allMatch(facts::isTyped))));
        }
        List<Variable> keys = right.bound.stream().filter(main.bound::contains).toList();
        List<Variable> carried = right.bound.stream()
                .filter(variable -> keys.contains(variable)
                        ? kind == Operation.Kind.FULL || (kind == Operation.Kind.INNER && facts.isDecimal(variable))
                        : isNeeded(variable) || facts.isTakenByTrap(variable))
                .toList();
        main.operations.add(new Operation.Join(kind, generator, right.operations, keys, carried, List.of()));
        main.bound.addAll(carried);
    }

    /** The maps that make, of a generator's own variables, a value that is bound already. */
    private Set<Clause> keyMaps(Clause.Generator generator) {
        Set<Variable> own = new HashSet<>(generator.role() == Clause.Role.REQUIRED ? generator.binds() : Set.of());
        List<Clause> reached = new ArrayList<>();
        for (int known = -1; known < reached.size(); ) {
            known = reached.size();
            for (Clause clause : pending) {
                if (clause instanceof Clause.Mapping
                        && own.containsAll(clause.reads())
                        && !main.bindsAny(clause.reads())
                        && !reached.contains(clause)) {
                    reached.add(clause);
                    own.addAll(clause.binds());
                }
            }
        }
        Set<Variable> wanted = new HashSet<>(main.bound);
        Set<Clause> maps = new HashSet<>();
        for (int i = reached.size() - 1; i >= 0; i--) {
            if (!Collections.disjoint(reached.get(i).binds(), wanted)) {
                maps.add(reached.get(i));
                wanted.addAll(reached.get(i).reads());
            }
        }
        return maps;
    }

    private void exclude(Clause.Generator negation) {
        take(negation);
        List<Variable> keys = Stream.concat(negation.binds().stream(), negation.reads().stream())
                .distinct()
                .filter(main.bound::contains)
                .toList();
        if (keys.isEmpty() && !facts.crossJoin()) {
            throw crossJoin(negation);
        }
        Set<Variable> local = rule.localTo(negation);
        Pipeline right = new Pipeline();
        right.add(negation);
        Pipeline conditions = new Pipeline();
        conditions.bound.addAll(main.bound);
        Set<Variable> carried = new LinkedHashSet<>();
        for (Clause filter : rule.inside(negation)) {
            if (local.containsAll(filter.reads()) && !negation.looksUp()) {
                right.add(filter);
            } else {
                conditions.add(filter);
                filter.reads().stream().filter(local::contains).forEach(carried::add);
            }
        }
        main.operations.add(new Operation.Join(
                Operation.Kind.ANTI, negation, right.operations, keys, List.copyOf(carried), conditions.operations));
    }

    private void group(List<Clause.Aggregate> aggregates) {
        for (Clause.Aggregate aggregate : aggregates) {
            if (!main.bound.containsAll(aggregate.reads())) {
                throw stuck(aggregate);
            }
            main.parseFor(aggregate);
        }
        pending.removeAll(aggregates);
        Set<Variable> given =
                aggregates.stream().map(Clause.Aggregate::variable).collect(Collectors.toSet());
        List<Variable> keys = main.bound.stream()
                .filter(variable -> !variable.number() && (isNeeded(variable) || given.contains(variable)))
                .toList();
        main.operations.add(new Operation.Group(keys, aggregates));
        main.bound.retainAll(keys);
        main.bound.addAll(given);
    }

    private boolean isNeeded(Variable variable) {
        return rule.result.contains(variable)
                || pending.stream()
                        .anyMatch(clause -> clause.binds().contains(variable)
                                || needs(clause).contains(variable)
                                || clause.uses().anyMatch(use -> use.variable().equals(variable)));
    }

    private static Mistake crossJoin(Clause.Generator generator) {
        return new Mistake(generator.origin().span(), Message.CROSS_JOIN, generator.name());
    }

    private Mistake stuck(Clause clause) {
        List<String> waited = needs(clause).stream()
                .filter(variable -> !main.bound.contains(variable))
                .map(Variable::toString)
                .toList();
        return new Mistake(clause.origin().span(), Message.VARIABLE_CYCLE, Display.listed(waited));
    }
}
