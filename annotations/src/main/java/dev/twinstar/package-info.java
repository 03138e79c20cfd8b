/** The annotations that Twinstar's processor reads. Start at {@link dev.twinstar.Queries}. */
@NullMarked
package dev.twinstar;

import org.jspecify.annotations.NullMarked;
