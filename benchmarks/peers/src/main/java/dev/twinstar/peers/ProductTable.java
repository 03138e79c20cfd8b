package dev.twinstar.peers;

import dev.twinstar.peers.contenders.Grade;
import dev.twinstar.peers.contenders.Money;
import dev.twinstar.peers.contenders.Product;
import dev.twinstar.peers.contenders.ProductId;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The table of {@link Product}s, with the same rows on every database. */
public final class ProductTable {
    public static final String COLUMNS = "id, name, grade, price_cents, note, stock";

    private static final List<Grade> GRADES = List.of(Grade.values());

    private ProductTable() {}

    static void create(Connection connection, int count) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("DROP TABLE IF EXISTS product");
            statement.execute("""
                    CREATE TABLE product (id BIGINT PRIMARY KEY, name VARCHAR(40), grade VARCHAR(9), price_cents BIGINT,
                        note VARCHAR(200), stock INT)""");
        }
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO product VALUES (?, ?, ?, ?, ?, ?)")) {
            for (Product product : products(count)) {
                insert.setLong(1, product.id().value());
                insert.setString(2, product.name());
                insert.setString(3, product.grade().name());
                insert.setLong(4, product.price().cents());
                insert.setString(5, product.note().orElse(null));
                insert.setInt(6, product.stock());
                insert.executeUpdate();
            }
        }
    }

    static List<Product> products(int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(id -> new Product(
                        new ProductId(id),
                        "Product " + id,
                        GRADES.get(id % GRADES.size()),
                        new Money(id * 10L),
                        id % 7 == 0 ? Optional.empty() : Optional.of("A note on " + id),
                        id % 50))
                .toList();
    }
}
