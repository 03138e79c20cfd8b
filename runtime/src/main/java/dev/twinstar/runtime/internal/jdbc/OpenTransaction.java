package dev.twinstar.runtime.internal.jdbc;

import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.internal.failure.Unchecked;
import dev.twinstar.runtime.internal.value.ValueException;
import dev.twinstar.runtime.internal.database.Vendor;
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
    private final boolean inCharge;
    private final Attempt whole = new Attempt(null);
    private Attempt attempt = whole;
    private boolean readOnly;
    private @Nullable Throwable doom;

    /** The framework, if it takes part. It may then suspend the transaction, or roll back savepoints of its own. */
    private @Nullable Framework partner;

    OpenTransaction(Lease lease, OpenStreams streams) {
        this.connection = lease.connection;
        this.vendor = lease.vendor;
        this.inCharge = lease.inCharge;
        this.partner = lease.owner;
        this.streams = streams;
    }

    void shareWith(Framework framework) {
        partner = framework;
    }

    boolean isSuspended() {
        return partner != null && partner.hasSuspended(connection);
    }

    Connection aliveConnection() {
        if (doom != null && isRevived()) {
            doom = null;
        }
        Throwable cause = doom;
        if (cause != null) {
            throw new ValueException(Failures.doomedBy(cause), cause);
        }
        return connection;
    }

    private boolean isRevived() {
        if (partner == null || !vendor.savepointRevives()) {
            return false;
        }
        try {
            vendor.checkTransaction(connection);
            return true;
        } catch (SQLException stillEnded) {
            return false;
        }
    }

    /** With a partner, the action must outlive its savepoints as well as ours. */
    void afterCommit(Runnable action) {
        Attempt present = attempt;
        Runnable onceSaved = () -> {
            if (present.isRolledBack()) {
                return;
            }
            if (inCharge) {
                whole.afterCommit(action);
            } else {
                action.run();
            }
        };
        if (partner == null || !partner.provider().afterCommit(onceSaved)) {
            present.afterCommit(action);
        }
    }

    /** That of the innermost savepoint. */
    Attempt attempt() {
        return attempt;
    }

    boolean isReadOnly() {
        return readOnly;
    }

    boolean isDoomed() {
        return doom != null;
    }

    void doom(Throwable cause) {
        doom = cause;
    }

    /** For when this ends, and the owner's transaction goes on. */
    void passOnDoom(Framework owner) {
        if (doom != null) {
            owner.doom(vendor, doom);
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
