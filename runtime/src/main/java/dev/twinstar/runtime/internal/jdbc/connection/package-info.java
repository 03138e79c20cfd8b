/** Takes and returns connections, runs transactions on them, and translates the driver's exceptions. */
@NullMarked
package dev.twinstar.runtime.internal.jdbc.connection;

import org.jspecify.annotations.NullMarked;
