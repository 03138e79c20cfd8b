package dev.twinstar.spring;

import dev.twinstar.runtime.DatabaseException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.transaction.TransactionSystemException;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** What Twinstar has left for the end of one Spring transaction: checks before the commit, and handlers after it. */
final class Completion implements TransactionSynchronization {
    private final DataSource dataSource;
    private final ConnectionHolder holder;
    private final Set<Runnable> checks = new LinkedHashSet<>();
    private final List<Runnable> handlers = new ArrayList<>();
    private final IdentityHashMap<Object, Integer> handlersBeforeSavepoint = new IdentityHashMap<>();

    private boolean checkedLast;
    private @Nullable DatabaseException lateFailure;

    /** A suspended transaction keeps its holder, so each finds its own completion by that. */
    private record Key(ConnectionHolder holder) {}

    private Completion(DataSource dataSource, ConnectionHolder holder) {
        this.dataSource = dataSource;
        this.holder = holder;
    }

    /** That of the holder's transaction; null if its manager does not tell of its end. */
    static @Nullable Completion of(DataSource dataSource, ConnectionHolder holder) {
        Key key = new Key(holder);
        Completion completion = (Completion) TransactionSynchronizationManager.getResource(key);
        if (completion == null && TransactionSynchronizationManager.isSynchronizationActive()) {
            completion = new Completion(dataSource, holder);
            TransactionSynchronizationManager.registerSynchronization(completion);
            TransactionSynchronizationManager.bindResource(key, completion);
        }
        return completion;
    }

    /** Whether the connection that is still bound is that of a transaction which has ended, as in an event listener. */
    static boolean isOver() {
        return TransactionSynchronizationManager.isActualTransactionActive()
                && !TransactionSynchronizationManager.isSynchronizationActive()
                && isOneResourceBound();
    }

    /** With several, Spring does not say whose transaction is ending, and the other's must be left alone. */
    private static boolean isOneResourceBound() {
        Map<Object, Object> resources = TransactionSynchronizationManager.getResourceMap();
        return resources.keySet().stream().filter(key -> !(key instanceof Key)).count() == 1;
    }

    void addCheck(Runnable check) {
        checks.add(check);
    }

    void addHandler(Runnable handler) {
        handlers.add(handler);
    }

    @Override
    public void savepoint(Object savepoint) {
        handlersBeforeSavepoint.put(savepoint, handlers.size());
    }

    /** A savepoint that is not known here is older than every handler. */
    @Override
    public void savepointRollback(Object savepoint) {
        int kept = Math.min(handlersBeforeSavepoint.getOrDefault(savepoint, 0), handlers.size());
        handlers.subList(kept, handlers.size()).clear();
    }

    @Override
    public void beforeCommit(boolean readOnly) {
        List<TransactionSynchronization> all = TransactionSynchronizationManager.getSynchronizations();
        checkedLast = equals(all.get(all.size() - 1));
        // There is nothing to lose, and a check may cost a round trip.
        if (readOnly && handlers.isEmpty()) {
            return;
        }
        try {
            checks.forEach(Runnable::run);
        } catch (DatabaseException doomed) {
            // After a TransactionException Spring would not roll back, and turning autocommit on again would commit.
            throw SpringExceptions.translate(doomed);
        }
    }

    /** A later callback may have caught a failure. Spring only logs what is thrown here, so that waits. */
    @Override
    public void beforeCompletion() {
        if (checkedLast || (TransactionSynchronizationManager.isCurrentTransactionReadOnly() && handlers.isEmpty())) {
            return;
        }
        try {
            checks.forEach(Runnable::run);
        } catch (DatabaseException doomed) {
            lateFailure = doomed;
            handlers.clear();
            try {
                holder.getConnection().rollback();
            } catch (SQLException e) {
                doomed.addSuppressed(e);
            }
        }
    }

    @Override
    public void afterCommit() {
        if (lateFailure != null) {
            throw SpringExceptions.translate(lateFailure);
        }
    }

    @Override
    public void afterCompletion(int status) {
        TransactionSynchronizationManager.unbindResourceIfPossible(new Key(holder));
        if (status == STATUS_COMMITTED && !handlers.isEmpty()) {
            runHandlersOutsideTransaction();
        }
    }

    /** Spring leaves a finished transaction bound during its callbacks, and nothing would commit what joined it. */
    private void runHandlersOutsideTransaction() {
        boolean reusable = isOver();
        boolean wasActive = TransactionSynchronizationManager.isActualTransactionActive();
        Object finished = TransactionSynchronizationManager.unbindResourceIfPossible(dataSource);
        TransactionSynchronizationManager.setActualTransactionActive(false);
        try {
            if (reusable && holder.equals(finished)) {
                runHandlersOn(holder.getConnection());
            } else {
                handlers.forEach(Runnable::run);
            }
        } catch (SQLException e) {
            throw new TransactionSystemException("Could not lend a committed connection to success handlers", e);
        } finally {
            TransactionSynchronizationManager.setActualTransactionActive(wasActive);
            if (finished != null) {
                TransactionSynchronizationManager.bindResource(dataSource, finished);
            }
        }
    }

    /** If each thread waited for a second connection while it held its first, a busy pool would deadlock. */
    private void runHandlersOn(Connection connection) throws SQLException {
        boolean autoCommit = connection.getAutoCommit();
        connection.setAutoCommit(true);
        if (TransactionSynchronizationManager.isCurrentTransactionReadOnly()) {
            connection.setReadOnly(false);
        }
        TransactionSynchronizationManager.bindResource(dataSource, new ConnectionHolder(connection));
        try {
            handlers.forEach(Runnable::run);
        } finally {
            TransactionSynchronizationManager.unbindResource(dataSource);
            connection.setAutoCommit(autoCommit);
        }
    }
}
