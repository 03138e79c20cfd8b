/** Statements that are finished at run time. Nothing here knows JDBC. */
@NullMarked
package dev.twinstar.runtime.internal.deferred;

import org.jspecify.annotations.NullMarked;
