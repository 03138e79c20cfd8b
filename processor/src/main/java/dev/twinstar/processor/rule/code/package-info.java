/** Writes the Java that handles one row, which is the same in a loop and on Spark. */
@NullMarked
package dev.twinstar.processor.rule.code;

import org.jspecify.annotations.NullMarked;
