package dev.twinstar.spring;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.support.AbstractPlatformTransactionManager;
import org.springframework.transaction.support.DefaultTransactionStatus;
import org.springframework.transaction.support.SmartTransactionObject;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Shows Spring a transaction that Twinstar has begun as one of its own, so that {@code JdbcClient}, {@code @Transactional}
 * and event listeners take part in it. Twinstar still commits, retries and resets the connection.
 */
@SuppressWarnings("serial") // it is never serialised
final class SharedTransactions extends AbstractPlatformTransactionManager {
    private final DataSource dataSource;

    /** The definition is the only way to hand something to {@link #doBegin}. */
    private record Begun(ConnectionHolder holder, Runnable commit) implements TransactionDefinition {}

    private static final class Shared implements SmartTransactionObject {
        private @Nullable Begun begun;

        /** A connection that was bound without an open transaction. */
        private @Nullable Object displaced;

        Begun begun() {
            return Objects.requireNonNull(begun);
        }

        @Override
        public boolean isRollbackOnly() {
            return begun().holder().isRollbackOnly();
        }
    }

    SharedTransactions(DataSource dataSource) {
        this.dataSource = dataSource;
    }

    void run(Connection connection, Runnable body, Runnable commit) {
        // Spring restores this only where synchronizations are active, which in a completion callback they are not.
        boolean wasActive = TransactionSynchronizationManager.isActualTransactionActive();
        ConnectionHolder holder = new ConnectionHolder(connection, true);
        TransactionStatus status = getTransaction(new Begun(holder, commit));
        BoundTransaction.followFromStart(holder, dataSource);
        try {
            runOrRollBack(body, status);
            commit(status);
        } finally {
            TransactionSynchronizationManager.setActualTransactionActive(wasActive);
        }
    }

    private void runOrRollBack(Runnable body, TransactionStatus status) {
        try {
            body.run();
        } catch (Throwable failure) {
            rollback(status);
            throw failure;
        }
    }

    @Override
    protected Object doGetTransaction() {
        return new Shared();
    }

    @Override
    protected void doBegin(Object transaction, TransactionDefinition definition) {
        Shared shared = (Shared) transaction;
        shared.begun = (Begun) definition;
        shared.displaced = TransactionSynchronizationManager.unbindResourceIfPossible(dataSource);
        TransactionSynchronizationManager.bindResource(
                dataSource, shared.begun().holder());
    }

    @Override
    protected void doCommit(DefaultTransactionStatus status) {
        begun(status).commit().run();
        hideFromCallbacks();
    }

    /** Callbacks come before Twinstar's own rollback, and must not wait for this transaction's locks. */
    @Override
    protected void doRollback(DefaultTransactionStatus status) {
        try {
            begun(status).holder().getConnection().rollback();
        } catch (SQLException e) {
            logger.debug("The rollback failed. Twinstar tries again, and reports it if that fails too", e);
        } finally {
            hideFromCallbacks();
        }
    }

    /** What they wrote in the finished transaction would never be committed. */
    private void hideFromCallbacks() {
        TransactionSynchronizationManager.unbindResourceIfPossible(dataSource);
    }

    @Override
    protected void doCleanupAfterCompletion(Object transaction) {
        // Spring neither commits nor rolls back if a callback throws a TransactionException.
        hideFromCallbacks();
        Object displaced = ((Shared) transaction).displaced;
        if (displaced != null) {
            TransactionSynchronizationManager.bindResource(dataSource, displaced);
        }
    }

    private static Begun begun(DefaultTransactionStatus status) {
        return ((Shared) status.getTransaction()).begun();
    }
}
