package dev.twinstar.sample;

import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Stands in for a pool: opens a connection for each call, and can tell whether two calls ran at once. */
final class Connections implements DataSource {
    private final String url;
    private volatile CountDownLatch pair = new CountDownLatch(0);
    private volatile boolean waitedInVain;

    Connections(String url) {
        this.url = url;
    }

    /** Has the next call wait for a second one, since the shop's queries are too quick to overlap on every run. */
    void expectPair() {
        pair = new CountDownLatch(2);
    }

    boolean pairMet() {
        return pair.getCount() == 0 && !waitedInVain;
    }

    @Override
    public Connection getConnection() throws SQLException {
        pair.countDown();
        try {
            if (!pair.await(5, TimeUnit.SECONDS)) {
                waitedInVain = true;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SQLException(e);
        }
        return DriverManager.getConnection(url);
    }

    @Override
    public Connection getConnection(String user, String password) throws SQLException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    public @Nullable PrintWriter getLogWriter() {
        return null;
    }

    @Override
    public void setLogWriter(PrintWriter writer) {}

    @Override
    public int getLoginTimeout() {
        return 0;
    }

    @Override
    public void setLoginTimeout(int seconds) {}

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return false;
    }
}
