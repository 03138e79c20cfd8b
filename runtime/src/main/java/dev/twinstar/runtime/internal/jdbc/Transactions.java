package dev.twinstar.runtime.internal.jdbc;

import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.TransactionConflictException;
import dev.twinstar.runtime.internal.database.Failure;
import dev.twinstar.runtime.spi.TransactionOptions;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Starts a database's transactions, binds them to their threads, and runs them again after a conflict. */
final class Transactions {
    private static final int LONGEST_PAUSE_MILLIS = 250;

    private final JdbcDatabase database;
    private final AtomicBoolean warned = new AtomicBoolean();

    @SuppressWarnings("ThreadLocalUsage") // each database has transactions of its own
    private final ThreadLocal<@Nullable OpenTransaction> bound = new ThreadLocal<>();

    Transactions(JdbcDatabase database) {
        this.database = database;
    }

    @Nullable
    OpenTransaction current() {
        OpenTransaction transaction = bound.get();
        return transaction == null || transaction.isSuspended() ? null : transaction;
    }

    /** What the body throws comes out as it is, even if checked. */
    <T extends @Nullable Object> T run(TransactionOptions options, Database.Work<T, ?> body) {
        for (int retries = 0; ; retries++) {
            Activity activity = new Activity(database, options.method());
            Lease lease = activity.attempt(activity::lease);
            if (lease.transaction != null) {
                return lease.transaction.nest(activity, options, body);
            }
            OpenTransaction transaction = new OpenTransaction(lease, database.streams);
            try {
                return runOnce(activity, lease, transaction, options, body);
            } catch (Throwable failure) {
                boolean undone = lease.inCharge && !lease.committed();
                if (!undone || retries == options.retries() || !isConflict(failure, lease) || !pause(retries)) {
                    throw failure;
                }
            } finally {
                transaction.attempt().waiting().forEach(lease.inCharge ? Runnable::run : this::afterOwnersCommit);
            }
        }
    }

    /** For a transaction that someone else will end. */
    void afterOwnersCommit(Runnable action) {
        if (database.source.afterCommit(action)) {
            return;
        }
        if (!warned.getAndSet(true)) {
            System.getLogger("dev.twinstar")
                    .log(
                            System.Logger.Level.WARNING,
                            "Success handlers run before the commit, since its owner does not tell of it. Use Database.inTransaction, or implement ConnectionProvider.afterCommit");
        }
        action.run();
    }

    private <T extends @Nullable Object> T runOnce(
            Activity activity,
            Lease lease,
            OpenTransaction transaction,
            TransactionOptions options,
            Database.Work<T, ?> body) {
        OpenTransaction suspended = bound.get();
        bound.set(transaction);
        T result;
        try {
            if (lease.inCharge) {
                activity.perform(() -> lease.begin(options.isolation(), options.readOnly()));
                result = runAndCommit(activity, lease, transaction, options, body);
            } else {
                result = transaction.nest(activity, options, body);
            }
        } catch (Throwable failure) {
            // A framework's callback may fail after the commit.
            if (!lease.committed()) {
                transaction.attempt().rolledBack();
            }
            if (lease.owner != null) {
                transaction.passOnDoom(lease.owner);
            }
            Failures.suppressing(failure, lease::close);
            throw failure;
        } finally {
            if (suspended == null) {
                bound.remove();
            } else {
                bound.set(suspended);
            }
        }
        activity.perform(lease::close);
        return result;
    }

    private <T extends @Nullable Object> T runAndCommit(
            Activity activity,
            Lease lease,
            OpenTransaction transaction,
            TransactionOptions options,
            Database.Work<T, ?> body) {
        Framework framework = database.framework;
        if (framework != null) {
            List<T> shared = new ArrayList<>(1);
            Runnable work = () -> {
                transaction.shareWith(framework);
                shared.add(transaction.run(options, body));
            };
            Runnable commit = () -> {
                // The framework's own statements fail out of sight.
                transaction.check();
                commit(activity, lease, transaction);
            };
            if (framework.provider().share(lease.connection, work, commit)) {
                return shared.get(0);
            }
        }
        T result = transaction.run(options, body);
        commit(activity, lease, transaction);
        return result;
    }

    private static void commit(Activity activity, Lease lease, OpenTransaction transaction) {
        activity.perform(() -> {
            transaction.aliveConnection();
            lease.succeed();
        });
    }

    /** A framework's own statements, such as those of Spring's JdbcClient, have only the driver's exception as a cause. */
    private static boolean isConflict(Throwable failure, Lease lease) {
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Throwable each = failure; each != null && seen.add(each); each = each.getCause()) {
            if (each instanceof TransactionConflictException
                    || (each instanceof SQLException driver && lease.vendor.classify(driver) == Failure.CONFLICT)) {
                return true;
            }
        }
        return false;
    }

    /** A random wait keeps the rivals from meeting again. False if the thread is interrupted. */
    private static boolean pause(int retries) {
        int longest = Math.min(LONGEST_PAUSE_MILLIS, 4 << Math.min(retries, 10));
        try {
            Thread.sleep(ThreadLocalRandom.current().nextInt(longest) + 1L);
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
