package dev.twinstar.processor.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.twinstar.processor.Project;
import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.StepEvent;
import dev.twinstar.runtime.StepInfo;
import dev.twinstar.runtime.StepListener;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random plans, compiled and run, against a model. {@code -Dplans=1000} makes it thorough. */
class RandomPlansTest {
    private static final int COUNT = Integer.getInteger("plans", 40);

    @TempDir
    static Path folder;

    private static URLClassLoader loader;

    /** Gives each call a value of its own, and fails the first call of one method. */
    private static final class Log implements BiFunction<String, List<String>, String> {
        final List<String> names = new ArrayList<>();
        final List<String> calls = new ArrayList<>();
        final RuntimeException failure = new IllegalStateException("injected");
        private final String failing;

        Log(String failing) {
            this.failing = failing;
        }

        @Override
        public synchronized String apply(String name, List<String> arguments) {
            boolean fails = name.equals(failing) && !names.contains(name);
            names.add(name);
            calls.add(name + arguments);
            if (fails) {
                throw failure;
            }
            return name + "#" + calls.size();
        }
    }

    private record Told(List<String> calls) implements StepListener {
        @Override
        public StepListener onStart(StepInfo step) {
            calls.add("start " + name(step) + " " + step.index() + "/" + step.count());
            return this;
        }

        @Override
        public void onStep(StepEvent event) {
            calls.add((event.failure() == null ? "done " : "failed ") + name(event));
        }

        private static String name(StepInfo step) {
            return step.method().substring(step.method().indexOf('.') + 1);
        }
    }

    @BeforeAll
    static void compile() throws IOException {
        Map<String, String> sources = new HashMap<>();
        for (int seed = 0; seed < COUNT; seed++) {
            sources.put("P" + seed, "public " + plans(seed).source("P" + seed));
        }
        Project project = new Project(folder);
        project.compile(sources);
        loader =
                new URLClassLoader(new URL[] {project.classes.toUri().toURL()}, RandomPlansTest.class.getClassLoader());
    }

    @AfterAll
    static void close() throws IOException {
        loader.close();
    }

    private static RandomPlans plans(int seed) {
        return new RandomPlans(seed, seed % 2 == 0);
    }

    private static Throwable run(int seed, Database database, Log log) throws ReflectiveOperationException {
        Class<?> type = loader.loadClass("app.P" + seed + "Impl");
        try {
            type.getMethod("root", BiFunction.class)
                    .invoke(type.getConstructor(Database.class).newInstance(database), log);
            return null;
        } catch (InvocationTargetException e) {
            return e.getCause();
        }
    }

    @Test
    void onOneConnectionEveryCallAndArgumentIsTheModels() throws Exception {
        try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:")) {
            for (int seed = 0; seed < COUNT; seed++) {
                RandomPlans plans = plans(seed);
                for (String failing : Stream.concat(
                                Stream.of("", "open", "close"),
                                plans.leaves.stream().map(RandomPlans.Node::name))
                        .toList()) {
                    Log expected = new Log(failing);
                    Log actual = new Log(failing);
                    boolean fails = catchThrowable(() -> plans.model(expected, expected.calls::add, () -> {})) != null;

                    Throwable thrown = run(
                            seed,
                            Database.builder(connection)
                                    .stepListener(new Told(actual.calls))
                                    .build(),
                            actual);

                    assertThat(actual.calls)
                            .as("failing %s in %s", failing, plans.source("P" + seed))
                            .isEqualTo(expected.calls);
                    assertThat(thrown).isSameAs(fails ? actual.failure : null);
                }
            }
        }
    }

    @Test
    void onThreadsTheCountsAndTheOrderOfStepsAreTheModels() throws Exception {
        ExecutorService one = Executors.newSingleThreadExecutor();
        try {
            for (int seed = 0; seed < COUNT; seed += 2) {
                compareOnThreads(seed, Database.of(new JdbcDataSource()));
                compareOnThreads(
                        seed,
                        Database.builder(new JdbcDataSource()).executor(one).build());
            }
        } finally {
            one.shutdown();
        }
    }

    private static void compareOnThreads(int seed, Database database) throws ReflectiveOperationException {
        RandomPlans plans = plans(seed);
        String source = plans.source("P" + seed);
        Log expected = new Log("");
        List<Integer> ends = new ArrayList<>();
        plans.model(expected, told -> {}, () -> ends.add(expected.names.size()));
        Log actual = new Log("");

        assertThat(run(seed, database, actual)).isNull();

        assertThat(actual.names).as(source).containsExactlyInAnyOrderElementsOf(expected.names);
        for (int end : plans.root.order().equals("Parallel") ? List.<Integer>of() : ends) {
            assertThat(actual.names.subList(0, end))
                    .as(source)
                    .containsExactlyInAnyOrderElementsOf(expected.names.subList(0, end));
        }
        for (String failing : new TreeSet<>(expected.names)) {
            Log broken = new Log(failing);
            assertThat(run(seed, database, broken))
                    .as("failing %s in %s", failing, source)
                    .isSameAs(broken.failure);
            assertThat(Collections.frequency(broken.names, "close"))
                    .isEqualTo(Collections.frequency(broken.names, "open") - (failing.equals("open") ? 1 : 0));
            assertThat(broken.names)
                    .allMatch(name -> name.equals("alert")
                            || Collections.frequency(broken.names, name)
                                    <= Collections.frequency(expected.names, name));
        }
    }
}
