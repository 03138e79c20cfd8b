/** What statements and rules share in handling their rows. */
@NullMarked
package dev.twinstar.runtime.internal.result;

import org.jspecify.annotations.NullMarked;
