package dev.twinstar.runtime.internal.value;

import org.jspecify.annotations.Nullable;

/** A value in the form in which it is bound. */
public record Stored(Kind kind, @Nullable Object value) {}
