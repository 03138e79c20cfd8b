package dev.twinstar.processor.rule.resolve;

import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.rule.parse.Mistake;
import dev.twinstar.processor.rule.parse.Mistakes;
import dev.twinstar.processor.rule.parse.Origin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A rule's clauses, and which of them bind and read each variable. */
public final class FlatRule {
    public final List<Clause> clauses;

    /** The variables that the result takes. */
    public final Set<Variable> result;

    /** The generators that bind what an aggregate gives, and so are joined to the groups. */
    public final Set<Clause> afterGrouping = new HashSet<>();

    /** Whether every other generator is optional. */
    public final boolean fullJoin;

    private final Map<Variable, List<Clause>> binders = new LinkedHashMap<>();

    public FlatRule(List<Clause> clauses, Set<Variable> result) {
        this.clauses = clauses;
        this.result = result;
        for (Clause clause : clauses) {
            clause.binds()
                    .forEach(variable -> binders.computeIfAbsent(variable, key -> new ArrayList<>())
                            .add(clause));
        }
        Set<Variable> derived = derived();
        positive()
                .filter(generator -> !Collections.disjoint(generator.binds(), derived))
                .forEach(afterGrouping::add);
        fullJoin = beforeGrouping().findAny().isPresent()
                && beforeGrouping().allMatch(generator -> generator.role() == Clause.Role.OPTIONAL);
    }

    /** What the aggregates give, and what maps make of that. */
    private Set<Variable> derived() {
        Set<Variable> derived = new HashSet<>();
        for (boolean grew = true; grew; ) {
            grew = false;
            for (Clause clause : clauses) {
                if (clause instanceof Clause.Aggregate
                        || (clause instanceof Clause.Mapping && !Collections.disjoint(clause.reads(), derived))) {
                    grew |= derived.addAll(clause.binds());
                }
            }
        }
        return derived;
    }

    public <C extends Clause> Stream<C> all(Class<C> kind) {
        return clauses.stream().filter(kind::isInstance).map(kind::cast);
    }

    public Stream<Clause.Generator> positive() {
        return all(Clause.Generator.class).filter(generator -> !generator.role().isTest());
    }

    public Stream<Clause.Generator> beforeGrouping() {
        return positive().filter(generator -> !afterGrouping.contains(generator));
    }

    Set<Variable> variables() {
        return binders.keySet();
    }

    public List<Clause> binders(Variable variable) {
        return binders.getOrDefault(variable, List.of());
    }

    /** The binders that give the variable its value. The others, optional or negated, only look it up. */
    public List<Clause> definers(Variable variable) {
        Clause.Role strongest = binders(variable).stream()
                .map(this::role)
                .min(Comparator.naturalOrder())
                .orElseThrow();
        return binders(variable).stream()
                .filter(clause -> role(clause) == strongest)
                .toList();
    }

    /** The first predicate that gives the variable its value. */
    public Origin origin(Variable variable) {
        return definers(variable.plain()).get(0).origin();
    }

    /** Whether the clauses that give the variable its value are required, optional or negated. */
    public Clause.Role role(Variable variable) {
        return role(definers(variable).get(0));
    }

    /** The generators of a full join give values as required ones do. */
    private Clause.Role role(Clause clause) {
        return clause instanceof Clause.Generator generator && !isInFullJoin(generator)
                ? generator.role()
                : Clause.Role.REQUIRED;
    }

    private boolean isInFullJoin(Clause clause) {
        return fullJoin
                && clause instanceof Clause.Generator generator
                && generator.role() == Clause.Role.OPTIONAL
                && !afterGrouping.contains(clause);
    }

    /** Whether a row may lack the variable, because an outer join found no match. */
    public boolean mayBeUnmatched(Variable variable) {
        long sides = binders(variable).stream().filter(this::isInFullJoin).count();
        return role(variable) == Clause.Role.OPTIONAL
                || (sides > 0 && sides < beforeGrouping().count());
    }

    public boolean isNeverNull(Variable variable) {
        return variable.isRequired() && !mayBeUnmatched(variable.plain());
    }

    public boolean isRead(Variable variable) {
        return clauses.stream().anyMatch(clause -> clause.reads().contains(variable));
    }

    /** Whether any Java reads it. To order by a variable does not change how it gets its type. */
    public boolean isInExpression(Variable variable) {
        return clauses.stream()
                .anyMatch(clause ->
                        !(clause instanceof Clause.Arranging) && clause.reads().contains(variable));
    }

    /** The variables that only a {@code not} or an {@code exists} binds. */
    public Set<Variable> localTo(Clause test) {
        return test.binds().stream().filter(variable -> role(variable).isTest()).collect(Collectors.toSet());
    }

    /** The filters that decide whether a row of the generator matches. The condition of a required one is a filter like any other. */
    public List<Clause.Filter> inside(Clause.Generator generator) {
        Set<Variable> local = localTo(generator);
        return all(Clause.Filter.class)
                .filter(filter -> !Collections.disjoint(filter.reads(), local)
                        || (filter.isConditionOf(generator) && generator.role() != Clause.Role.REQUIRED))
                .toList();
    }

    /** Whether the clause is a condition of the outer join that binds the variable, and so runs only where it has a value. */
    private boolean seesOnlyMatches(Clause clause, Variable variable) {
        return clause instanceof Clause.Filter filter
                && positive()
                        .filter(filter::isConditionOf)
                        .anyMatch(owner -> definers(variable).stream()
                                .anyMatch(definer ->
                                        definer.equals(owner) || (isInFullJoin(definer) && isInFullJoin(owner))));
    }

    /** Refuses variables that are used where they would have no value, or a misleading one. */
    public void check(Mistakes mistakes) {
        for (Variable variable : variables()) {
            mistakes.attempt(binders(variable).get(0).origin().span(), () -> check(variable));
        }
        for (Clause filter : all(Clause.Filter.class).toList()) {
            mistakes.attempt(filter.origin().span(), () -> {
                if (filter.reads().stream()
                                .filter(variable -> role(variable).isTest())
                                .map(this::binders)
                                .distinct()
                                .count()
                        > 1) {
                    throw new Mistake(Message.FILTER_IN_TWO_NEGATIONS);
                }
            });
        }
    }

    private void check(Variable variable) {
        if (role(variable).isTest()) {
            Clause test = binders(variable).get(0);
            Optional<Clause> outside = clauses.stream()
                    .filter(clause -> clause.reads().contains(variable))
                    .filter(clause -> !(clause instanceof Clause.Filter filter
                            && (filter.owner() == null || filter.isConditionOf(test))))
                    .findFirst()
                    .or(() -> binders(variable).stream().skip(1).findFirst());
            if (outside.isPresent() || result.contains(variable)) {
                throw new Mistake(
                        outside.map(clause -> clause.origin().span()).orElse(null),
                        Message.ONLY_NEGATED,
                        role(test) == Clause.Role.NEGATED ? "a negation" : "an exists",
                        variable);
            }
        } else if (variable.isRequired()
                && mayBeUnmatched(variable)
                && (result.contains(variable)
                        || clauses.stream()
                                .anyMatch(clause ->
                                        clause.reads().contains(variable) && !seesOnlyMatches(clause, variable)))) {
            throw new Mistake(
                    Message.REQUIRED_OF_OPTIONAL,
                    variable,
                    (binders(variable).size() > 1 ? "!" : "!!") + variable.name());
        }
    }
}
