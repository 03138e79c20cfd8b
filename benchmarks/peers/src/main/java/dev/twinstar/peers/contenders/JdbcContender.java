package dev.twinstar.peers.contenders;

import dev.twinstar.benchmarks.Item;
import dev.twinstar.benchmarks.ItemTable;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;

/** The baseline: JDBC by hand, by index. It shares no code, so that {@link JdbcCopy} copies all of it. */
final class JdbcContender implements Contender<Item>, ClassReader {
    private final DataSource pool;

    JdbcContender(DataSource pool) {
        this.pool = pool;
    }

    @Override
    public Class<Item> rowType() {
        return Item.class;
    }

    @Override
    public List<Item> all() throws SQLException {
        try (Connection connection = pool.getConnection();
                PreparedStatement statement = connection.prepareStatement(ItemSql.ALL);
                ResultSet rows = statement.executeQuery()) {
            List<Item> items = new ArrayList<>();
            while (rows.next()) {
                items.add(read(rows));
            }
            return items;
        }
    }

    @Override
    public Item find(long id) throws SQLException {
        try (Connection connection = pool.getConnection()) {
            return find(connection, id);
        }
    }

    @Override
    public List<?> products() throws SQLException {
        try (Connection connection = pool.getConnection();
                PreparedStatement statement = connection.prepareStatement(ItemSql.PRODUCTS);
                ResultSet rows = statement.executeQuery()) {
            List<Product> products = new ArrayList<>();
            while (rows.next()) {
                products.add(new Product(
                        new ProductId(rows.getLong(1)),
                        rows.getString(2),
                        Grade.valueOf(rows.getString(3)),
                        new Money(rows.getLong(4)),
                        Optional.ofNullable(rows.getString(5)),
                        rows.getInt(6)));
            }
            return products;
        }
    }

    @Override
    public List<String> namesAlone() throws SQLException {
        try (Connection connection = pool.getConnection();
                PreparedStatement statement = connection.prepareStatement("SELECT name FROM item");
                ResultSet rows = statement.executeQuery()) {
            List<String> names = new ArrayList<>();
            while (rows.next()) {
                names.add(rows.getString(1));
            }
            return names;
        }
    }

    @Override
    public List<ItemBean> beans() throws SQLException {
        try (Connection connection = pool.getConnection();
                PreparedStatement statement = connection.prepareStatement(ItemSql.ALL);
                ResultSet rows = statement.executeQuery()) {
            List<ItemBean> beans = new ArrayList<>();
            while (rows.next()) {
                beans.add(readBean(rows));
            }
            return beans;
        }
    }

    @Override
    public List<ItemValue> values() throws SQLException {
        try (Connection connection = pool.getConnection();
                PreparedStatement statement = connection.prepareStatement(ItemSql.ALL);
                ResultSet rows = statement.executeQuery()) {
            List<ItemValue> values = new ArrayList<>();
            while (rows.next()) {
                values.add(readValue(rows));
            }
            return values;
        }
    }

    @Override
    public List<String> names() throws SQLException {
        return all().stream().map(Item::name).toList();
    }

    @Override
    public List<Item> five(long id) throws SQLException {
        try (Connection connection = pool.getConnection()) {
            return List.of(
                    find(connection, id),
                    find(connection, id + 1),
                    find(connection, id + 2),
                    find(connection, id + 3),
                    find(connection, id + 4));
        }
    }

    @Override
    public void addAll(List<Item> items) throws SQLException {
        // The pool rolls back after a failure, and turns autocommit on again.
        try (Connection connection = pool.getConnection();
                PreparedStatement statement = connection.prepareStatement(ItemTable.INSERT)) {
            connection.setAutoCommit(false);
            for (Item item : items) {
                bind(statement, item);
                statement.addBatch();
            }
            statement.executeBatch();
            connection.commit();
        }
    }

    private static Item find(Connection connection, long id) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(ItemSql.BY_ID)) {
            statement.setLong(1, id);
            try (ResultSet rows = statement.executeQuery()) {
                if (!rows.next()) {
                    throw new SQLException("There is no item " + id);
                }
                return read(rows);
            }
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

    private static ItemBean readBean(ResultSet row) throws SQLException {
        int number = row.getInt(6);
        Integer minimum = row.wasNull() ? null : number;
        ItemBean bean = new ItemBean();
        bean.setId(row.getLong(1));
        bean.setName(row.getString(2));
        bean.setSku(row.getString(3));
        bean.setNote(row.getString(4));
        bean.setStock(row.getInt(5));
        bean.setMinimum(minimum);
        bean.setViews(row.getLong(7));
        bean.setWeight(row.getDouble(8));
        bean.setActive(row.getBoolean(9));
        bean.setPrice(row.getBigDecimal(10));
        bean.setAdded(row.getObject(11, LocalDate.class));
        bean.setChanged(row.getObject(12, LocalDateTime.class));
        return bean;
    }

    private static ItemValue readValue(ResultSet row) throws SQLException {
        int number = row.getInt(6);
        Integer minimum = row.wasNull() ? null : number;
        return new ItemValue(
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

    private static void bind(PreparedStatement statement, Item item) throws SQLException {
        statement.setLong(1, item.id());
        statement.setString(2, item.name());
        statement.setString(3, item.sku());
        statement.setString(4, item.note());
        statement.setInt(5, item.stock());
        Integer minimum = item.minimum();
        if (minimum == null) {
            statement.setNull(6, Types.INTEGER);
        } else {
            statement.setInt(6, minimum);
        }
        statement.setLong(7, item.views());
        statement.setDouble(8, item.weight());
        statement.setBoolean(9, item.active());
        statement.setBigDecimal(10, item.price());
        statement.setObject(11, item.added());
        statement.setObject(12, item.changed());
    }
}
