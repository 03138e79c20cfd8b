package dev.twinstar.peers;

import dev.twinstar.benchmarks.Item;
import dev.twinstar.benchmarks.ItemTable;
import dev.twinstar.peers.contenders.ItemBean;
import dev.twinstar.peers.contenders.ItemValue;
import dev.twinstar.peers.contenders.Library;
import dev.twinstar.peers.contenders.Product;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;

/** Fails unless every contender returns the rows that the table was given, or leaves in it the rows that it was given. */
final class SameRows {
    /** This row has a NULL. */
    private static final int KEY = 7;

    private SameRows() {}

    static void check(Case test, String url, List<Library> libraries) throws SQLException {
        int key = Math.min(KEY, test.rows());
        List<?> expected = test.workload().expected(test.rows(), key);
        for (Library library : libraries) {
            try (Arena arena = new Arena(test, url)) {
                Object result = arena.enter(library).run(key);
                List<?> actual = test.workload() == Workload.INSERT ? stored(arena.connection()) : asItems(result);
                compare(test.title() + ": " + library.title(), expected, actual);
            }
        }
    }

    private static void compare(String who, List<?> expected, List<?> actual) {
        if (actual.size() != expected.size()) {
            throw new IllegalStateException(who + " has " + actual.size() + " rows in place of " + expected.size());
        }
        for (int i = 0; i < expected.size(); i++) {
            if (!expected.get(i).equals(actual.get(i))) {
                throw new IllegalStateException(who + " has " + actual.get(i) + " in place of " + expected.get(i));
            }
        }
    }

    private static List<?> asItems(Object result) {
        List<?> rows = result instanceof List<?> list ? list : List.of(result);
        return rows.stream().map(SameRows::withoutTwin).toList();
    }

    private static Object withoutTwin(Object row) {
        if (row instanceof Product.Twin twin) {
            return twin.product();
        } else if (row instanceof ItemBean bean) {
            return bean.toItem();
        } else if (row instanceof ItemValue value) {
            return value.toItem();
        }
        return row instanceof Record twin && !(row instanceof Product) ? Twins.convert(twin, Item.class) : row;
    }

    /** Allows for SQLite, which drops a decimal's zeros, and keeps a time as the text that it was sent. */
    private static List<Item> stored(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("SELECT " + ItemTable.COLUMNS + " FROM item ORDER BY id")) {
            List<Item> items = new ArrayList<>();
            while (row.next()) {
                items.add(new Item(
                        row.getLong("id"),
                        row.getString("name"),
                        row.getString("sku"),
                        row.getString("note"),
                        row.getInt("stock"),
                        (Integer) row.getObject("minimum"),
                        row.getLong("views"),
                        row.getDouble("weight"),
                        row.getBoolean("active"),
                        row.getBigDecimal("price").setScale(2),
                        LocalDate.parse(row.getString("added")),
                        LocalDateTime.parse(row.getString("changed").replace(' ', 'T'))));
            }
            return items;
        }
    }
}
