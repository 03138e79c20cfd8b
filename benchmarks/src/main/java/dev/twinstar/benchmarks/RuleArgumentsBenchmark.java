package dev.twinstar.benchmarks;

import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Rule;
import dev.twinstar.runtime.Database;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.Server;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;
import org.openjdk.jmh.runner.RunnerException;

/** Three ids joined to ten million rows on PostgreSQL, against the {@code IN} query by hand. The forks share the table. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 5, time = 1)
@Measurement(iterations = 4, time = 1)
@Fork(3)
@SuppressWarnings("NullAway.Init") // JMH calls connect first
public class RuleArgumentsBenchmark {
    private static final String URL = "arguments.url";
    private static final int ROWS = 10_000_000;
    private static final List<Long> IDS = List.of(7L, 5_000_000L, 9_999_999L);

    record Part(long id, String name, int stock) {}

    record Named(long id, String name) {}

    @Queries
    interface Parts {
        @Query("SELECT ** FROM part WHERE id IN (:ids)")
        List<Part> parts(List<Long> ids);

        @Rule("[ids :> ?id]; [parts(?id) :> id=?id name=?name]")
        List<Named> named(List<Long> ids);
    }

    private Connection connection;
    private Parts parts;

    public static void main(String[] args) throws IOException, InterruptedException, RunnerException, SQLException {
        try (Server server = new Server(Db.POSTGRESQL);
                Connection connection = DriverManager.getConnection(server.url(""));
                Statement statement = connection.createStatement()) {
            statement.execute("""
                    CREATE UNLOGGED TABLE part AS
                    SELECT n::bigint AS id, 'Part ' || n AS name, 1 AS stock FROM generate_series(1, %d) n;
                    ALTER TABLE part ADD PRIMARY KEY (id);
                    ANALYZE part""".formatted(ROWS));
            Duel.run(RuleArgumentsBenchmark.class, "-D" + URL + "=" + server.url(""));
        }
    }

    @Setup
    public void connect() throws SQLException {
        connection = DriverManager.getConnection(System.getProperty(URL));
        parts = new RuleArgumentsBenchmark_PartsImpl(Database.of(connection));
        if (byHand().size() != IDS.size() || !Set.copyOf(parts.named(IDS)).equals(Set.copyOf(byHand()))) {
            throw new IllegalStateException("The contenders do not read the same rows");
        }
    }

    @TearDown
    public void close() throws SQLException {
        connection.close();
    }

    @Benchmark
    public void threeIds(Duel duel, Blackhole results) throws Exception {
        duel.fight(this::byHand, () -> parts.named(IDS), results);
    }

    private List<Named> byHand() throws SQLException {
        List<Named> named = new ArrayList<>();
        try (PreparedStatement select =
                connection.prepareStatement("SELECT id, name FROM part WHERE id IN (?, ?, ?)")) {
            for (int i = 0; i < IDS.size(); i++) {
                select.setLong(i + 1, IDS.get(i));
            }
            try (ResultSet row = select.executeQuery()) {
                while (row.next()) {
                    named.add(new Named(row.getLong(1), row.getString(2)));
                }
            }
        }
        return named;
    }
}
