package dev.twinstar.benchmarks;

import dev.twinstar.tests.support.TpchData;
import dev.twinstar.tests.support.TpchRules;
import dev.twinstar.tests.support.TpchRulesImpl;
import java.time.LocalDate;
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
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;
import org.openjdk.jmh.runner.RunnerException;

/** Queries 1, 3 and 9 of TPC-H over 600,000 line items: the rules that the tests check, against loops by hand. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(3)
public class TpchBenchmark {
    private static final LocalDate LAST = LocalDate.of(1998, 9, 2);
    private static final LocalDate DAY = LocalDate.of(1995, 3, 15);
    private static final String SEGMENT = "BUILDING";
    private static final String COLOUR = "green";

    private final TpchRules rules = new TpchRulesImpl();
    private final TpchData data = TpchData.generate(0.1);

    public static void main(String[] args) throws RunnerException {
        Duel.run(TpchBenchmark.class, "-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch");
    }

    @Setup
    public void check() {
        if (!rules.query1(data, LAST).equals(TpchLoops.query1(data, LAST))
                || !rules.query3(data, SEGMENT, DAY).equals(TpchLoops.query3(data, SEGMENT, DAY))
                || !rules.query9(data, COLOUR).equals(TpchLoops.query9(data, COLOUR))) {
            throw new IllegalStateException("The contenders do not give the same rows");
        }
    }

    @Benchmark
    public void query1(Duel duel, Blackhole results) throws Exception {
        duel.fight(() -> TpchLoops.query1(data, LAST), () -> rules.query1(data, LAST), results);
    }

    @Benchmark
    public void query3(Duel duel, Blackhole results) throws Exception {
        duel.fight(() -> TpchLoops.query3(data, SEGMENT, DAY), () -> rules.query3(data, SEGMENT, DAY), results);
    }

    @Benchmark
    public void query9(Duel duel, Blackhole results) throws Exception {
        duel.fight(() -> TpchLoops.query9(data, COLOUR), () -> rules.query9(data, COLOUR), results);
    }
}
