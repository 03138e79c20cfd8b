/** Resolves the names in predicates, and gives variables their types where the processor can see them. */
@NullMarked
package dev.twinstar.processor.rule.resolve;

import org.jspecify.annotations.NullMarked;
