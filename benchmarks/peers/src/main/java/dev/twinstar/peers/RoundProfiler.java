package dev.twinstar.peers;

import dev.twinstar.peers.contenders.Library;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;
import org.openjdk.jmh.util.ListStatistics;

/**
 * Reports each contender's time and allocation to JMH, whose own profilers see only whole rounds. A figure is the median
 * over the rounds, which leaves out the turns that another process or a collection broke into.
 */
public final class RoundProfiler implements InternalProfiler {
    static final String JIT_BUSY = "jit.busy";

    // JMH makes the profiler and the benchmark, and gives neither a way to the other.
    private static final List<Map<Library, Lane.Cost>> ROUNDS = Collections.synchronizedList(new ArrayList<>());
    private static volatile JitWatch jit = new JitWatch();

    static void add(Map<Library, Lane.Cost> round) {
        // An iteration's own start would be too early, since the set-up and its warm-up run inside it.
        if (ROUNDS.isEmpty()) {
            jit = new JitWatch();
        }
        ROUNDS.add(round);
    }

    static String ratioLabel(Library library, Metric metric) {
        return Options.spelling(library) + "." + Options.spelling(metric);
    }

    static String baselineLabel(Metric metric) {
        return "baseline." + Options.spelling(metric);
    }

    @Override
    public String getDescription() {
        return "Time and allocation of each contender, against JDBC in the same round";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        ROUNDS.clear();
    }

    @Override
    public List<ScalarResult> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        List<ScalarResult> results = new ArrayList<>();
        results.add(new ScalarResult("rounds", ROUNDS.size(), "#", AggregationPolicy.SUM));
        results.add(new ScalarResult(JIT_BUSY, jit.busyShare(), "share", AggregationPolicy.AVG));
        for (Metric metric : Metric.values()) {
            String unit = metric == Metric.TIME ? "ns/call" : "B/call";
            results.add(median(baselineLabel(metric), unit, round -> cost(round, Library.JDBC, metric)));
            for (Library library : ROUNDS.get(0).keySet()) {
                results.add(median(
                        ratioLabel(library, metric),
                        "ratio",
                        round -> cost(round, library, metric) / cost(round, Library.JDBC, metric)));
            }
        }
        return results;
    }

    private static double cost(Map<Library, Lane.Cost> round, Library library, Metric metric) {
        return Objects.requireNonNull(round.get(library)).of(metric);
    }

    private static ScalarResult median(String label, String unit, ToDoubleFunction<Map<Library, Lane.Cost>> figure) {
        double median = new ListStatistics(ROUNDS.stream().mapToDouble(figure).toArray()).getPercentile(50);
        return new ScalarResult(label, median, unit, AggregationPolicy.AVG);
    }
}
