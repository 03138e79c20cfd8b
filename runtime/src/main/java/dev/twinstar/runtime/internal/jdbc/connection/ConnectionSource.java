package dev.twinstar.runtime.internal.jdbc.connection;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Where connections come from, and who ends a transaction that is open on one. The defaults suit a pool. */
public interface ConnectionSource {
    ConnectionSource NONE = () -> {
        throw new SQLException(
                "this object was made without a Database, or has been sent to an executor. Pass one to its constructor");
    };

    Connection acquire() throws SQLException;

    default void release(Connection connection) throws SQLException {
        connection.close();
    }

    /** Whether the connection's owner will end a transaction that is open. A pool would only roll it back. */
    default boolean ownerCommits(Connection connection) throws SQLException {
        return false;
    }

    /** Keeps a connection that could not be rolled back or reset from being used again. */
    default void discard(Connection connection, Exception cause) throws SQLException {
        connection.abort(Runnable::run);
        try {
            connection.createStatement().close();
        } catch (SQLException expected) {
            // A pool evicts a connection only when it has seen one of its calls fail.
        }
    }

    /** Lets other threads use a shared connection between the rows of a stream. */
    default void pause() {}

    default void resume() {}

    /** Threads take turns, since not every driver lets them share a connection. */
    final class Single implements ConnectionSource {
        private final Connection connection;
        private final ReentrantLock turn = new ReentrantLock();
        private @Nullable Exception spoilt;

        public Single(Connection connection) {
            this.connection = connection;
        }

        @Override
        public Connection acquire() throws SQLException {
            resume();
            Exception cause = spoilt;
            if (cause != null) {
                pause();
                throw new SQLException("The connection could not be rolled back or reset earlier. Close it", cause);
            }
            return connection;
        }

        @Override
        public void release(Connection released) {
            pause();
        }

        @Override
        public boolean ownerCommits(Connection used) throws SQLException {
            return !used.getAutoCommit();
        }

        /** The user owns the connection, so it cannot be closed. With its autocommit left off later writes would never be saved. */
        @Override
        public void discard(Connection used, Exception cause) {
            spoilt = cause;
        }

        @Override
        public void pause() {
            turn.unlock();
        }

        @Override
        public void resume() {
            turn.lock();
        }
    }
}
