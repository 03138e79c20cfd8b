/**
 * Checks statements against a schema. {@code Schemas} finds the files, {@code ddl} reads them into the model in
 * {@code table}, and {@code resolve} looks a statement's names up in that. Whatever is in doubt is left unchecked.
 */
@NullMarked
package dev.twinstar.processor.schema;

import org.jspecify.annotations.NullMarked;
