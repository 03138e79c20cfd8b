package dev.twinstar.processor.rule;

import dev.twinstar.processor.model.Method;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Which rules of an interface need which others, as sources, as traps, or as the inputs of either. */
final class RuleGraph {
    private final Map<Method, Union> unions;
    private final Map<Method, Map<Method, Method>> reached = new HashMap<>();

    RuleGraph(Map<Method, Union> unions) {
        this.unions = unions;
    }

    /** The rules that it needs and that need it, itself among them, as they are declared. None if it does not recur. */
    List<Union> cycleOf(Union union) {
        Method rule = union.method();
        return !needs(rule, rule)
                ? List.of()
                : unions.values().stream()
                        .filter(other -> needs(rule, other.method()) && needs(other.method(), rule))
                        .toList();
    }

    /** The shortest way from a rule through one of its sources back to itself, as in "a reads b reads a". */
    String describe(Method rule, Method source) {
        List<String> names = new ArrayList<>(List.of(rule.name()));
        for (Method step = rule; !step.equals(source); ) {
            step = Objects.requireNonNull(reachedFrom(source).get(step));
            names.add(0, step.name());
        }
        return rule.name() + " reads " + String.join(" reads ", names);
    }

    private boolean needs(Method rule, Method other) {
        return reachedFrom(rule).containsKey(other);
    }

    /** Each rule that it needs, with the one before it on the shortest way there. */
    private Map<Method, Method> reachedFrom(Method start) {
        return reached.computeIfAbsent(start, key -> {
            Map<Method, Method> before = new HashMap<>();
            Deque<Method> pending = new ArrayDeque<>(List.of(start));
            while (!pending.isEmpty()) {
                Method rule = pending.remove();
                Objects.requireNonNull(unions.get(rule))
                        .models()
                        .flatMap(RuleModel::calls)
                        .forEach(input -> {
                            if (unions.containsKey(input.method())
                                    && before.putIfAbsent(input.method(), rule) == null) {
                                pending.add(input.method());
                            }
                        });
            }
            return before;
        });
    }
}
