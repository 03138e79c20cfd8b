/** Runs calls over JDBC: takes a connection, renders and binds the statement, reads the result, and cleans up. */
@NullMarked
package dev.twinstar.runtime.internal.jdbc;

import org.jspecify.annotations.NullMarked;
