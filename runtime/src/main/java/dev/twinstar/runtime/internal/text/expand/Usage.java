package dev.twinstar.runtime.internal.text.expand;

/** What a statement does with a value, where that changes how it is bound. */
public enum Usage {
    VALUE,
    /** Beside {@code +} or {@code -}, or before AT TIME ZONE, where no column tells the database its type. */
    OPERAND,
    /** Only asked whether it IS NULL. */
    NULL_TEST,
    /** The whole of an IN list. */
    LIST,
    /** An id or a version that {@code ** = :**} compares, in a query or under a NOT. It cannot be null. */
    REQUIRED,
    /** The same, where it picks the row that a write expects to find. */
    KEY,
    /** A key that is the version, in a statement that adds one to it. */
    RAISED_VERSION,
    /** A version that is inserted, for which null means zero. */
    FIRST_VERSION
}
