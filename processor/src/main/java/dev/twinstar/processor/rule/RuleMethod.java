package dev.twinstar.processor.rule;

import dev.twinstar.processor.graph.RuleInputs;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.rule.plan.PlannedRule;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that the method of a rule evaluates.
 *
 * @param branches its {@code @Rule}s, and then those of the rules that it recurs with
 * @param inputs what plans must know to share the sources of them all
 * @param recursion null unless it is among its own sources
 */
public record RuleMethod(
        List<Branch> branches, RuleInputs inputs, @Nullable Recursion recursion) {
    /**
     * One {@code @Rule}.
     *
     * @param plans one for each of its recursive generators, which drives it; or else the model's own
     */
    record Branch(RuleModel model, List<PlannedRule> plans, boolean recursive) {
        static Branch of(RuleModel model) {
            return new Branch(model, List.of(model.planned()), false);
        }
    }

    /** The limits at which a recursion fails. */
    record Recursion(int rounds, int rows) {}

    public Method method() {
        return inputs.method();
    }

    /** Whether its Java is sent to other JVMs. */
    public boolean isRemote() {
        return branches.get(0).model().isRemote();
    }

    /** The words in its Java, which no generated name may hide. */
    public Stream<String> expressionWords() {
        return branches.stream().flatMap(branch -> branch.model().expressionWords());
    }
}
