package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinstar.Parallel;
import dev.twinstar.Queries;
import dev.twinstar.When;
import dev.twinstar.runtime.Database;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Deployments with class loaders of their own, which share the runtime. */
@Timeout(60)
class StepLoaderTest {
    private static final InheritableThreadLocal<Object> INHERITED = new InheritableThreadLocal<>();

    @Queries
    interface Steps {
        /** The barrier puts the two calls on two threads. */
        default void look(CyclicBarrier two, Map<Thread, ClassLoader> seen) throws Exception {
            seen.put(Thread.currentThread(), Thread.currentThread().getContextClassLoader());
            two.await();
        }

        @Parallel({"look", "look"})
        void both(CyclicBarrier two, Map<Thread, ClassLoader> seen) throws Exception;

        @When(parallel = "look")
        @Parallel("look")
        void handled(CyclicBarrier two, Map<Thread, ClassLoader> seen) throws Exception;
    }

    public interface Work {
        void run() throws Exception;
    }

    private final Steps steps = new StepLoaderTest_StepsImpl(Database.of(new JdbcDataSource()));

    /** Runs work as a deployment does: with its loader on the thread, in a thread-local, and behind a class on the stack. */
    private static void runIn(Deployment deployment, Work work) throws Exception {
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(deployment);
        INHERITED.set(deployment);
        try {
            deployment.entry.getConstructor(Work.class).newInstance(work).run();
        } finally {
            INHERITED.remove();
            Thread.currentThread().setContextClassLoader(before);
        }
    }

    private static Map<Thread, ClassLoader> seenBy(Steps steps, Deployment deployment) throws Exception {
        Map<Thread, ClassLoader> seen = new ConcurrentHashMap<>();
        runIn(deployment, () -> {
            steps.both(new CyclicBarrier(2), seen);
            steps.handled(new CyclicBarrier(2), seen);
        });
        return seen;
    }

    @Test
    void stepsAndHandlersHaveTheirCallersLoaderAndNoOtherDeploymentsThreads() throws Exception {
        Deployment first = new Deployment();
        Deployment second = new Deployment();

        Map<Thread, ClassLoader> ofFirst = seenBy(steps, first);
        Map<Thread, ClassLoader> ofSecond = seenBy(steps, second);

        assertThat(ofFirst.values()).containsOnly(first);
        assertThat(ofSecond.values()).containsOnly(second);
        assertThat(ofFirst.keySet()).filteredOn(ofSecond::containsKey).containsExactly(Thread.currentThread());
    }

    @Test
    void anExecutorsThreadsGetTheirOwnLoaderBack() throws Exception {
        ExecutorService executor = Executors.newFixedThreadPool(2);
        try {
            executor.submit(() -> {}).get();
            executor.submit(() -> {}).get();
            Database database =
                    Database.builder(new JdbcDataSource()).executor(executor).build();
            Deployment deployment = new Deployment();

            assertThat(seenBy(new StepLoaderTest_StepsImpl(database), deployment)
                            .values())
                    .containsOnly(deployment);
            assertThat(executor.submit(() -> Thread.currentThread().getContextClassLoader())
                            .get())
                    .isSameAs(Thread.currentThread().getContextClassLoader());
        } finally {
            executor.shutdown();
        }
    }

    @Test
    void idleThreadsDoNotKeepADeployment() throws Exception {
        Deployment deployment = new Deployment();
        WeakReference<ClassLoader> undeployed = new WeakReference<>(deployment);
        List<Thread> threads = List.copyOf(seenBy(steps, deployment).keySet());
        deployment = null;

        for (int tries = 0; tries < 20 && undeployed.get() != null; tries++) {
            System.gc();
            Thread.sleep(20);
        }

        assertThat(undeployed.get()).isNull();
        assertThat(threads).allMatch(Thread::isAlive);
    }

    /** A deployment's own class, whose protection domain holds the deployment's loader. */
    public static final class Entry implements Work {
        private final Work work;

        public Entry(Work work) {
            this.work = work;
        }

        @Override
        public void run() throws Exception {
            work.run();
        }
    }

    /** Defines its own copy of {@link Entry}. */
    private static final class Deployment extends ClassLoader {
        final Class<? extends Work> entry;

        Deployment() throws IOException {
            super(Entry.class.getClassLoader());
            try (InputStream file = Entry.class.getResourceAsStream("StepLoaderTest$Entry.class")) {
                byte[] bytes = file.readAllBytes();
                entry = defineClass(null, bytes, 0, bytes.length).asSubclass(Work.class);
            }
        }
    }
}
