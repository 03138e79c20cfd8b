/**
 * SQL as text, shared by the processor and the runtime so that the two cannot disagree. {@code Lexer} cuts it into
 * tokens, {@code Template} finds the slots that need filling, and {@code Expander} fills them from a {@code Scope},
 * which leaves the parts that are sent. {@code DialectTraits} has the differences between dialects.
 */
@NullMarked
package dev.twinstar.runtime.internal.text;

import org.jspecify.annotations.NullMarked;
