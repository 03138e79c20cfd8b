/** Checks that the classes which a narrowed call relies on are still those that the processor saw. */
@NullMarked
package dev.twinstar.runtime.internal.link;

import org.jspecify.annotations.NullMarked;
