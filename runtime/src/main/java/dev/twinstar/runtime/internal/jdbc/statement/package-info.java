/** Renders, prepares, binds and executes statements, and hands their results to readers. */
@NullMarked
package dev.twinstar.runtime.internal.jdbc.statement;

import org.jspecify.annotations.NullMarked;
