/** Assembles a {@code Database} from the packages below this one. */
@NullMarked
package dev.twinstar.runtime.internal.jdbc;

import org.jspecify.annotations.NullMarked;
