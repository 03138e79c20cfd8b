package dev.twinstar.benchmarks;

import dev.twinstar.runtime.Database;
import java.sql.Connection;
import java.sql.SQLException;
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

/** A thousand rows of twelve columns from H2 in memory, where the mapping is most of the cost. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(7)
@SuppressWarnings("NullAway.Init") // JMH calls fill first
public class ReadBenchmark {

    private Connection connection;
    private Items items;

    public static void main(String[] args) throws RunnerException {
        Duel.run(ReadBenchmark.class);
    }

    @Setup
    public void fill() throws SQLException {
        connection = ItemTable.open();
        items = new ItemsImpl(Database.of(connection));
        if (jdbc().size() != 1000 || !items.all().equals(jdbc())) {
            throw new IllegalStateException("The contenders do not read the same rows");
        }
    }

    @TearDown
    public void close() throws SQLException {
        connection.close();
    }

    @Benchmark
    public void thousandRows(Duel duel, Blackhole results) throws Exception {
        duel.fight(this::jdbc, items::all, results);
    }

    private List<Item> jdbc() throws SQLException {
        return ItemTable.readByHand(connection);
    }
}
