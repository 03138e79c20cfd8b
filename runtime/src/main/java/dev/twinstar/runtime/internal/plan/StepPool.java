package dev.twinstar.runtime.internal.plan;

import java.security.PrivilegedAction;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Where parallel steps run unless an executor is given. */
public final class StepPool {
    private static final int MOST_THREADS = 256;

    /**
     * Each context class loader has threads of its own. A step may leave its classes in a thread-local, and a thread that
     * other deployments kept busy would never let go of them.
     */
    private static final Map<ClassLoader, Executor> POOLS = Collections.synchronizedMap(new WeakHashMap<>());

    public static final Executor SHARED =
            task -> POOLS.computeIfAbsent(Thread.currentThread().getContextClassLoader(), loader -> newPool())
                    .execute(task);

    private StepPool() {}

    /** Steps mostly wait, so there is a thread for each. Past the limit, a plan's caller runs them. */
    private static Executor newPool() {
        return new ThreadPoolExecutor(
                0, MOST_THREADS, 10, TimeUnit.SECONDS, new SynchronousQueue<>(), StepPool::newThread);
    }

    /** Before JDK 24, a new thread keeps the loader of every class on its creator's stack, up to a privileged call. */
    @SuppressWarnings("removal")
    private static Thread newThread(Runnable task) {
        PrivilegedAction<Thread> create = () -> new Thread(null, task, "twinstar-step", 0, false);
        Thread thread = java.security.AccessController.doPrivileged(create);
        thread.setContextClassLoader(null);
        thread.setDaemon(true);
        return thread;
    }
}
