package dev.twinstar.peers;

import dev.twinstar.peers.contenders.Library;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/**
 * Gives each contender a turn in each round, in a shuffled order, so that the machine's noise falls on all.
 *
 * <p>A fork runs one case and none of the checks, so the JIT sees one driver and one use of each library. The contenders
 * share the compiled code of the driver and the pool, so what one does to its profile is borne by all, JDBC included.
 */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls open first
public class Interleaved {
    private static final long LONGEST_WAIT_FOR_JIT_NANOS = 10_000_000_000L;

    @Param("")
    public String test;

    @Param("")
    public String url;

    @Param("")
    public String libraries;

    @Param("0")
    public long seed;

    private final Map<Library, Lane> lanes = new EnumMap<>(Library.class);
    private Arena arena;
    private Random random;

    @Setup
    public void open(Blackhole results) throws SQLException {
        Case chosen = Case.valueOf(test);
        random = new Random(seed);
        arena = new Arena(chosen, url);
        for (Library library : shuffled(
                List.of(libraries.split(",", -1)).stream().map(Library::valueOf).toList())) {
            lanes.put(library, new Lane(arena.enter(library), chosen));
        }
        callEach(chosen.workload().warmUpCalls(), results);
        awaitJit(results);
    }

    @TearDown
    public void close() throws SQLException {
        arena.close();
    }

    @Benchmark
    public void round(Blackhole results) throws SQLException {
        RoundProfiler.add(play(lanes.keySet(), results));
    }

    /** A warm-up of fixed length would leave the slow contenders cold. */
    private void callEach(int calls, Blackhole results) throws SQLException {
        List<Library> cold = new ArrayList<>(lanes.keySet());
        while (!cold.isEmpty()) {
            play(cold, results);
            cold.removeIf(
                    library -> lane(library).calls() >= calls || lane(library).isSlow());
        }
    }

    private void awaitJit(Blackhole results) throws SQLException {
        long start = System.nanoTime();
        List<Library> players = lanes.keySet().stream()
                .filter(library -> !lane(library).isSlow())
                .toList();
        JitWatch watch;
        do {
            watch = new JitWatch();
            while (watch.millis() < 1000) {
                play(players, results);
            }
        } while (watch.busyShare() > JitWatch.QUIET && System.nanoTime() - start < LONGEST_WAIT_FOR_JIT_NANOS);
    }

    private Map<Library, Lane.Cost> play(Collection<Library> players, Blackhole results) throws SQLException {
        Map<Library, Lane.Cost> costs = new EnumMap<>(Library.class);
        for (Library library : shuffled(players)) {
            arena.reset();
            costs.put(library, lane(library).takeTurn(results));
        }
        return costs;
    }

    private List<Library> shuffled(Collection<Library> players) {
        List<Library> order = new ArrayList<>(players);
        Collections.shuffle(order, random);
        return order;
    }

    private Lane lane(Library library) {
        return Objects.requireNonNull(lanes.get(library));
    }
}
