/** Writes a planned rule as loops and hash tables. */
@NullMarked
package dev.twinstar.processor.rule.loops;

import org.jspecify.annotations.NullMarked;
