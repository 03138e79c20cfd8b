package dev.twinstar.processor.graph;

import com.palantir.javapoet.CodeBlock;
import java.util.Map;
import java.util.function.Function;

/**
 * The code by which a rule calls the methods that it reads.
 *
 * @param declarations the statements that come first
 * @param values for each of those methods, by name, the expression that gives its result
 * @param call writes one of the {@link RuleInputs#calls}
 */
public record InputCode(CodeBlock declarations, Map<String, CodeBlock> values, Function<Invocation, CodeBlock> call) {
    public static final InputCode NONE = new InputCode(CodeBlock.of(""), Map.of(), call -> {
        throw new IllegalStateException("The rule does not call " + call.name());
    });
}
