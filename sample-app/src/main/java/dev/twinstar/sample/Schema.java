package dev.twinstar.sample;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Pattern;

/** The shop's tables for the length of a run. It drops those that it made, and never one that was there before. */
final class Schema implements AutoCloseable {
    private static final Pattern CREATE = Pattern.compile("CREATE TABLE (\\w+)");

    private final Connection connection;
    private final Deque<String> created = new ArrayDeque<>();

    Schema(Connection connection) {
        this.connection = connection;
    }

    void install() throws SQLException {
        String script = Resources.text("/db/schema.sql") + Resources.text("/db/seed.sql");
        for (String sql : script.strip().split(";\\R", -1)) {
            execute(sql);
            CREATE.matcher(sql).results().forEach(table -> created.push(table.group(1)));
        }
    }

    @Override
    public void close() throws SQLException {
        for (String table : created) {
            execute("DROP TABLE " + table);
        }
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
