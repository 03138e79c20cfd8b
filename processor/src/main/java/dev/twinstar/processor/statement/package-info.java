/** Methods that run one SQL statement: their reader, model and writer. */
@NullMarked
package dev.twinstar.processor.statement;

import org.jspecify.annotations.NullMarked;
