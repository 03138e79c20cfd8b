package dev.twinstar.runtime.internal.text.expand;

/** What a record's column is to the marker that writes it. */
public enum Purpose {
    PLAIN,
    ID,
    VERSION,
    /** A {@code Change} that gives a value. At compile time every one does, so that the fullest statement is checked. */
    CHANGE,
    /** A {@code Change} that keeps its column in this call. */
    KEPT
}
