package dev.twinstar.peers;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.twinstar.benchmarks.ItemTable;
import dev.twinstar.peers.contenders.Library;
import dev.twinstar.tests.support.Db;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;

/** A case's table, and the pools of those who work on it. */
final class Arena implements AutoCloseable {
    /** Enough for five queries at once. */
    private static final int POOL_SIZE = 5;

    private final Case test;
    private final String url;
    private final Connection connection;
    private final List<HikariDataSource> pools = new ArrayList<>();

    Arena(Case test, String url) throws SQLException {
        this.test = test;
        this.url = url;
        connection = DriverManager.getConnection(url);
        if (test.workload() == Workload.PRODUCTS) {
            ProductTable.create(connection, test.rows());
        } else {
            ItemTable.create(connection, test.db(), test.workload() == Workload.INSERT ? 0 : test.rows());
        }
    }

    /** A connection that is in no contender's pool. */
    Connection connection() {
        return connection;
    }

    /** Each contender has its own, or they would evict each other's statements from a connection's cache. */
    DataSource newPool() {
        HikariConfig settings = new HikariConfig();
        settings.setJdbcUrl(url);
        settings.setMaximumPoolSize(POOL_SIZE);
        HikariDataSource pool = new HikariDataSource(settings);
        pools.add(pool);
        return pool;
    }

    Workload.Job enter(Library library) {
        return test.workload().job(library.open(newPool(), test.db()), test.rows());
    }

    /** Undoes what a contender's turn wrote. */
    void reset() throws SQLException {
        if (test.workload() == Workload.INSERT) {
            try (Statement statement = connection.createStatement()) {
                statement.execute(test.db() == Db.SQLITE ? "DELETE FROM item" : "TRUNCATE TABLE item");
            }
        }
    }

    @Override
    public void close() throws SQLException {
        pools.forEach(HikariDataSource::close);
        connection.close();
    }
}
