package dev.twinstar.processor.graph;

import com.palantir.javapoet.CodeBlock;
import java.util.Map;

/**
 * The code by which a rule calls the methods that it reads.
 *
 * @param declarations the statements that come first
 * @param values for each of those methods, by name, the expression that gives its result
 */
public record InputCode(CodeBlock declarations, Map<String, CodeBlock> values) {
    public static final InputCode NONE = new InputCode(CodeBlock.of(""), Map.of());
}
