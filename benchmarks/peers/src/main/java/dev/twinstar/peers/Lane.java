package dev.twinstar.peers;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.sql.SQLException;
import org.openjdk.jmh.infra.Blackhole;

/** Times the turns of one contender. */
final class Lane {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** Long enough to drown the clock and the cold caches, and short enough for a round to see one state of the machine. */
    private static final double TURN_NANOS = 5e6;

    private static final double SLOW_CALL_NANOS = 2e9;

    private final Workload.Job job;
    private final int lastKey;
    private final boolean repeatable;
    private int callsInTurn = 1;
    private long calls;
    private long key;
    private boolean slow;

    /** What one call cost, on average over a turn. */
    record Cost(double nanos, double bytes) {
        double of(Metric metric) {
            return metric == Metric.TIME ? nanos : bytes;
        }
    }

    Lane(Workload.Job job, Case test) {
        this.job = job;
        lastKey = test.rows() - 4;
        repeatable = test.workload() != Workload.INSERT;
    }

    /** Every contender is called through the same site, which has too many receivers to inline any. */
    Cost takeTurn(Blackhole results) throws SQLException {
        long bytesBefore = THREADS.getCurrentThreadAllocatedBytes();
        long start = System.nanoTime();
        for (int i = 0; i < callsInTurn; i++) {
            // H2 would answer a repeated key from its last result.
            key = key == lastKey ? 1 : key + 1;
            results.consume(job.run(key));
        }
        double nanos = (double) (System.nanoTime() - start);
        double bytes = (double) (THREADS.getCurrentThreadAllocatedBytes() - bytesBefore);
        Cost cost = new Cost(nanos / callsInTurn, bytes / callsInTurn);
        calls += callsInTurn;
        slow = cost.nanos() > SLOW_CALL_NANOS;
        if (repeatable) {
            // Turns are equal in time, not in calls, so that the slowest peer does not use up the run.
            callsInTurn = (int) Math.ceil((callsInTurn + TURN_NANOS / cost.nanos()) / 2);
        }
        return cost;
    }

    /** A call that takes seconds is a batch sent row by row. It has warmed itself up, and is too dear to repeat. */
    boolean isSlow() {
        return slow;
    }

    long calls() {
        return calls;
    }
}
