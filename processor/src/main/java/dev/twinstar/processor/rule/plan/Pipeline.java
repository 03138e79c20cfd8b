package dev.twinstar.processor.rule.plan;

import dev.twinstar.processor.rule.resolve.Clause;
import dev.twinstar.processor.rule.resolve.FlatRule;
import dev.twinstar.processor.rule.resolve.Variable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Operations, as far as they are planned, and the variables that they bind. */
final class Pipeline {
    final List<Operation> operations = new ArrayList<>();
    final Set<Variable> bound = new LinkedHashSet<>();

    /** Adds a scan, filter or map. */
    void add(Clause clause) {
        parseFor(clause);
        if (clause instanceof Clause.Generator generator) {
            operations.add(new Operation.Scan(generator));
            // A source's rows are kept under the arguments for which it gave them.
            bound.addAll(generator.reads());
        } else {
            operations.add(
                    clause instanceof Clause.Filter filter
                            ? new Operation.Test(filter)
                            : new Operation.Compute((Clause.Mapping) clause));
        }
        bound.addAll(clause.binds());
    }

    /** A number is read no sooner than it must be, so that the filters before it guard it. */
    void parseFor(Clause clause) {
        clause.uses()
                .filter(use -> use.variable().number() && use.certain() && bound.add(use.variable()))
                .forEach(use -> operations.add(new Operation.Parse(use.variable(), clause.origin())));
    }

    /** Ends the plan with the rule's top, order and limit, if it has any. */
    void arrange(FlatRule rule) {
        Operation.Arrange arrange = new Operation.Arrange(
                rule.all(Clause.Top.class).findFirst().orElse(null),
                rule.all(Clause.Order.class).findFirst().orElse(null),
                rule.all(Clause.Limit.class).findFirst().orElse(null));
        if (!arrange.clauses().isEmpty()) {
            arrange.clauses().forEach(this::parseFor);
            operations.add(arrange);
        }
    }

    boolean bindsAny(Collection<Variable> variables) {
        return !Collections.disjoint(bound, variables);
    }
}
