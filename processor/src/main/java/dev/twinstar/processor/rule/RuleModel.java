package dev.twinstar.processor.rule;

import dev.twinstar.processor.emit.Names;
import dev.twinstar.processor.graph.Invocation;
import dev.twinstar.processor.graph.RuleInputs;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.rule.plan.PlannedRule;
import dev.twinstar.processor.rule.spark.SparkPlan;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One {@code @Rule} that has been checked and planned.
 *
 * @param inputs what plans must know to share its sources
 * @param mentioned the parameters that its Java names
 * @param words every name that its Java uses or declares
 * @param spark null unless it runs on Spark
 */
public record RuleModel(
        PlannedRule planned,
        RuleInputs inputs,
        List<String> mentioned,
        Names words,
        @Nullable SparkPlan spark) {
    public Method method() {
        return planned.method();
    }

    /** Its inputs, its sources with arguments and its trap. */
    Stream<Invocation> calls() {
        return Stream.concat(inputs.inputs().values().stream(), inputs.calls().stream());
    }

    /** Whether its Java is sent to other JVMs. */
    public boolean isRemote() {
        return spark != null;
    }

    /** The words in its Java, which no generated name may hide. */
    public Stream<String> expressionWords() {
        return words.taken().stream();
    }
}
