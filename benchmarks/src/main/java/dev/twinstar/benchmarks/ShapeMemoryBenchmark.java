package dev.twinstar.benchmarks;

import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.Sql;
import java.sql.Connection;
import java.util.Locale;

/** A million statements, each of another shape, in a small heap. */
public final class ShapeMemoryBenchmark {
    private static final int SHAPES = 1_000_000;

    private ShapeMemoryBenchmark() {}

    public static void main(String[] args) throws Exception {
        if (args.length == 0) {
            SmallHeap.run(ShapeMemoryBenchmark.class, "small");
            return;
        }
        try (Connection connection = ItemTable.open()) {
            Items items = new ItemsImpl(Database.of(connection));
            double mostLive = 0;
            long start = System.nanoTime();
            for (int shape = 1; shape <= SHAPES; shape++) {
                long id = shape % 1000 + 1L;
                if (items.run(
                                        Sql.of("SELECT ** FROM item ")
                                                .identifier("t" + shape)
                                                .append(" WHERE id = :id"),
                                        id)
                                .id()
                        != id) {
                    throw new IllegalStateException("Shape " + shape + " read the wrong row");
                }
                mostLive = shape % (SHAPES / 10) == 0 ? Math.max(mostLive, SmallHeap.live()) : mostLive;
            }
            System.out.printf(
                    Locale.ROOT,
                    "%d shapes in %.1f s, at most %.1f MB live%n",
                    SHAPES,
                    (System.nanoTime() - start) / 1e9,
                    mostLive);
        }
    }
}
