package dev.twinstar.processor.rule.plan;

import dev.twinstar.processor.rule.resolve.Clause;
import dev.twinstar.processor.rule.resolve.Variable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the variables that must be bound before some operations can run. */
public final class Liveness {
    private Liveness() {}

    public static Set<Variable> of(List<Operation> operations) {
        Set<Variable> all = new HashSet<>();
        for (Operation operation : operations) {
            if (operation instanceof Operation.Test test) {
                all.addAll(of(test.filter()));
            } else if (operation instanceof Operation.Compute compute) {
                all.addAll(of(compute.mapping()));
            } else if (operation instanceof Operation.Arrange arrange) {
                arrange.clauses().forEach(clause -> all.addAll(of(clause)));
            } else if (operation instanceof Operation.Parse parse) {
                all.add(parse.number().plain());
            } else if (operation instanceof Operation.Join join) {
                all.addAll(join.keys());
                all.addAll(of(join.conditions()));
            }
        }
        return all;
    }

    /** A variable that the clause binds counts, since it must equal an earlier value. A number that is read on demand needs its text. */
    public static Set<Variable> of(Clause clause) {
        Set<Variable> all = new HashSet<>(clause.binds());
        clause.uses().forEach(use -> all.add(use.variable()));
        clause.uses()
                .filter(use -> !use.certain())
                .forEach(use -> all.add(use.variable().plain()));
        return all;
    }
}
