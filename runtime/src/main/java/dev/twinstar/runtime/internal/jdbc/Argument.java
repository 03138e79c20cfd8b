package dev.twinstar.runtime.internal.jdbc;

import dev.twinstar.runtime.internal.text.Usage;
import dev.twinstar.runtime.internal.value.Stored;

/** A value waiting to be bound. */
record Argument(String name, Stored stored, Usage usage) {}
