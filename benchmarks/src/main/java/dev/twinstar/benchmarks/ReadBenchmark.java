package dev.twinstar.benchmarks;

import dev.twinstar.runtime.Database;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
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

        try (PreparedStatement statement = connection.prepareStatement(
                        "SELECT id, name, sku, note, stock, minimum, views, weight, active, price, added, changed FROM item");
                ResultSet rows = statement.executeQuery()) {
            List<Item> all = new ArrayList<>();
            while (rows.next()) {
                all.add(read(rows));
            }
            return all;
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
}
