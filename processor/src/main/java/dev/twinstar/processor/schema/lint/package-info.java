/** Finds the mistakes that a statement's words show, without parsing it. */
@NullMarked
package dev.twinstar.processor.schema.lint;

import org.jspecify.annotations.NullMarked;
