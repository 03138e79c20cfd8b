package dev.twinstar.runtime.internal.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.locks.ReentrantLock;
import javax.sql.DataSource;

/** Where connections come from, and who ends a transaction that is open on one. */
interface ConnectionSource {
    Connection acquire() throws SQLException;

    void release(Connection connection) throws SQLException;

    /** Whether autocommit being off means that someone else will commit. */
    boolean ownerCommits();

    /** A pool that has autocommit off would roll back whatever is not committed here. */
    record Pooled(DataSource dataSource) implements ConnectionSource {
        @Override
        public Connection acquire() throws SQLException {
            return dataSource.getConnection();
        }

        @Override
        public void release(Connection connection) throws SQLException {
            connection.close();
        }

        @Override
        public boolean ownerCommits() {
            return false;
        }
    }

    /** Threads take turns, since not every driver lets them share a connection. */
    final class Single implements ConnectionSource {
        private final Connection connection;
        private final ReentrantLock turn = new ReentrantLock();

        Single(Connection connection) {
            this.connection = connection;
        }

        @Override
        public Connection acquire() {
            turn.lock();
            return connection;
        }

        @Override
        public void release(Connection released) {
            turn.unlock();
        }

        @Override
        public boolean ownerCommits() {
            return true;
        }
    }
}
