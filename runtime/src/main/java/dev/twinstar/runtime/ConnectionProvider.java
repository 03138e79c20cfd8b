package dev.twinstar.runtime;

import java.sql.Connection;
import java.sql.SQLException;

/** Lets a framework own connections and transactions. It is shared by all threads. */
public interface ConnectionProvider {
    /** The connection for one call, stream or transaction of the current thread. */
    Connection acquire() throws SQLException;

    /** Takes back what {@link #acquire} gave, once for each time that it did. */
    void release(Connection connection) throws SQLException;

    /**
     * Whether the framework has a transaction open on the connection. If so, Twinstar never commits it, and its own
     * transactions and batches take savepoints. If not, it commits each call. It is false while the framework has
     * suspended the transaction, and Twinstar's savepoints in it are then set aside too.
     */
    default boolean isInTransaction(Connection connection) throws SQLException {
        return !connection.getAutoCommit();
    }

    /**
     * Has an action run once the framework's transaction on this thread has committed, and never if it is rolled back.
     * That is when {@code @When(success)} handlers are due.
     *
     * @return false if the framework cannot, and then the handlers run at once
     */
    default boolean afterCommit(Runnable action) {
        return false;
    }

    /**
     * Has a check run just before the framework commits its transaction on this thread. If the check throws a
     * {@link DatabaseException}, a failure that someone caught has ended the transaction, and the framework must roll
     * back and say so. Checks that are equal need run only once.
     */
    default void beforeCommit(Runnable check) {}

    /**
     * Lets the framework's code join a transaction that Twinstar has begun on the connection. The framework runs
     * {@code body}, and then {@code commit} unless that threw; meanwhile it treats the transaction as one of its own.
     * What either throws, checked or not, must come out as it is, and Twinstar then rolls back.
     *
     * @return false if the framework cannot, and has run neither
     */
    default boolean share(Connection connection, Runnable body, Runnable commit) {
        return false;
    }

    /** How long the framework's transaction on this thread may still take, which limits a statement; zero for ever. */
    default int secondsLeft() {
        return 0;
    }
}
