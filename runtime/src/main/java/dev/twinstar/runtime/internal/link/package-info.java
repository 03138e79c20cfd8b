/** What the processor and a narrowed call must compute alike. */
@NullMarked
package dev.twinstar.runtime.internal.link;

import org.jspecify.annotations.NullMarked;
