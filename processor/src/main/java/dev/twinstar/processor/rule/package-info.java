/**
 * Compiles {@code @Rule}. {@code RuleReader} takes a rule through {@code parse}, {@code resolve}, {@code plan} and
 * {@code check}, and has {@code spark} lay out one that runs there. {@code RuleWriter} then hands a rule that is free of
 * mistakes to {@code loops} or {@code spark}, which share {@code code}. {@code RuleMethods} gathers the rules of a
 * method into their union, and has {@code RecursionReader} check and plan those that read themselves.
 */
@NullMarked
package dev.twinstar.processor.rule;

import org.jspecify.annotations.NullMarked;
