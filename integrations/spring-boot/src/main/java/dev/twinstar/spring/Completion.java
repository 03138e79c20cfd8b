package dev.twinstar.spring;

import dev.twinstar.runtime.DatabaseException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.TransactionSystemException;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** What Twinstar has left for the end of one Spring transaction: checks before the commit, and handlers after it. */
class Completion implements TransactionSynchronization {
    private final BoundTransaction transaction;
    private final boolean readOnly = TransactionSynchronizationManager.isCurrentTransactionReadOnly();
    private final Set<Runnable> checks = new LinkedHashSet<>();
    private final List<Runnable> handlers = new ArrayList<>();
    private final IdentityHashMap<Object, Integer> handlersBeforeSavepoint = new IdentityHashMap<>();

    private boolean checkedLast;
    private boolean committedLate;
    private @Nullable DatabaseException lateFailure;

    Completion(BoundTransaction transaction) {
        this.transaction = transaction;
    }

    boolean wasReadOnly() {
        return readOnly;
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
        try {
            check();
        } catch (DatabaseException doomed) {
            // After a TransactionException Spring would not roll back, and turning autocommit on again would commit.
            throw SpringExceptions.translate(doomed);
        }
    }

    /** A later callback may have caught a failure. Spring only logs what is thrown here, so that waits. */
    @Override
    public void beforeCompletion() {
        if (checkedLast) {
            return;
        }
        try {
            check();
        } catch (DatabaseException doomed) {
            lateFailure = doomed;
            rollBackAfter(doomed);
        }
    }

    /** A read-only transaction without handlers has nothing to lose, and a check may cost a round trip. */
    private void check() {
        if (!readOnly || !handlers.isEmpty()) {
            checks.forEach(Runnable::run);
        }
    }

    void throwLateFailure() {
        if (lateFailure != null) {
            throw SpringExceptions.translate(lateFailure);
        }
    }

    @Override
    public void afterCommit() {
        throwLateFailure();
    }

    @Override
    public void afterCompletion(int status) {
        if ((status == STATUS_COMMITTED || committedLate) && !handlers.isEmpty()) {
            transaction.runOutside(() -> handlers.forEach(Runnable::run));
        }
    }

    /** Commits work that came after Spring's own commit. If that fails, the handlers are dropped. */
    void checkAndCommit() {
        Connection connection = transaction.holder.getConnection();
        try {
            check();
            if (!connection.getAutoCommit()) {
                connection.commit();
            }
            committedLate = true;
        } catch (DatabaseException doomed) {
            rollBackAfter(doomed);
            throw SpringExceptions.translate(doomed);
        } catch (SQLException e) {
            rollBackAfter(e);
            throw new TransactionSystemException("Could not commit what was written after the transaction's end", e);
        }
    }

    void rollBack() throws SQLException {
        handlers.clear();
        transaction.holder.getConnection().rollback();
    }

    private void rollBackAfter(Exception failure) {
        try {
            rollBack();
        } catch (SQLException e) {
            failure.addSuppressed(e);
        }
    }
}
