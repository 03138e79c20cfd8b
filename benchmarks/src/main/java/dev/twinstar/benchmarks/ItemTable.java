package dev.twinstar.benchmarks;

import dev.twinstar.tests.support.Db;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;

/** The table of {@link Item}s, with the same rows on every database. */
public final class ItemTable {
    public static final String COLUMNS =
            "id, name, sku, note, stock, minimum, views, weight, active, price, added, changed";
    public static final String INSERT =
            "INSERT INTO item (" + COLUMNS + ") VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";

    private ItemTable() {}

    /** A thousand items in H2 in memory. */
    static Connection open() throws SQLException {
        Connection connection = DriverManager.getConnection("jdbc:h2:mem:");
        create(connection, Db.H2, 1000);
        return connection;
    }

    /** Replaces the table by one that holds the first {@code count} items. */
    public static void create(Connection connection, Db db, int count) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("DROP TABLE IF EXISTS item");
            statement.execute("""
                    CREATE TABLE item (id BIGINT PRIMARY KEY, name VARCHAR(40), sku VARCHAR(20), note VARCHAR(200),
                        stock INT, minimum INT, views BIGINT, weight DOUBLE PRECISION, active BOOLEAN,
                        price DECIMAL(9, 2), added DATE, changed TIMESTAMP)""".replace("TIMESTAMP", db.isMySqlFamily() ? "DATETIME" : "TIMESTAMP"));
        }
        try (PreparedStatement insert = connection.prepareStatement(INSERT)) {
            for (Item item : items(count)) {
                bind(insert, item);
                insert.executeUpdate();
            }
        }
    }

    /** The items whose ids run from 1 to {@code count}. */
    public static List<Item> items(int count) {
        List<Item> items = new ArrayList<>();
        for (int id = 1; id <= count; id++) {
            items.add(new Item(
                    id,
                    "Item " + id,
                    "S" + id,
                    "A note on " + id,
                    id % 50,
                    id % 7 == 0 ? null : id % 7,
                    id * 1000L,
                    id / 4.0,
                    id % 2 == 0,
                    BigDecimal.valueOf(id * 10L, 2),
                    LocalDate.of(2020, 1, 1).plusDays(id),
                    LocalDateTime.of(2020, 1, 1, 12, 0, 30).plusHours(id)));
        }
        return items;
    }

    private static void bind(PreparedStatement insert, Item item) throws SQLException {
        insert.setLong(1, item.id());
        insert.setString(2, item.name());
        insert.setString(3, item.sku());
        insert.setString(4, item.note());
        insert.setInt(5, item.stock());
        insert.setObject(6, item.minimum());
        insert.setLong(7, item.views());
        insert.setDouble(8, item.weight());
        insert.setBoolean(9, item.active());
        insert.setBigDecimal(10, item.price());
        insert.setObject(11, item.added());
        insert.setObject(12, item.changed());
    }
}
