package dev.twinstar.benchmarks;

import dev.twinstar.Queries;
import dev.twinstar.Rule;
import java.io.IOException;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Ten million streamed ids through a source with arguments, in a small heap: in chunks, and then one at a time. */
public final class RuleArgumentsMemoryBenchmark {
    private static final long ROWS = 10_000_000;

    record Part(long id, String name) {}

    @Queries
    interface Parts {
        default Part part(long id) {
            return new Part(id, "Part " + id);
        }

        default List<Part> parts(List<Long> ids) {
            return ids.stream().map(this::part).toList();
        }

        @Rule("[ids :> ?id]; [parts(?id) :> id=?id name=?result]")
        Stream<String> inChunks(Stream<Long> ids);

        @Rule("[ids :> ?id]; [part(?id) :> name=?result]")
        Stream<String> oneByOne(Stream<Long> ids);
    }

    private RuleArgumentsMemoryBenchmark() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        if (args.length == 0) {
            SmallHeap.run(RuleArgumentsMemoryBenchmark.class, "small");
            return;
        }
        Parts parts = new RuleArgumentsMemoryBenchmark_PartsImpl();
        measure("in chunks", ids -> parts.inChunks(ids).count());
        measure("one by one", ids -> parts.oneByOne(ids).count());
    }

    private static void measure(String name, ToLongFunction<Stream<Long>> rule) {
        DoubleSummaryStatistics live = new DoubleSummaryStatistics();
        long start = System.nanoTime();
        long rows = rule.applyAsLong(LongStream.rangeClosed(1, ROWS).mapToObj(id -> {
            if (id % (ROWS / 10) == 0) {
                live.accept(SmallHeap.live());
            }
            return id;
        }));
        if (rows != ROWS) {
            throw new IllegalStateException("Rows were lost");
        }
        System.out.printf(
                Locale.ROOT,
                "%s: %d ids in %.1f s, at most %.1f MB live%n",
                name,
                ROWS,
                (System.nanoTime() - start) / 1e9,
                live.getMax());
    }
}
