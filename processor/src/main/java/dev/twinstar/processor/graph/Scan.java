package dev.twinstar.processor.graph;

import java.util.Map;
import java.util.Set;

/**
 * A generator of a rule that reads a method's rows.
 *
 * @param variables the variable that each component is bound to; a plain value counts as the component {@code result}
 * @param chunks for each parameter that takes the values of many rows at once, their variable
 * @param constants for each parameter that takes Java without variables, the rule's parameters that it names
 */
public record Scan(
        Invocation call,
        Map<String, String> variables,
        Map<String, String> chunks,
        Map<String, Set<String>> constants) {}
