package dev.twinstar.benchmarks;

import dev.twinstar.Dialect;
import dev.twinstar.From;
import dev.twinstar.Id;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.Sql;
import dev.twinstar.runtime.spi.Call;
import dev.twinstar.runtime.spi.Draft;
import dev.twinstar.runtime.spi.Runner;
import dev.twinstar.runtime.spi.SqlTemplate;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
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

/** Each duel sets one job against ten that are a tenth of its size, so that a ratio of 1 means linear time. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 2, time = 2)
@Measurement(iterations = 2, time = 2)
@Fork(
        value = 3,
        jvmArgs = {"-Xms2g", "-Xmx2g"})
@SuppressWarnings("NullAway.Init") // JMH calls open first
public class ScaleBenchmark {
    private static final int ROWS = 200_000;
    private static final String CLAUSE = " OR (name = 'it''s' /* note */ [[ AND id = :id ]])";

    private Connection connection;
    private Families families;
    private Runner runner;

    record Child(@Id long id, String name) {}

    record Parent(@Id long id, @From("c") List<Child> children) {}

    @Queries
    interface Families {
        /** Each parent's ten rows are as far apart as they can be. */
        @Query("""
                SELECT c.parent AS id, ** FROM
                (SELECT mod(x, :rows / 10) AS parent, x AS id, 'child' AS name FROM system_range(1, :rows)) c""")
        List<Parent> gather(int rows);
    }

    public static void main(String[] args) throws RunnerException {
        Duel.run(ScaleBenchmark.class);
    }

    @Setup
    public void open() throws SQLException {
        connection = DriverManager.getConnection("jdbc:h2:mem:;QUERY_CACHE_SIZE=0");
        Database database = Database.of(connection);
        families = new ScaleBenchmark_FamiliesImpl(database);
        runner = Runner.of(database);
        List<Parent> parents = families.gather(ROWS);
        if (parents.size() != ROWS / 10 || parents.get(0).children().size() != 10) {
            throw new IllegalStateException("The rows are not gathered as meant");
        }
    }

    @TearDown
    public void close() throws SQLException {
        connection.close();
    }

    @Benchmark
    public void gathering(Duel duel, Blackhole results) throws Exception {
        duel.fight(tenTimes(() -> families.gather(ROWS / 10)), () -> families.gather(ROWS), results);
    }

    @Benchmark
    public void lexing(Duel duel, Blackhole results) throws Exception {
        int clauses = ((1 << 20) - 100) / CLAUSE.length();
        duel.fight(tenTimes(() -> finish(clauses / 10)), () -> finish(clauses), results);
    }

    /** What generated code does, short of sending the statement. A new template has an empty cache. */
    private Call finish(int clauses) {
        Draft draft = runner.draft(SqlTemplate.of("lexing", Dialect.PORTABLE, "**", "${sql}"));
        draft.sql(
                "sql",
                Sql.of("SELECT 1 FROM t WHERE a" + CLAUSE.repeat(clauses)).bind("id", Optional.of(1)));
        return draft.finish();
    }

    private static Callable<?> tenTimes(Supplier<?> job) {
        return () -> Stream.generate(job).limit(10).toList();
    }
}
