package dev.twinstar.runtime.internal.jdbc.connection;

import dev.twinstar.runtime.ConnectionProvider;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import javax.sql.DataSource;

/**
 * The connections of Spring's {@code TransactionAwareDataSourceProxy}. Inside a transaction of Spring's they look like those of
 * a pool that has autocommit off, and each call would commit it. The runtime does not depend on Spring, so it asks by name.
 */
public final class TransactionAwareProxy implements ConnectionProvider {
    private static final String JDBC = "org.springframework.jdbc.datasource.";

    private final DataSource given;
    private final Object target;
    private final Method boundHolder;
    private final Method hasTransaction;
    private final Method isSynchronized;

    private TransactionAwareProxy(DataSource given, Class<?> type) throws ReflectiveOperationException, SQLException {
        ClassLoader spring = type.getClassLoader();
        Class<?> holder = spring.loadClass(JDBC + "ConnectionHolder");
        this.given = given;
        target = type.getMethod("getTargetDataSource").invoke(given.unwrap(type));
        boundHolder = spring.loadClass("org.springframework.transaction.support.TransactionSynchronizationManager")
                .getMethod("getResource", Object.class);
        isSynchronized = holder.getMethod("isSynchronizedWithTransaction");
        // No public method tells this data source's transaction from one on another.
        hasTransaction = holder.getDeclaredMethod("isTransactionActive");
        hasTransaction.setAccessible(true);
    }

    /** Empty unless the data source is such a proxy, or says that it wraps one. */
    public static Optional<ConnectionProvider> in(DataSource dataSource) {
        try {
            Class<?> type = Class.forName(
                    JDBC + "TransactionAwareDataSourceProxy",
                    false,
                    dataSource.getClass().getClassLoader());
            return dataSource.isWrapperFor(type)
                    ? Optional.of(new TransactionAwareProxy(dataSource, type))
                    : Optional.empty();
        } catch (ReflectiveOperationException | SQLException | RuntimeException notSprings) {
            // Many data sources do not implement isWrapperFor, and one that routes may have no target yet.
            return Optional.empty();
        }
    }

    @Override
    public Connection acquire() throws SQLException {
        return given.getConnection();
    }

    @Override
    public void release(Connection connection) throws SQLException {
        connection.close();
    }

    @Override
    public boolean isInTransaction(Connection connection) throws SQLException {
        try {
            Object holder = boundHolder.invoke(null, target);
            // A JPA transaction binds its connection with neither mark, and a call outside a transaction with the
            // second.
            return holder != null
                    && ((Boolean) hasTransaction.invoke(holder) || !(Boolean) isSynchronized.invoke(holder))
                    && !connection.getAutoCommit();
        } catch (ReflectiveOperationException e) {
            throw new SQLException("Spring could not say whether it has a transaction on the connection", e);
        }
    }
}
