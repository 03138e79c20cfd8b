/** Between a program's values and the few kinds that databases store. Nothing here knows a driver. */
@NullMarked
package dev.twinstar.runtime.internal.value;

import org.jspecify.annotations.NullMarked;
