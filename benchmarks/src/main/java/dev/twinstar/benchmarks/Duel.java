package dev.twinstar.benchmarks;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/**
 * Times a contender and its baseline in turns within each invocation. On a shared machine one fork can be half as slow
 * again as the next, which would drown a difference of a few percent.
 */
@State(Scope.Thread)
@AuxCounters(AuxCounters.Type.EVENTS)
public class Duel {
    public long baselineNanos;
    public long contenderNanos;

    /** How often each of the two was called. */
    public long calls;

    @Setup(Level.Iteration)
    public void reset() {
        baselineNanos = 0;
        contenderNanos = 0;
        calls = 0;
    }

    /** Each goes first once. */
    void fight(Callable<?> baseline, Callable<?> contender, Blackhole results) throws Exception {
        long start = System.nanoTime();
        results.consume(baseline.call());
        long second = System.nanoTime();
        results.consume(contender.call());
        results.consume(contender.call());
        long last = System.nanoTime();
        results.consume(baseline.call());
        baselineNanos += second - start + System.nanoTime() - last;
        contenderNanos += last - second;
        calls += 2;
    }

    /** Runs a class's duels, and prints the ratio in each fork. Each fork's JVM gets the arguments. */
    static Collection<RunResult> run(Class<?> benchmark, String... forkArguments) throws RunnerException {
        Collection<RunResult> runs = new Runner(new OptionsBuilder()
                        .include(benchmark.getName())
                        .jvmArgsAppend(forkArguments)
                        .shouldFailOnError(true)
                        .build())
                .run();
        for (RunResult run : runs) {
            List<Double> ratios = run.getBenchmarkResults().stream()
                    .map(fork -> total(fork, "contenderNanos") / total(fork, "baselineNanos"))
                    .sorted()
                    .toList();
            System.out.printf(
                    Locale.ROOT,
                    "%s: %.3f of its baseline (median of %d forks, %.3f to %.3f)%n",
                    run.getPrimaryResult().getLabel(),
                    ratios.get(ratios.size() / 2),
                    ratios.size(),
                    ratios.get(0),
                    ratios.get(ratios.size() - 1));
        }
        return runs;
    }

    /** How much longer one call of the contender took than one of the baseline. */
    static double extraNanos(BenchmarkResult fork) {
        return (total(fork, "contenderNanos") - total(fork, "baselineNanos")) / total(fork, "calls");
    }

    private static double total(BenchmarkResult fork, String counter) {
        return Objects.requireNonNull(fork.getSecondaryResults().get(counter)).getScore();
    }
}
