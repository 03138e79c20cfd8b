/** The model of a schema: its tables, views and columns, and what is not known of them. */
@NullMarked
package dev.twinstar.processor.schema.table;

import org.jspecify.annotations.NullMarked;
