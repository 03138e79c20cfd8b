/** Reads a JDBC result set for the mappers. */
@NullMarked
package dev.twinstar.runtime.internal.jdbc.rows;

import org.jspecify.annotations.NullMarked;
