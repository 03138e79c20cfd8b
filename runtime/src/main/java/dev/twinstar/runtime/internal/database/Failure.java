package dev.twinstar.runtime.internal.database;

/** What a driver's exception means. */
public enum Failure {
    DUPLICATE_KEY,
    CONSTRAINT,
    TIMEOUT,
    /** A deadlock or serialization failure. */
    CONFLICT,
    OTHER
}
