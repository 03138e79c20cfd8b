package dev.twinstar.runtime.internal.jdbc;

import dev.twinstar.runtime.ConnectionProvider;
import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.internal.database.Vendor;
import java.sql.Connection;
import java.sql.SQLException;

/** What a framework that runs transactions is asked and told of them. */
record Framework(ConnectionProvider provider) {
    private static final String CHECK = "ConnectionProvider.beforeCommit";

    /** Those of one transaction are equal, so it costs one round trip however many statements ask for it. */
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

    /** After a failed statement of anyone's, some databases answer a commit by rolling back without a word. */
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

    /** The shorter of a timeout and what is left of the transaction; in both, zero means none. */
    int timeLimit(int seconds) {
        int left = Math.min(provider.secondsLeft(), DatabaseBuilder.LONGEST_SECONDS);
        return left > 0 && (seconds == 0 || left < seconds) ? left : seconds;
    }
}
