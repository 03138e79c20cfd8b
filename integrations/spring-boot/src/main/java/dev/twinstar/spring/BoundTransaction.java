package dev.twinstar.spring;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.core.PriorityOrdered;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.transaction.TransactionSystemException;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * A Spring transaction whose connection is bound to the thread, and whether it has ended. Spring leaves the connection
 * bound while it runs {@code afterCommit} and {@code afterCompletion} callbacks, and never commits what they write.
 */
final class BoundTransaction implements TransactionSynchronization, PriorityOrdered {
    final ConnectionHolder holder;
    final Completion completion = new Completion(this);

    /** The keys under which its manager has bound resources: the data source, and under JPA the entity manager factory. */
    private final List<Object> resourceKeys;

    /** False if the callbacks that this receives may be those of an inner transaction on another resource. */
    private final boolean ownsCallbacks;

    private Phase phase = Phase.OPEN;
    private @Nullable LateTransaction late;
    private @Nullable Unbinder unbinder;

    private enum Phase {
        OPEN,
        AFTER_COMMIT,
        AFTER_COMPLETION
    }

    /** A suspended transaction keeps its holder, so the holder identifies it. */
    private record Key(ConnectionHolder holder) {}

    private BoundTransaction(ConnectionHolder holder, List<Object> resourceKeys, boolean ownsCallbacks) {
        this.holder = holder;
        this.resourceKeys = resourceKeys;
        this.ownsCallbacks = ownsCallbacks;
        TransactionSynchronizationManager.registerSynchronization(this);
        TransactionSynchronizationManager.registerSynchronization(completion);
        TransactionSynchronizationManager.bindResource(new Key(holder), this);
    }

    /** Follows a transaction that has just begun, and whose manager binds its own resource under the given key. */
    static void followFromStart(ConnectionHolder holder, Object managersKey) {
        Object managers = TransactionSynchronizationManager.getResource(managersKey);
        List<Object> keys = TransactionSynchronizationManager.getResourceMap().entrySet().stream()
                .filter(bound -> bound.getValue() == holder || bound.getValue() == managers)
                .map(Map.Entry::getKey)
                .toList();
        new BoundTransaction(holder, keys, true);
    }

    /** Follows a transaction whose start was not seen. Returns null if its manager runs no callbacks. */
    static @Nullable BoundTransaction followFromNow(ConnectionHolder holder, Object dataSource) {
        if (!TransactionSynchronizationManager.isSynchronizationActive()) {
            return null;
        }
        return isOnlyTransaction(holder)
                ? new BoundTransaction(holder, springsKeys(), true)
                : new BoundTransaction(holder, List.of(dataSource), false);
    }

    static @Nullable BoundTransaction find(ConnectionHolder holder) {
        return (BoundTransaction) TransactionSynchronizationManager.getResource(new Key(holder));
    }

    /** Whether a transaction that nobody has followed is running its {@code afterCompletion} callbacks. */
    static boolean endedUnseen(ConnectionHolder holder) {
        return !TransactionSynchronizationManager.isSynchronizationActive() && isOnlyTransaction(holder);
    }

    /** The JDBC manager binds one resource, and marks it as synchronized. The JPA manager binds two, and does not. */
    private static boolean isOnlyTransaction(ConnectionHolder holder) {
        return TransactionSynchronizationManager.isActualTransactionActive()
                && springsKeys().size() == (holder.isSynchronizedWithTransaction() ? 1 : 2);
    }

    private static List<Object> springsKeys() {
        return TransactionSynchronizationManager.getResourceMap().keySet().stream()
                .filter(key -> !(key instanceof Key))
                .toList();
    }

    boolean hasEnded() {
        return ownsCallbacks && phase != Phase.OPEN;
    }

    /** The completion that a call made now belongs to, or null if the call must commit its own work. */
    @Nullable
    Completion current() {
        if (!hasEnded()) {
            return completion;
        }
        if (late == null || !late.continues()) {
            late = phase == Phase.AFTER_COMMIT
                    ? LateTransaction.inAfterCommit(this)
                    : LateTransaction.inAfterCompletion(this);
        }
        return late;
    }

    /** The end must be noted before any other callback can write. */
    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }

    @Override
    public void beforeCompletion() {
        unbindLast();
    }

    @Override
    public void afterCommit() {
        phase = Phase.AFTER_COMMIT;
    }

    @Override
    public void afterCompletion(int status) {
        // A transaction that was first met after its end looked open, so that work is not committed yet. Met in
        // afterCommit, it missed that callback. Met in a method that joined it later, it gets no status.
        boolean metAfterEnd = status == (phase == Phase.OPEN ? STATUS_COMMITTED : STATUS_UNKNOWN);
        phase = Phase.AFTER_COMPLETION;
        if (unbinder == null) {
            TransactionSynchronizationManager.unbindResourceIfPossible(new Key(holder));
        }
        if (late != null) {
            late.end();
        } else if (metAfterEnd && ownsCallbacks) {
            completion.checkAndCommit();
        }
    }

    private void unbindLast() {
        unbinder = new Unbinder();
        TransactionSynchronizationManager.registerSynchronization(unbinder);
    }

    /** Takes the transaction off the thread after all other callbacks, which Spring runs in the order of registration. */
    private final class Unbinder implements TransactionSynchronization {
        /** The callbacks before this one may have registered more. */
        @Override
        public void afterCommit() {
            unbindLast();
        }

        @Override
        public void afterCompletion(int status) {
            if (equals(unbinder)) {
                TransactionSynchronizationManager.unbindResourceIfPossible(new Key(holder));
            }
        }
    }

    /** Runs success handlers with the finished transaction hidden, so that {@code @Transactional} begins a new one. */
    void runOutside(Runnable handlers) {
        boolean wasActive = TransactionSynchronizationManager.isActualTransactionActive();
        Map<Object, Object> hidden = new HashMap<>(TransactionSynchronizationManager.getResourceMap());
        hidden.keySet().retainAll(resourceKeys);
        hidden.keySet().forEach(TransactionSynchronizationManager::unbindResource);
        TransactionSynchronizationManager.setActualTransactionActive(false);
        try {
            // The JPA manager, which has two resources, refuses to begin on a connection that is already bound.
            if (ownsCallbacks && hidden.size() == 1 && hidden.containsValue(holder)) {
                runOnSameConnection(resourceKeys.get(0), handlers);
            } else {
                handlers.run();
            }
        } catch (SQLException e) {
            throw new TransactionSystemException("Could not lend a committed connection to success handlers", e);
        } finally {
            TransactionSynchronizationManager.setActualTransactionActive(wasActive);
            hidden.forEach(TransactionSynchronizationManager::bindResource);
        }
    }

    /** If each thread waited for a second connection while it held its first, a busy pool would deadlock. */
    private void runOnSameConnection(Object dataSource, Runnable handlers) throws SQLException {
        Connection connection = holder.getConnection();
        boolean autoCommit = connection.getAutoCommit();
        connection.setAutoCommit(true);
        if (completion.wasReadOnly()) {
            connection.setReadOnly(false);
        }
        // A transaction that a handler begins reuses this holder, so it must not be the finished one's.
        TransactionSynchronizationManager.bindResource(dataSource, new ConnectionHolder(connection));
        try {
            handlers.run();
        } finally {
            TransactionSynchronizationManager.unbindResource(dataSource);
            connection.setAutoCommit(autoCommit);
        }
    }
}
