package dev.twinstar.runtime.internal.text;

/** A piece of a finished statement. All but text wait for the database, or the arguments, to be known. */
public sealed interface Part {
    /** SQL as it is sent, with {@code ?} for each value. */
    record Text(String sql) implements Part {}

    /** A name that some databases need quoted. */
    record Name(Identifier identifier) implements Part {}

    /** {@code IN (...)} or {@code NOT IN (...)} over the next list that is bound. */
    record In(boolean negated) implements Part {}
}
