package dev.twinstar.runtime.internal.jdbc;

import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.internal.failure.Unchecked;
import dev.twinstar.runtime.internal.value.ValueException;
import dev.twinstar.runtime.internal.vendor.Vendor;
import dev.twinstar.runtime.spi.TransactionOptions;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import org.jspecify.annotations.Nullable;

/** A transaction that is bound to a thread, and whether anything in it can still be saved. */
final class OpenTransaction {
    private final Connection connection;
    private final Vendor vendor;
    private final OpenStreams streams;
    private Attempt attempt = new Attempt(null);
    private boolean readOnly;
    private @Nullable Throwable doom;

    OpenTransaction(Lease lease, OpenStreams streams) {
        this.connection = lease.connection;
        this.vendor = lease.vendor;
        this.streams = streams;
    }

    Connection aliveConnection() {
        Throwable cause = doom;
        if (cause != null) {
            throw new ValueException(
                    "the transaction is doomed, and nothing in it will be saved. The failure that ended it was caught: "
                            + String.valueOf(cause).lines().findFirst().orElse(""),
                    cause);
        }
        return connection;
    }

    /** That of the innermost savepoint. */
    Attempt attempt() {
        return attempt;
    }

    boolean isReadOnly() {
        return readOnly;
    }

    /** Takes note of a driver's exception, which users see as {@code reported}. */
    void failed(SQLException failure, Throwable reported) {
        if (doom == null && endsTransaction(failure, reported)) {
            doom = reported;
        }
    }

    /** Looks for a failure that happened out of sight. */
    void check() {
        try {
            vendor.checkTransaction(connection);
        } catch (SQLException e) {
            doom = doom == null ? e : doom;
        }
    }

    private boolean endsTransaction(SQLException failure, Throwable reported) {
        try {
            return vendor.endsTransaction(failure, connection);
        } catch (SQLException e) {
            reported.addSuppressed(e);
            return true;
        }
    }

    /** Runs the body. The streams that it leaves open end with it, since their cursors would not outlive it. */
    @SuppressWarnings("try") // the resource is there to be closed
    <T extends @Nullable Object> T run(TransactionOptions options, Database.Work<T, ?> body) {
        boolean wasReadOnly = readOnly;
        readOnly |= options.readOnly();
        T result;
        try (OpenStreams.Mark mark = streams.mark(connection)) {
            result = body.run();
        } catch (Throwable failure) {
            throw Unchecked.rethrow(failure);
        } finally {
            readOnly = wasReadOnly;
        }
        return result;
    }

    /** Runs the body so that its failure undoes its own work alone, or else dooms the whole. */
    <T extends @Nullable Object> T nest(Activity activity, TransactionOptions options, Database.Work<T, ?> body) {
        activity.perform(() -> vendor.requireIsolation(connection, options.isolation()));
        Savepoint savepoint = vendor.hasSavepoints() ? activity.attempt(connection::setSavepoint) : null;
        Attempt around = attempt;
        attempt = new Attempt(around);
        try {
            T result = run(options, body);
            activity.perform(() -> {
                aliveConnection();
                if (savepoint != null) {
                    connection.releaseSavepoint(savepoint);
                }
            });
            attempt.waiting().forEach(around::afterCommit);
            return result;
        } catch (Throwable failure) {
            attempt.rolledBack();
            undo(savepoint, failure);
            throw failure;
        } finally {
            attempt = around;
        }
    }

    private void undo(@Nullable Savepoint savepoint, Throwable failure) {
        Throwable earlier = doom;
        doom = earlier == null ? failure : earlier;
        Failures.suppressing(failure, () -> {
            if (savepoint == null) {
                vendor.spoilTransaction(connection);
                return;
            }
            connection.rollback(savepoint);
            doom = vendor.savepointRevives() ? null : earlier;
            connection.releaseSavepoint(savepoint);
        });
    }
}
