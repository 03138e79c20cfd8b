package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.Jars;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.SqlRewriter;
import dev.twinstar.tests.support.TestDb;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the suite's tests a second time with each statement passed as an {@code Sql}. They must pass as they stand, and
 * send the same SQL as the constants do.
 */
class RunTimeTextIT {
    private static final List<Class<?>> SUITE = List.of(
            MarkerTest.class,
            NamesTest.class,
            ResultsTest.class,
            ParametersTest.class,
            DialectsTest.class,
            TypesTest.class,
            ArraysTest.class,
            ConversionTest.class,
            NestedTest.class,
            RowTypesTest.class,
            BatchTest.class);

    @TempDir
    static Path folder;

    private static URLClassLoader twins;

    @BeforeAll
    static void compileTwins() throws IOException {
        // A twin returns its rows from a default method, and so could not be narrowed as its original is.
        System.setProperty("twinstar.narrow", "false");
        List<String> arguments = new ArrayList<>(List.of(
                "-encoding",
                "UTF-8",
                "-d",
                folder.toString(),
                "-cp",
                System.getProperty("java.class.path"),
                "-processorpath",
                Jars.processorPath()));
        for (Class<?> test : SUITE) {
            String name = test.getSimpleName() + ".java";
            String twin = SqlRewriter.rewrite(Files.readString(Path.of("src/test/java/dev/twinstar/tests", name)));
            assertThat(twin).contains("Sql.of(");
            arguments.add(Files.writeString(
                            folder.resolve(name), twin.replace("package dev.twinstar.tests;", "package twins;"))
                    .toString());
        }
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)))
                .isZero();
        twins = new URLClassLoader(new URL[] {folder.toUri().toURL()}, RunTimeTextIT.class.getClassLoader());
    }

    @AfterAll
    static void closeTwins() throws IOException {
        twins.close();
        System.clearProperty("twinstar.narrow");
    }

    @OnDatabases
    void theSameSqlIsSentAndTheSameRowsComeBack(TestDb db) throws Exception {
        assumeTrue(db.kind() == Db.H2 || "true".equals(System.getenv("CI")), "it doubles the time of the suite");
        int compared = 0;
        for (Class<?> constant : SUITE) {
            Class<?> deferred = twins.loadClass("twins." + constant.getSimpleName());
            for (Method test : constant.getDeclaredMethods()) {
                OnDatabases on = test.getAnnotation(OnDatabases.class);
                if (on != null && (on.value().length == 0 || List.of(on.value()).contains(db.kind()))) {
                    List<String> sent = run(constant, test, db);
                    assertThat(run(deferred, test, db)).as(test.toString()).isEqualTo(sent);
                    compared += sent.size();
                }
            }
        }
        assertThat(compared).isGreaterThan(100);
    }

    private static List<String> run(Class<?> type, Method test, TestDb kind) throws Exception {
        try (TestDb db = kind.another()) {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            Object instance = constructor.newInstance();
            for (Method method : type.getDeclaredMethods()) {
                if (method.isAnnotationPresent(BeforeEach.class)) {
                    invoke(method, instance, db);
                }
            }
            invoke(type.getDeclaredMethod(test.getName(), test.getParameterTypes()), instance, db);
            return db.sent();
        }
    }

    private static void invoke(Method method, Object instance, TestDb db) throws IllegalAccessException {
        method.setAccessible(true);
        try {
            method.invoke(
                    instance,
                    Collections.nCopies(method.getParameterCount(), db).toArray());
        } catch (InvocationTargetException e) {
            throw new AssertionError(method + ": " + e.getCause(), e.getCause());
        }
    }
}
