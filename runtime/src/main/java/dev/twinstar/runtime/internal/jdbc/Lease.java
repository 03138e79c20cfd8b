package dev.twinstar.runtime.internal.jdbc;

import java.sql.Connection;
import java.sql.SQLException;

/** A connection held for one call. Closing it without {@link #succeed} undoes whatever is ours to undo. */
final class Lease implements AutoCloseable {
    private final ConnectionSource source;
    private final Connection connection;
    private boolean uncommitted;

    Lease(ConnectionSource source) throws SQLException {
        this.source = source;
        this.connection = source.acquire();
    }

    Connection begin() throws SQLException {
        uncommitted = !source.ownerCommits() && !connection.getAutoCommit();
        return connection;
    }

    void succeed() throws SQLException {
        if (uncommitted) {
            connection.commit();
            uncommitted = false;
        }
    }

    @Override
    public void close() throws SQLException {
        try {
            if (uncommitted) {
                connection.rollback();
            }
        } finally {
            source.release(connection);
        }
    }
}
