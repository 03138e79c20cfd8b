/** What a program calls. Start at {@link dev.twinstar.runtime.Database}. */
@NullMarked
package dev.twinstar.runtime;

import org.jspecify.annotations.NullMarked;
