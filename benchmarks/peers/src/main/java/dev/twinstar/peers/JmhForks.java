package dev.twinstar.peers;

import dev.twinstar.peers.contenders.Library;
import java.nio.file.Path;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** Runs {@link Interleaved} for one case, in a fork for each seed. */
final class JmhForks {
    private JmhForks() {}

    static Outcome measure(Case test, String url, List<Library> libraries, int forks, Path log) throws RunnerException {
        Collection<RunResult> runs = new Runner(new OptionsBuilder()
                        .include(Interleaved.class.getName())
                        .param("test", test.name())
                        .param("url", url)
                        .param(
                                "libraries",
                                libraries.stream().map(Library::name).collect(Collectors.joining(",")))
                        .param(
                                "seed",
                                IntStream.range(0, forks)
                                        .mapToObj(String::valueOf)
                                        .toArray(String[]::new))
                        .forks(1)
                        // A fixed heap is touched before the timing, and a serial collector leaves a core to the
                        // server.
                        .jvmArgsAppend("-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch", "-XX:+UseSerialGC")
                        .mode(Mode.AverageTime)
                        // The set-up warms up for as long as it takes.
                        .warmupIterations(0)
                        .measurementIterations(1)
                        .measurementTime(TimeValue.milliseconds(millisEach(test) * libraries.size()))
                        .addProfiler(RoundProfiler.class)
                        .shouldFailOnError(true)
                        .output(log.toString())
                        .build())
                .run();
        warnOfBusyJit(test, runs);
        Map<Metric, Figures> figures = new EnumMap<>(Metric.class);
        for (Metric metric : Metric.values()) {
            Map<Library, Ratio> ratios = new EnumMap<>(Library.class);
            libraries.forEach(library ->
                    ratios.put(library, new Ratio(scores(runs, RoundProfiler.ratioLabel(library, metric)))));
            figures.put(metric, new Figures(scores(runs, RoundProfiler.baselineLabel(metric)), ratios));
        }
        return new Outcome(test, figures);
    }

    /** A turn of inserts is one long call, so the usual time would hold too few. */
    private static long millisEach(Case test) {
        return test.workload() == Workload.INSERT ? 700 : 400;
    }

    private static void warnOfBusyJit(Case test, Collection<RunResult> runs) {
        for (double share : scores(runs, RoundProfiler.JIT_BUSY)) {
            if (share > 2 * JitWatch.QUIET) {
                System.err.printf(
                        Locale.ROOT, "%s: the JIT was busy for %.0f%% of a fork's timing%n", test.title(), 100 * share);
            }
        }
    }

    private static List<Double> scores(Collection<RunResult> runs, String label) {
        return runs.stream()
                .map(run -> Objects.requireNonNull(run.getSecondaryResults().get(label), label)
                        .getScore())
                .toList();
    }
}
