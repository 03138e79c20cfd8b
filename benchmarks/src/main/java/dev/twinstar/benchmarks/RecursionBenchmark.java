package dev.twinstar.benchmarks;

import dev.twinstar.Queries;
import dev.twinstar.Rule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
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

/** The closure of a graph with a million reachable pairs, against a semi-naive loop. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 2, time = 2)
@Measurement(iterations = 3, time = 3)
@Fork(value = 3, jvmArgsAppend = "-Xmx1g")
public class RecursionBenchmark {
    private static final int NODES = 1000;

    record Edge(int from, int to) {}

    @Queries
    interface Graphs {
        @Rule("[edges :> ?from ?to]")
        @Rule("[paths :> ?from ?via]; [edges :> ?via ?to]")
        Set<Edge> paths(List<Edge> edges);
    }

    private final Graphs graphs = new RecursionBenchmark_GraphsImpl();
    private final List<Edge> edges = new ArrayList<>();

    public static void main(String[] args) throws RunnerException {
        Duel.run(RecursionBenchmark.class);
    }

    /**
     * A ring with chords, in which every node reaches every node. The ids are scattered: small ones would give a record few
     * hash codes, and both contenders would spend their time on the collisions.
     */
    @Setup
    public void fill() {
        Random random = new Random(1);
        int[] ids = random.ints(0, Integer.MAX_VALUE).distinct().limit(NODES).toArray();
        for (int node = 0; node < NODES; node++) {
            edges.add(new Edge(ids[node], ids[(node + 1) % NODES]));
            edges.add(new Edge(ids[node], ids[random.nextInt(NODES)]));
        }
        Collections.shuffle(edges, random);
        Set<Edge> expected = byLoop();
        if (expected.size() != NODES * NODES || !byRule().equals(expected)) {
            throw new IllegalStateException("The contenders do not give the same rows");
        }
    }

    @Benchmark
    public void againstALoop(Duel duel, Blackhole results) throws Exception {
        duel.fight(this::byLoop, this::byRule, results);
    }

    private Set<Edge> byRule() {
        return graphs.paths(edges);
    }

    private Set<Edge> byLoop() {
        Map<Integer, List<Edge>> leaving = new HashMap<>();
        for (Edge edge : edges) {
            leaving.computeIfAbsent(edge.from(), key -> new ArrayList<>()).add(edge);
        }
        Set<Edge> paths = new HashSet<>(edges);
        List<Edge> found = new ArrayList<>(paths);
        while (!found.isEmpty()) {
            List<Edge> next = new ArrayList<>();
            for (Edge path : found) {
                for (Edge edge : leaving.getOrDefault(path.to(), List.of())) {
                    Edge longer = new Edge(path.from(), edge.to());
                    if (paths.add(longer)) {
                        next.add(longer);
                    }
                }
            }
            found = next;
        }
        return paths;
    }
}
