package dev.twinstar;

/** The standard isolation levels, weakest first, for {@link Transaction#isolation}. */
public enum Isolation {
    /** Whatever the connection has. */
    DEFAULT,
    /** A read may see what other transactions have not committed. */
    READ_UNCOMMITTED,
    /** A read sees only what is committed, but a second read may see more. */
    READ_COMMITTED,
    /** A row that is read twice is the same both times. */
    REPEATABLE_READ,
    /** Transactions have the outcome of running one after another. One may lose, so consider {@link Transaction#retries}. */
    SERIALIZABLE
}
