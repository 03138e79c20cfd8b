package dev.twinstar.runtime.internal.plan;

import org.jspecify.annotations.Nullable;

/**
 * The steps of one call of a plan, which are cancelled together: when one fails, when the thread that waits for them is
 * interrupted, or when the branch around them is. Threads are never interrupted, since some drivers close a connection
 * or a file when they are.
 */
public final class Branch {
    /** How often a waiting thread looks for a cancellation. */
    public static final long POLL_MILLIS = 20;

    private static final ThreadLocal<@Nullable Branch> CURRENT = new ThreadLocal<>();

    /** Spares a program without plans the thread-local. It need not be volatile: a thread that runs a step has set it. */
    private static boolean everUsed;

    private final String plan;
    private final @Nullable Branch parent = CURRENT.get();
    private final Thread caller = Thread.currentThread();
    private volatile @Nullable String reason;

    Branch(String plan) {
        this.plan = plan;
    }

    /** Null unless the thread is running a step. */
    public static @Nullable Branch current() {
        return everUsed ? CURRENT.get() : null;
    }

    public void stepFailed() {
        cancel("a step has failed");
    }

    void interrupted() {
        cancel("its thread was interrupted");
    }

    private synchronized void cancel(String why) {
        reason = reason == null ? why : reason;
    }

    public boolean isCancelled() {
        if (caller.isInterrupted()) {
            interrupted();
        }
        return reason != null || (parent != null && parent.isCancelled());
    }

    public void check() {
        if (isCancelled()) {
            throw cancelled(null);
        }
    }

    /** The exception that a step of this cancelled branch throws. */
    public Cancelled cancelled(@Nullable Throwable cause) {
        return reason == null && parent != null
                ? parent.cancelled(cause)
                : new Cancelled(plan + " is cancelled: " + reason, cause);
    }

    /** Waits a short while for something, and says whether it came. */
    interface Attempt {
        boolean succeeds() throws InterruptedException;
    }

    /** Repeats the attempt until it succeeds, or throws if the branch is cancelled first. */
    void await(Attempt attempt) {
        try {
            do {
                check();
            } while (!attempt.succeeds());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            interrupted();
            throw cancelled(e);
        }
    }

    void run(Runnable work) {
        runIn(this, work);
    }

    /** Runs what has to happen however a call ended, out of reach of the cancellation that may have ended it. */
    static void shielded(Runnable work) {
        Branch around = CURRENT.get();
        // The steps on other threads must not lose sight of the interrupt.
        if (around != null) {
            around.noteInterrupt();
        }
        boolean interrupted = Thread.interrupted();
        try {
            runIn(null, work);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void noteInterrupt() {
        for (Branch each = this; each != null; each = each.parent) {
            if (each.caller.isInterrupted()) {
                each.interrupted();
            }
        }
    }

    private static void runIn(@Nullable Branch branch, Runnable work) {
        everUsed = true;
        Branch before = CURRENT.get();
        CURRENT.set(branch);
        try {
            work.run();
        } finally {
            CURRENT.set(before);
        }
    }
}
