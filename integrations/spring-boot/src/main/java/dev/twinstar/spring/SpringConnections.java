package dev.twinstar.spring;

import dev.twinstar.runtime.ConnectionProvider;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** The connection that Spring has bound to the thread for a data source, or else one for the call alone. */
final class SpringConnections implements ConnectionProvider {
    private final DataSource dataSource;
    private final JdbcTransactions jdbcTransactions;
    private final SharedTransactions sharedTransactions;

    /** Spring cannot say which to close: when a stream ends, its transaction may be suspended or over. */
    private final Set<Connection> opened = ConcurrentHashMap.newKeySet();

    /** Tells a failure to connect from the loss of a connection. */
    static final class Unavailable extends SQLException {
        private static final long serialVersionUID = 1;

        Unavailable(SQLException cause) {
            super(cause.getMessage(), cause.getSQLState(), cause.getErrorCode(), cause);
        }
    }

    /** Only a transaction manager may ask whether a bound connection is in a transaction. */
    private static final class JdbcTransactions extends DataSourceTransactionManager {
        private static final long serialVersionUID = 1;

        JdbcTransactions(DataSource dataSource) {
            super(dataSource);
        }

        boolean isOpen() {
            return isExistingTransaction(doGetTransaction());
        }
    }

    SpringConnections(DataSource given) {
        jdbcTransactions = new JdbcTransactions(Objects.requireNonNull(given, "dataSource"));
        // Transactions are bound to the target of a transaction-aware proxy, which the manager has found.
        dataSource = Objects.requireNonNull(jdbcTransactions.getDataSource());
        sharedTransactions = new SharedTransactions(dataSource);
    }

    @Override
    public Connection acquire() throws SQLException {
        try {
            if (holder() != null) {
                return DataSourceUtils.doGetConnection(dataSource);
            }
            Connection connection = dataSource.getConnection();
            opened.add(connection);
            return connection;
        } catch (SQLException e) {
            throw new Unavailable(e);
        }
    }

    @Override
    public void release(Connection connection) throws SQLException {
        if (DataSourceUtils.isConnectionTransactional(connection, dataSource)) {
            DataSourceUtils.doReleaseConnection(connection, dataSource);
        } else if (opened.remove(connection)) {
            DataSourceUtils.doCloseConnection(connection, dataSource);
        }
    }

    /** Autocommit does not tell, since a pool may have it off, and SUPPORTS binds a connection without a transaction. */
    @Override
    public boolean isInTransaction(Connection connection) throws SQLException {
        ConnectionHolder holder = holder();
        if (holder == null || !DataSourceUtils.isConnectionTransactional(connection, dataSource)) {
            return false;
        }
        BoundTransaction transaction = BoundTransaction.find(holder);
        if (transaction != null) {
            return transaction.current() != null;
        }
        return !BoundTransaction.endedUnseen(holder)
                && (jdbcTransactions.isOpen() || (isExposedByJpa(holder) && !connection.getAutoCommit()));
    }

    private static boolean isExposedByJpa(ConnectionHolder holder) {
        return TransactionSynchronizationManager.isActualTransactionActive() && !holder.isSynchronizedWithTransaction();
    }

    @Override
    public void beforeCommit(Runnable check) {
        Completion completion = completion();
        if (completion != null) {
            completion.addCheck(check);
        }
    }

    @Override
    public boolean afterCommit(Runnable action) {
        Completion completion = completion();
        if (completion != null) {
            completion.addHandler(action);
        }
        return completion != null;
    }

    @Override
    public boolean share(Connection connection, Runnable body, Runnable commit) {
        sharedTransactions.run(connection, body, commit);
        return true;
    }

    @Override
    public int secondsLeft() {
        ConnectionHolder holder = holder();
        if (holder == null || !holder.hasTimeout()) {
            return 0;
        }
        BoundTransaction transaction = BoundTransaction.find(holder);
        boolean ended = transaction == null ? BoundTransaction.endedUnseen(holder) : transaction.hasEnded();
        return ended ? 0 : holder.getTimeToLiveInSeconds();
    }

    private @Nullable Completion completion() {
        ConnectionHolder holder = holder();
        if (holder == null) {
            return null;
        }
        BoundTransaction transaction = BoundTransaction.find(holder);
        if (transaction == null) {
            transaction = BoundTransaction.followFromNow(holder, dataSource);
        }
        return transaction == null ? null : transaction.current();
    }

    private @Nullable ConnectionHolder holder() {
        return (ConnectionHolder) TransactionSynchronizationManager.getResource(dataSource);
    }
}
