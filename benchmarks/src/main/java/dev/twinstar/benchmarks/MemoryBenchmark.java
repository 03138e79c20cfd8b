package dev.twinstar.benchmarks;

import dev.twinstar.Batch;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Update;
import dev.twinstar.runtime.Database;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.Server;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Five million rows into each server through a batch, and out again as a stream, in a small heap. */
public final class MemoryBenchmark {
    private static final int ROWS = 5_000_000;

    private double mostLive;

    record Reading(long id, String note) {}

    @Queries
    interface Readings {
        @Update("CREATE TABLE reading (id BIGINT, note VARCHAR(60))")
        void create();

        @Batch("INSERT INTO reading (**) VALUES (:**)")
        long load(Stream<Reading> readings);

        @Query("SELECT ** FROM reading")
        Stream<Reading> all();
    }

    private MemoryBenchmark() {}

    /** Without an argument it starts the servers, and calls itself with the URL of each. */
    public static void main(String[] args) throws Exception {
        if (args.length > 0) {
            new MemoryBenchmark().measure(args[0]);
            return;
        }
        for (Db db : List.of(Db.POSTGRESQL, Db.MARIADB, Db.MYSQL)) {
            try (Server server = new Server(db)) {
                try (Connection admin = DriverManager.getConnection(server.url(""));
                        Statement statement = admin.createStatement()) {
                    statement.execute("CREATE SCHEMA memory");
                }
                SmallHeap.run(MemoryBenchmark.class, server.url("memory"));
            }
        }
    }

    private void measure(String url) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url)) {
            String name = connection.getMetaData().getDatabaseProductName();
            Readings readings = new MemoryBenchmark_ReadingsImpl(Database.of(connection));
            readings.create();
            report(
                    name + ", in",
                    () -> readings.load(LongStream.range(0, ROWS)
                            .mapToObj(id -> watched(new Reading(id, "a note of some forty characters on " + id)))));
            report(
                    name + ", out",
                    () -> readings.all()
                            .mapToLong(reading -> watched(reading).note().isEmpty() ? 0 : 1)
                            .sum());
        }
    }

    private Reading watched(Reading reading) {
        if (reading.id() % (ROWS / 10) == ROWS / 10 - 1) {
            mostLive = Math.max(mostLive, SmallHeap.live());
        }
        return reading;
    }

    private void report(String what, LongSupplier run) {
        mostLive = 0;
        long start = System.nanoTime();
        long rows = run.getAsLong();
        if (rows != ROWS) {
            throw new IllegalStateException(what + " gave " + rows + " rows");
        }
        System.out.printf(
                Locale.ROOT,
                "%s: %d rows in %.1f s, at most %.1f MB live%n",
                what,
                rows,
                (System.nanoTime() - start) / 1e9,
                mostLive);
    }
}
