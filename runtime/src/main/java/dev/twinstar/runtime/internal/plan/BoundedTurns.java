package dev.twinstar.runtime.internal.plan;

import dev.twinstar.runtime.spi.Step;
import dev.twinstar.runtime.spi.Turns;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Only calls take a turn. A plan nested in place takes none, so nothing that has a turn ever waits for one. */
final class BoundedTurns implements Turns {
    private final String plan;
    private final int atOnce;
    private final Semaphore free;

    /** A failure frees its turn before it has cancelled the branches of the steps that wait. */
    private volatile boolean failed;

    BoundedTurns(String plan, int atOnce) {
        this.plan = plan;
        this.atOnce = atOnce;
        this.free = new Semaphore(atOnce, true);
    }

    @Override
    public int atOnce() {
        return atOnce;
    }

    @Override
    public Step taking(Step step) {
        return running -> {
            Branch branch = Objects.requireNonNull(Branch.current());
            branch.await(() -> free.tryAcquire(Branch.POLL_MILLIS, TimeUnit.MILLISECONDS));
            try {
                if (failed) {
                    throw new Cancelled(plan + " is cancelled: a step has failed", null);
                }
                branch.check();
                step.run(running);
            } catch (Throwable failure) {
                if (!(failure instanceof Cancelled)) {
                    failed = true;
                }
                throw failure;
            } finally {
                free.release();
            }
        };
    }
}
