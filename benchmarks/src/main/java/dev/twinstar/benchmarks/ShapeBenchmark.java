package dev.twinstar.benchmarks;

import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.LongFunction;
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

/** One row by key from H2 in memory: statements finished at run time, against the constant that they come to. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(5)
@SuppressWarnings("NullAway.Init") // JMH calls fill first
public class ShapeBenchmark {
    private static final int CALLS = 100;

    private Connection connection;
    private Items items;

    public static void main(String[] args) throws RunnerException {
        Duel.run(ShapeBenchmark.class);
    }

    @Setup
    public void fill() throws SQLException {
        connection = ItemTable.open();
        items = new ItemsImpl(Database.of(connection));
        if (!items.find(7).equals(withFragments(7)) || !items.find(7).equals(withSql(7))) {
            throw new IllegalStateException("The contenders do not read the same row");
        }
    }

    @TearDown
    public void close() throws SQLException {
        connection.close();
    }

    @Benchmark
    public void identifierAndFragments(Duel duel, Blackhole results) throws Exception {
        duel.fight(calls(items::find), calls(this::withFragments), results);
    }

    @Benchmark
    public void sqlBuiltForEachCall(Duel duel, Blackhole results) throws Exception {
        duel.fight(calls(items::find), calls(this::withSql), results);
    }

    private Item withFragments(long id) {
        return items.search("item", id, null);
    }

    private Item withSql(long id) {
        return items.run(Sql.of("SELECT ** FROM ").identifier("item").append(" WHERE id = :id"), id);
    }

    /** Different keys, since H2 would answer a repeated one from its last result. */
    private static Callable<?> calls(LongFunction<Item> find) {
        return () -> {
            Item[] found = new Item[CALLS];
            Arrays.setAll(found, i -> find.apply(i + 1));
            return found;
        };
    }
}
