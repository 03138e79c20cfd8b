package dev.twinstar;

/** The standard isolation levels, weakest first. */
public enum Isolation {
    /** Whatever the connection has. */
    DEFAULT,
    READ_UNCOMMITTED,
    READ_COMMITTED,
    REPEATABLE_READ,
    SERIALIZABLE
}
