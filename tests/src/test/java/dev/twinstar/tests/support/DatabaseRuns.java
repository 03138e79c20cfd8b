package dev.twinstar.tests.support;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;

/** The runs of an {@link OnDatabases} test. {@code -Ddatabases=h2,sqlite} keeps only some. */
final class DatabaseRuns implements TestTemplateInvocationContextProvider {
    private static final ExtensionContext.Namespace NAMESPACE = ExtensionContext.Namespace.create(DatabaseRuns.class);
    private static final Set<Db> MISSED = ConcurrentHashMap.newKeySet();

    @Override
    public boolean supportsTestTemplate(ExtensionContext context) {
        return true;
    }

    @Override
    public boolean mayReturnZeroTestTemplateInvocationContexts(ExtensionContext context) {
        return System.getProperty("databases") != null;
    }

    @Override
    public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(ExtensionContext context) {
        Db[] listed =
                context.getRequiredTestMethod().getAnnotation(OnDatabases.class).value();
        String wanted = System.getProperty("databases");
        List<Db> kept = wanted == null
                ? List.of(Db.values())
                : Arrays.stream(wanted.toUpperCase(Locale.ROOT).split(","))
                        .map(Db::valueOf)
                        .toList();
        return Arrays.stream(listed.length == 0 ? Db.values() : listed)
                .filter(kept::contains)
                .map(Run::new);
    }

    private record Run(Db db) implements TestTemplateInvocationContext, ExecutionCondition, ParameterResolver {
        @Override
        public String getDisplayName(int index) {
            return db.name();
        }

        @Override
        public List<Extension> getAdditionalExtensions() {
            return List.of(this);
        }

        /** In CI a missing server is not skipped, so the test fails on starting it. */
        @Override
        public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
            if (!db.isServer()
                    || "true".equals(System.getenv("CI"))
                    || Binaries.find(db).isPresent()) {
                return ConditionEvaluationResult.enabled(null);
            }
            if (MISSED.add(db)) {
                System.err.println("Skipping: " + Binaries.advice(db));
            }
            return ConditionEvaluationResult.disabled(Binaries.advice(db));
        }

        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == TestDb.class;
        }

        @Override
        public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
            // Each class is run on its own when there are several JVMs, so only the session outlives it.
            ExtensionContext.Store session = context.getStore(ExtensionContext.StoreScope.LAUNCHER_SESSION, NAMESPACE);
            Server server = db.isServer() ? stored(session, db, () -> new Server(db), Server.class) : null;
            return stored(
                    context.getStore(NAMESPACE),
                    TestDb.class,
                    () -> new TestDb(db, server, context.getRequiredTestClass().isAnnotationPresent(LazyResults.class)),
                    TestDb.class);
        }

        /** JUnit closes what is stored when its context ends. */
        private static <T> T stored(ExtensionContext.Store store, Object key, Callable<T> maker, Class<T> type) {
            return store.computeIfAbsent(
                    key,
                    ignored -> {
                        try {
                            return maker.call();
                        } catch (Exception e) {
                            throw new IllegalStateException(e.getMessage(), e);
                        }
                    },
                    type);
        }
    }
}
