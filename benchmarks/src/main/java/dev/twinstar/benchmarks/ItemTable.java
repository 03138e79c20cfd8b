package dev.twinstar.benchmarks;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;

/** A thousand items in H2 in memory, and the JDBC that reads them by hand. */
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

    static List<Item> readByHand(Connection connection) throws SQLException {

        try (PreparedStatement statement = connection.prepareStatement(
                        "SELECT id, name, sku, note, stock, minimum, views, weight, active, price, added, changed FROM item");
                ResultSet rows = statement.executeQuery()) {
            List<Item> all = new ArrayList<>();
            while (rows.next()) {
                all.add(read(rows));
            }
            return all;
        }
    }

    private static Item read(ResultSet row) throws SQLException {
        int number = row.getInt(6);
        Integer minimum = row.wasNull() ? null : number;
        return new Item(
                row.getLong(1),
                row.getString(2),
                row.getString(3),
                row.getString(4),
                row.getInt(5),
                minimum,
                row.getLong(7),
                row.getDouble(8),
                row.getBoolean(9),
                row.getBigDecimal(10),
                row.getObject(11, LocalDate.class),
                row.getObject(12, LocalDateTime.class));
    }
}
