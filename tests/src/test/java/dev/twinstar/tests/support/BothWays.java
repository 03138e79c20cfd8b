package dev.twinstar.tests.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.DatabaseException;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/** Runs a batch with bulk inserts on and off, each time in a new database, and requires the same outcome. */
public final class BothWays {
    private final TestDb db;
    private final String[] schema;
    private String settings = "";
    private String check = "SELECT * FROM t ORDER BY n";

    /** {@code bulk} is whether any rows went the fast way. */
    public record Outcome(boolean bulk, String result, List<String> rows) {}

    public BothWays(TestDb db, String... schema) {
        this.db = db;
        this.schema = schema;
    }

    /** Adds to the URL. */
    public BothWays with(String more) {
        settings = more;
        return this;
    }

    public BothWays comparing(String query) {
        check = query;
        return this;
    }

    public Outcome run(ToLongFunction<Database> batch) throws IOException, SQLException {
        Outcome slow = run(batch, false);
        Outcome fast = run(batch, true);
        assertThat(slow.bulk()).isFalse();
        assertThat(fast.result()).isEqualTo(slow.result());
        assertThat(fast.rows()).isEqualTo(slow.rows());
        return fast;
    }

    private Outcome run(ToLongFunction<Database> batch, boolean allowed) throws IOException, SQLException {
        try (TestDb fresh = db.another();
                Connection connection = open(fresh)) {
            List<String> texts = new ArrayList<>();
            Database database = Database.builder(connection)
                    .bulkInserts(allowed)
                    .listener(event -> texts.add(event.sql()))
                    .build();
            String result;
            try {
                result = String.valueOf(batch.applyAsLong(database));
            } catch (DatabaseException e) {
                result = e.getClass().getSimpleName()
                        + (e.getCause() instanceof SQLException cause ? " " + cause.getSQLState() : "");
            }
            boolean bulk = texts.stream().anyMatch(text -> text.startsWith("COPY ") || text.contains("?), (?"));
            return new Outcome(bulk, result, fresh.rows(check));
        }
    }

    private Connection open(TestDb fresh) throws SQLException {
        fresh.run(schema);
        return fresh.dataSource(settings).getConnection();
    }
}
