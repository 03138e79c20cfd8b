package dev.twinstar.benchmarks;

import dev.twinstar.Queries;
import dev.twinstar.Rule;
import java.io.IOException;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The top ten of fifty million streamed rows, of all and of each page, in a small heap. */
public final class RuleTopBenchmark {
    private static final long ROWS = 50_000_000;
    private static final int PAGES = 101;

    record Click(long id, int page, long millis) {}

    @Queries
    interface Clicks {
        @Rule("[clicks :> ?id ?page ?millis]; [order ?millis desc]; [limit 10]")
        List<Click> slowest(Stream<Click> clicks);

        @Rule("[clicks :> ?id ?page ?millis]; [top 10 per ?page by ?millis desc]; [order ?millis desc]")
        List<Click> slowestOfEachPage(Stream<Click> clicks);
    }

    private RuleTopBenchmark() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        if (args.length == 0) {
            SmallHeap.run(RuleTopBenchmark.class, "small");
            return;
        }
        Clicks clicks = new RuleTopBenchmark_ClicksImpl();
        // The factor shares no divisor with the count of rows, so each value comes once.
        LongUnaryOperator scattered = id -> id * 30_901_699 % ROWS;
        measure("scattered", clicks::slowest, scattered, 10);
        measure("rising, so that every row leads", clicks::slowest, id -> id, 10);
        measure("scattered, for each page", clicks::slowestOfEachPage, scattered, 10 * PAGES);
    }

    private static void measure(
            String name, Function<Stream<Click>, List<Click>> rule, LongUnaryOperator millis, int expected) {
        DoubleSummaryStatistics live = new DoubleSummaryStatistics();
        long start = System.nanoTime();
        List<Click> top = rule.apply(LongStream.range(0, ROWS).mapToObj(id -> {
            if (id % (ROWS / 10) == 0) {
                live.accept(SmallHeap.live());
            }
            return new Click(id, (int) (id % PAGES), millis.applyAsLong(id));
        }));
        if (top.size() != expected
                || top.get(0).millis() != ROWS - 1
                || top.get(9).millis() != ROWS - 10) {
            throw new IllegalStateException("These are not the slowest");
        }
        System.out.printf(
                Locale.ROOT,
                "%s: %d rows in %.1f s, at most %.1f MB live%n",
                name,
                ROWS,
                (System.nanoTime() - start) / 1e9,
                live.getMax());
    }
}
