package dev.twinstar.processor.graph;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A step, a handler or an argument as it is written, before any name in it is looked up. */
public sealed interface CallText {
    /** A name on its own. */
    record Name(String name) implements CallText {}

    /** A name with arguments in parentheses. */
    record Call(String name, List<Argument> arguments) implements CallText {}

    /** The value is a {@code String}, a {@code BigDecimal}, a {@code Boolean} or null. */
    record Literal(@Nullable Object value) implements CallText {}

    /** {@code parameter} is null for an argument that is given by position. */
    record Argument(@Nullable String parameter, boolean each, CallText value) {}
}
