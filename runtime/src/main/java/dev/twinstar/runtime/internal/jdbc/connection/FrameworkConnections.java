package dev.twinstar.runtime.internal.jdbc.connection;

import dev.twinstar.runtime.ConnectionProvider;
import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.internal.database.Vendor;
import java.sql.Connection;
import java.sql.SQLException;

/** The connections of a framework, such as Spring, that runs transactions of its own. */
public record FrameworkConnections(ConnectionProvider provider) implements ConnectionSource {
    private static final String CHECK = "ConnectionProvider.beforeCommit";

    /** The probes of one transaction are equal, so the framework runs only one however many statements register it. */
    private record Probe(Connection connection, Vendor vendor) implements Runnable {
        @Override
        public void run() {
            try {
                vendor.checkTransaction(connection);
            } catch (SQLException e) {
                // PostgreSQL's driver gives the failure that ended the transaction as the cause.
                throw new DatabaseException(Failures.doomedBy(e.getCause() == null ? e : e.getCause()), CHECK, "", e);
            }
        }
    }

    @Override
    public Connection acquire() throws SQLException {
        return provider.acquire();
    }

    @Override
    public void release(Connection connection) throws SQLException {
        provider.release(connection);
    }

    @Override
    public boolean ownerCommits(Connection connection) throws SQLException {
        return provider.isInTransaction(connection);
    }

    /** After a failed statement from any code, some databases answer a commit by silently rolling back. */
    void checkBeforeCommit(Connection connection, Vendor vendor) {
        provider.beforeCommit(new Probe(connection, vendor));
    }

    /** Keeps the framework from committing. Where one of its savepoints may yet mend things, the probe decides. */
    void doom(Vendor vendor, Throwable cause) {
        if (!vendor.savepointRevives()) {
            provider.beforeCommit(() -> {
                throw new DatabaseException(Failures.doomedBy(cause), CHECK, "", cause);
            });
        }
    }

    boolean hasSuspended(Connection connection) {
        try {
            return !provider.isInTransaction(connection);
        } catch (SQLException lost) {
            // The next statement must fail on this connection, and not be saved on another.
            return false;
        }
    }
}
