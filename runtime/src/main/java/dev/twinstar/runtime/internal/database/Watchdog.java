package dev.twinstar.runtime.internal.database;

import java.sql.SQLException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Cancels a statement whose plan is cancelled, or that outlasts a timeout which its driver does not enforce. One thread
 * makes rounds, because waking a timer for each statement would cost as much as a small query. A cancel can block for as
 * long as its server is silent, so each statement that is due gets a thread of its own to send it.
 */
public final class Watchdog implements Undo {
    private static final long ROUND_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
    private static final int IDLE_ROUNDS = 100;
    private static final Set<Watchdog> WATCHING = ConcurrentHashMap.newKeySet();
    private static final AtomicBoolean PATROLLED = new AtomicBoolean();

    private final BooleanSupplier due;
    private final SqlAction canceller;

    /** A driver may look for its socket factory through this when it connects to cancel. */
    private final @Nullable ClassLoader callersLoader = Thread.currentThread().getContextClassLoader();

    /** Held while a cancel is on its way. A monitor would pin a virtual thread that waits for it. */
    private final ReentrantLock cancelling = new ReentrantLock();

    private volatile boolean closed;

    private Watchdog(BooleanSupplier due, SqlAction canceller) {
        this.due = due;
        this.canceller = canceller;
    }

    /** Runs {@code canceller} again and again from the time that {@code due} is true, which must answer at once. */
    public static Watchdog when(BooleanSupplier due, SqlAction canceller) {
        Watchdog watchdog = new Watchdog(due, canceller);
        WATCHING.add(watchdog);
        ensurePatrol();
        return watchdog;
    }

    public static Watchdog after(int seconds, SqlAction canceller) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
        return when(() -> System.nanoTime() - deadline >= 0, canceller);
    }

    private static void ensurePatrol() {
        if (!PATROLLED.get() && PATROLLED.compareAndSet(false, true)) {
            start("twinstar-timeouts", Watchdog::patrol, null);
        }
    }

    private static void start(String name, Runnable work, @Nullable ClassLoader loader) {
        Thread thread = new Thread(null, work, name, 0, false);
        thread.setContextClassLoader(loader);
        thread.setDaemon(true);
        thread.start();
    }

    private static void patrol() {
        try {
            for (int idle = 0; idle < IDLE_ROUNDS; idle = WATCHING.isEmpty() ? idle + 1 : 0) {
                LockSupport.parkNanos(ROUND_NANOS);
                WATCHING.forEach(Watchdog::cancelIfDue);
            }
        } finally {
            PATROLLED.set(false);
            if (!WATCHING.isEmpty()) {
                ensurePatrol();
            }
        }
    }

    private void cancelIfDue() {
        if (due.getAsBoolean() && WATCHING.remove(this)) {
            start("twinstar-cancel", this::cancelUntilClosed, callersLoader);
        }
    }

    /** A cancel is lost if it falls between two steps of the statement, so it is repeated. */
    private void cancelUntilClosed() {
        try {
            while (cancelUnlessClosed()) {
                LockSupport.parkNanos(ROUND_NANOS);
            }
        } catch (SQLException | RuntimeException e) {
            System.getLogger("dev.twinstar").log(System.Logger.Level.WARNING, "A statement could not be cancelled", e);
        }
    }

    private boolean cancelUnlessClosed() throws SQLException {
        cancelling.lock();
        try {
            if (!closed) {
                canceller.run();
            }
            return !closed;
        } finally {
            cancelling.unlock();
        }
    }

    /** Once this returns, no cancel can reach the connection's next statement. */
    @Override
    public void close() {
        WATCHING.remove(this);
        cancelling.lock();
        try {
            closed = true;
        } finally {
            cancelling.unlock();
        }
    }
}
