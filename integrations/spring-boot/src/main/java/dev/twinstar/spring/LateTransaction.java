package dev.twinstar.spring;

import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.jdbc.datasource.JdbcTransactionObjectSupport;
import org.springframework.transaction.NoTransactionException;
import org.springframework.transaction.TransactionSystemException;
import org.springframework.transaction.UnexpectedRollbackException;
import org.springframework.transaction.interceptor.TransactionAspectSupport;
import org.springframework.transaction.support.DefaultTransactionStatus;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * The work of a {@code @Transactional} method that is called from a callback, and so joins a transaction that has ended.
 * Spring neither commits nor rolls back for such a method, so this does, from the method's first Twinstar call on.
 */
final class LateTransaction extends Completion {
    private final Connection connection;
    private final ConnectionHolder holder;
    private final boolean autoCommit;

    /** The method's status, where Spring runs no callback at the method's end and so it has to be asked. */
    private final @Nullable DefaultTransactionStatus method;

    private boolean ended;

    private LateTransaction(BoundTransaction finished, @Nullable DefaultTransactionStatus method) {
        super(finished);
        this.method = method;
        holder = finished.holder;
        holder.resetRollbackOnly();
        connection = holder.getConnection();
        DefaultTransactionStatus innermost = innermostMethod();
        try {
            autoCommit = connection.getAutoCommit();
            if (autoCommit) {
                connection.setAutoCommit(false);
            } else if (innermost == null || !innermost.hasSavepoint()) {
                // A rollback must not undo what JdbcClient wrote earlier in the callback.
                connection.commit();
            }
        } catch (SQLException e) {
            throw new TransactionSystemException("Could not begin a transaction in a callback", e);
        }
        TransactionSynchronizationManager.registerSynchronization(this);
    }

    /** Spring has turned callbacks off by then, and a method that joins turns them on. Returns null outside one. */
    static @Nullable LateTransaction inAfterCompletion(BoundTransaction finished) {
        return TransactionSynchronizationManager.isSynchronizationActive() ? new LateTransaction(finished, null) : null;
    }

    /** There only the annotation's interceptor knows that a method has joined. Returns null outside one. */
    static @Nullable LateTransaction inAfterCommit(BoundTransaction finished) {
        DefaultTransactionStatus method = innermostMethod();
        if (method == null
                || !method.hasTransaction()
                || !(method.getTransaction() instanceof JdbcTransactionObjectSupport joined)
                || !joined.hasConnectionHolder()
                || !joined.getConnectionHolder().equals(finished.holder)) {
            return null;
        }
        LateTransaction late = new LateTransaction(finished, method);
        // A holder of its own tells this method's failure from that of a later one, which must not undo its work.
        joined.setConnectionHolder(new ConnectionHolder(late.connection) {
            @Override
            public void setRollbackOnly() {
                late.end(false);
            }
        });
        return late;
    }

    private static @Nullable DefaultTransactionStatus innermostMethod() {
        try {
            return TransactionAspectSupport.currentTransactionStatus() instanceof DefaultTransactionStatus status
                    ? status
                    : null;
        } catch (NoTransactionException outsideAny) {
            return null;
        }
    }

    /** Whether the method is still running. If it has returned unnoticed, its work is committed first. */
    boolean continues() {
        if (method != null && method.isCompleted()) {
            end();
        }
        return !ended;
    }

    void end() {
        end(method != null || !holder.isRollbackOnly());
    }

    private void end(boolean commit) {
        if (ended) {
            return;
        }
        ended = true;
        try {
            if (commit) {
                try {
                    checkAndCommit();
                } finally {
                    connection.setAutoCommit(autoCommit);
                }
            } else {
                // Turning autocommit on commits, so it must not follow a rollback that failed.
                rollBack();
                connection.setAutoCommit(autoCommit);
            }
        } catch (SQLException e) {
            throw new TransactionSystemException("Could not end a transaction in a callback", e);
        }
    }

    /** The transaction that is about to begin must not wait for the locks of a method that has returned. */
    @Override
    public void suspend() {
        continues();
    }

    /** The checks run in {@link #end}. */
    @Override
    public void beforeCommit(boolean readOnly) {}

    /** Spring lets a joined method return normally although it is marked for rollback, and logs what is thrown here. */
    @Override
    public void beforeCompletion() {
        if (holder.isRollbackOnly()) {
            throw new UnexpectedRollbackException("A @Transactional method in a callback is rolled back, because"
                    + " another that it called has failed");
        }
    }

    @Override
    public void afterCommit() {
        end();
    }

    @Override
    public void afterCompletion(int status) {
        end();
        super.afterCompletion(status);
    }
}
