package dev.twinstar.runtime.internal.database;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Asks a database about itself. */
final class Catalogue {
    private Catalogue() {}

    interface Mapper<T> {
        T map(ResultSet row) throws SQLException;
    }

    static <T> List<T> rows(Connection connection, String sql, Mapper<T> mapper, String... values) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < values.length; i++) {
                statement.setString(i + 1, values[i]);
            }
            try (ResultSet results = statement.executeQuery()) {
                List<T> rows = new ArrayList<>();
                while (results.next()) {
                    rows.add(mapper.map(results));
                }
                return rows;
            }
        }
    }

    static boolean finds(Connection connection, String sql, String... values) throws SQLException {
        return !rows(connection, sql, row -> true, values).isEmpty();
    }
}
