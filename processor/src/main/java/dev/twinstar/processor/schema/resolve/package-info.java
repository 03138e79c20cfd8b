/**
 * Resolves the names of a statement against a schema. The statement is given to JSqlParser, as a copy from which the
 * vendor syntax that names nothing has been removed.
 */
@NullMarked
package dev.twinstar.processor.schema.resolve;

import org.jspecify.annotations.NullMarked;
