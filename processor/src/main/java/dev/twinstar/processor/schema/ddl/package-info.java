/**
 * Applies scripts to a schema. DDL is read from tokens, since only a few words of each statement matter and the rest
 * varies by vendor. The query of a view is resolved as any other is.
 */
@NullMarked
package dev.twinstar.processor.schema.ddl;

import org.jspecify.annotations.NullMarked;
