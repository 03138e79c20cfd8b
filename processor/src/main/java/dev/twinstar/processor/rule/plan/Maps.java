package dev.twinstar.processor.rule.plan;

import dev.twinstar.processor.rule.resolve.Clause;
import dev.twinstar.processor.rule.resolve.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The maps that could run once some variables are bound, each after those that it reads. */
final class Maps {
    /** The variables that were given, and those that the maps would bind. */
    final Set<Variable> bound;

    private final List<Clause> reached = new ArrayList<>();

    /** Leaves out the maps that read a variable which is {@code barred}. */
    Maps(List<Clause> clauses, Set<Variable> given, Set<Variable> barred) {
        bound = new HashSet<>(given);
        for (int known = -1; known < reached.size(); ) {
            known = reached.size();
            for (Clause clause : clauses) {
                if (clause instanceof Clause.Mapping
                        && bound.containsAll(clause.reads())
                        && Collections.disjoint(barred, clause.reads())
                        && !reached.contains(clause)) {
                    reached.add(clause);
                    bound.addAll(clause.binds());
                }
            }
        }
    }

    /** Those that bind one of the {@code targets}, or a variable on the way to one that is not {@code known} yet. */
    Set<Clause> leadingTo(Set<Variable> targets, Set<Variable> known) {
        Set<Variable> wanted = new HashSet<>(targets);
        Set<Clause> maps = new HashSet<>();
        for (int i = reached.size() - 1; i >= 0; i--) {
            wanted.removeAll(known);
            if (!Collections.disjoint(reached.get(i).binds(), wanted)) {
                maps.add(reached.get(i));
                wanted.addAll(reached.get(i).reads());
            }
        }
        return maps;
    }
}
