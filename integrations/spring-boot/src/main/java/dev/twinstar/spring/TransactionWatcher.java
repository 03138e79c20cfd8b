package dev.twinstar.spring;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.core.PriorityOrdered;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.jdbc.datasource.JdbcTransactionObjectSupport;
import org.springframework.transaction.ConfigurableTransactionManager;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.TransactionExecutionListener;
import org.springframework.transaction.support.DefaultTransactionStatus;
import org.springframework.transaction.support.ResourceTransactionManager;

/**
 * Follows the transactions of every transaction manager bean from their start. Twinstar's first call may come in a
 * callback or inside another manager's transaction, and there Spring does not say which transaction is still open.
 */
final class TransactionWatcher implements BeanPostProcessor, PriorityOrdered {
    /** A manager that another post-processor needs is made early, and must be watched too. */
    @Override
    public int getOrder() {
        return LOWEST_PRECEDENCE;
    }

    @Override
    public Object postProcessBeforeInitialization(Object bean, String name) {
        if (bean instanceof ConfigurableTransactionManager manager
                && bean instanceof ResourceTransactionManager owner) {
            // The application may have set a list that cannot be added to.
            List<TransactionExecutionListener> all = new ArrayList<>(manager.getTransactionExecutionListeners());
            all.add(0, new Listener(owner));
            manager.setTransactionExecutionListeners(all);
        }
        return bean;
    }

    private record Listener(ResourceTransactionManager manager) implements TransactionExecutionListener {
        @Override
        public void afterBegin(TransactionExecution transaction, @Nullable Throwable failure) {
            ConnectionHolder holder = failure == null ? holderOf(transaction) : null;
            if (holder != null && BoundTransaction.find(holder) == null) {
                BoundTransaction.followFromStart(holder, manager.getResourceFactory());
            }
        }

        /** This comes after every callback, and what it throws still makes Spring roll back. */
        @Override
        public void beforeCommit(TransactionExecution transaction) {
            ConnectionHolder holder = holderOf(transaction);
            BoundTransaction bound = holder == null ? null : BoundTransaction.find(holder);
            if (bound != null) {
                bound.completion.throwLateFailure();
            }
        }

        /** Returns null for a savepoint, and for a transaction that has no callbacks or no JDBC connection. */
        private static @Nullable ConnectionHolder holderOf(TransactionExecution transaction) {
            return transaction instanceof DefaultTransactionStatus status
                            && status.isNewSynchronization()
                            && status.getTransaction() instanceof JdbcTransactionObjectSupport jdbc
                            && jdbc.hasConnectionHolder()
                    ? jdbc.getConnectionHolder()
                    : null;
        }
    }
}
