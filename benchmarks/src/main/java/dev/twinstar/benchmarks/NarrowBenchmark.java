package dev.twinstar.benchmarks;

import dev.twinstar.runtime.Database;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.Server;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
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

/** A caller that reads one column of twelve from a thousand rows on PostgreSQL, against the whole row by hand. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(5)
@SuppressWarnings("NullAway.Init") // JMH calls fill first
public class NarrowBenchmark {
    private Server server;
    private Connection connection;
    private Items items;

    public static void main(String[] args) throws RunnerException {
        Duel.run(NarrowBenchmark.class);
    }

    @Setup
    public void fill() throws IOException, InterruptedException, SQLException {
        server = new Server(Db.POSTGRESQL);
        connection = DriverManager.getConnection(server.url(""));
        try (Statement statement = connection.createStatement()) {
            statement.execute("""
                    CREATE TABLE item AS SELECT x::bigint AS id, 'Item ' || x AS name, 'S' || x AS sku,
                        'A note on ' || x AS note, x % 50 AS stock, nullif(x % 7, 0) AS minimum, x * 1000::bigint AS views,
                        x / 4::float8 AS weight, x % 2 = 0 AS active, (x / 10.0)::numeric(9, 2) AS price,
                        DATE '2020-01-01' + x AS added, TIMESTAMP '2020-01-01' + x * INTERVAL '1 hour' AS changed
                    FROM generate_series(1, 1000) x""");
        }
        items = new ItemsImpl(Database.of(connection));
        if (byHand().size() != 1000 || !narrowed().equals(byHand())) {
            throw new IllegalStateException("The contenders do not read the same names");
        }
    }

    @TearDown
    public void close() throws IOException, SQLException {
        connection.close();
        server.close();
    }

    @Benchmark
    public void oneColumnOfTwelve(Duel duel, Blackhole results) throws Exception {
        duel.fight(this::byHand, this::narrowed, results);
    }

    private List<String> narrowed() {
        return items.all().stream().map(Item::name).toList();
    }

    private List<String> byHand() throws SQLException {
        return ItemTable.readByHand(connection).stream().map(Item::name).toList();
    }
}
