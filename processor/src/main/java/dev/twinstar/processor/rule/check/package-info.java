/** Finds mismatched types in a rule, and code that its author is unlikely to mean. */
@NullMarked
package dev.twinstar.processor.rule.check;

import org.jspecify.annotations.NullMarked;
