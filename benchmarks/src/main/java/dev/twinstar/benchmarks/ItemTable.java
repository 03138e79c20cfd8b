package dev.twinstar.benchmarks;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** A thousand items in H2, in memory. */
final class ItemTable {
    private ItemTable() {}

    static Connection open() throws SQLException {
        Connection connection = DriverManager.getConnection("jdbc:h2:mem:");
        try (Statement statement = connection.createStatement()) {
            statement.execute("""
                    CREATE TABLE item (id BIGINT PRIMARY KEY, name VARCHAR, sku VARCHAR, note VARCHAR, stock INT,
                        minimum INT, views BIGINT, weight DOUBLE PRECISION, active BOOLEAN, price DECIMAL(9, 2),
                        added DATE, changed TIMESTAMP)
                    AS SELECT x, 'Item ' || x, 'S' || x, 'A note on ' || x, x % 50, nullif(x % 7, 0), x * 1000, x / 4.0,
                        x % 2 = 0, x / 10.0, dateadd(DAY, x, DATE '2020-01-01'),
                        dateadd(HOUR, x, TIMESTAMP '2020-01-01 12:00:00')
                    FROM system_range(1, 1000)""");
        }
        return connection;
    }
}
