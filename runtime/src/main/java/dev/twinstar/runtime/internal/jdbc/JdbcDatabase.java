package dev.twinstar.runtime.internal.jdbc;

import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.JsonCodec;
import dev.twinstar.runtime.internal.call.BatchElements;
import dev.twinstar.runtime.internal.call.CompiledStatement;
import dev.twinstar.runtime.internal.call.StatementDraft;
import dev.twinstar.runtime.internal.deferred.DeferredStatement;
import dev.twinstar.runtime.internal.failure.Unchecked;
import dev.twinstar.runtime.internal.plan.Frame;
import dev.twinstar.runtime.internal.database.Vendor;
import dev.twinstar.runtime.spi.BatchCall;
import dev.twinstar.runtime.spi.Call;
import dev.twinstar.runtime.spi.Draft;
import dev.twinstar.runtime.spi.Plan;
import dev.twinstar.runtime.spi.Projection;
import dev.twinstar.runtime.spi.Runner;
import dev.twinstar.runtime.spi.SqlStatement;
import dev.twinstar.runtime.spi.SqlTemplate;
import dev.twinstar.runtime.spi.TransactionOptions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A database reached through JDBC. */
final class JdbcDatabase implements Database, Runner {
    final ConnectionSource source;
    final @Nullable Framework framework;
    final Listeners listeners;
    final @Nullable JsonCodec json;
    final @Nullable Executor executor;

    /** In seconds; zero for none. */
    final int timeout;

    final boolean bulkInserts;
    final OpenStreams streams = new OpenStreams();
    final Transactions transactions = new Transactions(this);
    private final Function<DatabaseException, RuntimeException> translator;
    private volatile @Nullable Vendor vendor;
    private volatile @Nullable Boolean pipelines;

    JdbcDatabase(
            ConnectionSource source,
            Listeners listeners,
            @Nullable JsonCodec json,
            @Nullable Executor executor,
            int timeout,
            boolean bulkInserts,
            Function<DatabaseException, RuntimeException> translator) {
        this.translator = translator;
        this.bulkInserts = bulkInserts;
        this.source = source;
        this.framework =
                source instanceof ConnectionSource.Provided provided ? new Framework(provided.provider()) : null;
        this.listeners = listeners;
        this.json = json;
        this.executor = executor;
        this.timeout = timeout;
    }

    static JdbcDatabase behind(Runner runner) {
        return runner instanceof NarrowedDatabase narrowed ? narrowed.database : (JdbcDatabase) runner;
    }

    @Override
    public Call call(SqlStatement statement) {
        return new JdbcCall(this, (CompiledStatement) statement, null);
    }

    @Override
    public Draft draft(SqlTemplate template) {
        return draft((DeferredStatement) template, null);
    }

    Draft draft(DeferredStatement template, @Nullable Projection projection) {
        return new StatementDraft(
                template, () -> vendor(template.method()), finished -> new JdbcCall(this, finished, projection));
    }

    @Override
    public <E extends @Nullable Object> BatchCall streamedBatch(
            String method, Stream<E> elements, Function<E, Call> call) {
        return new JdbcBatch(this, method, new BatchElements<>(elements, call));
    }

    @Override
    public <X extends Throwable> void useTransaction(Action<X> action) throws X {
        useTransaction(TransactionOptions.of("Database.useTransaction"), action);
    }

    @Override
    public <T extends @Nullable Object, X extends Throwable> T inTransaction(Work<T, X> work) throws X {
        return transactions.run(TransactionOptions.of("Database.inTransaction"), work);
    }

    @Override
    public void useTransaction(TransactionOptions options, Action<? extends Throwable> body) {
        Work<Boolean, Throwable> work = () -> {
            body.run();
            return true;
        };
        transactions.run(options, work);
    }

    @Override
    public <T extends @Nullable Object> T inTransaction(TransactionOptions options, Work<T, ? extends Throwable> body) {
        return transactions.run(options, body);
    }

    @Override
    public <T extends @Nullable Object> T withConnection(ConnectionWork<T> work) {
        Activity activity = new Activity(this, "Database.withConnection");
        return activity.attempt(() -> {
            try (Lease lease = activity.lease()) {
                T result = lease.lend(work);
                lease.succeed();
                return result;
            }
        });
    }

    @Override
    public Plan plan(String method) {
        return new Frame(method, new PlanHost(this, method));
    }

    @Override
    public Runner forOwnStatement() {
        return this;
    }

    /** What users see of a failure. Each passes here once, from where it is made. */
    RuntimeException reported(DatabaseException failure) {
        try {
            return Objects.requireNonNull(translator.apply(failure), "The exception translator returned null");
        } catch (RuntimeException broken) {
            Unchecked.suppress(failure, broken);
            return failure;
        }
    }

    /** A statement's timeout, cut to what is left of a framework's transaction. */
    int timeLimit(int seconds) {
        return framework == null ? seconds : framework.timeLimit(seconds);
    }

    /** For a method that must know the database before it has a statement to send. */
    Vendor vendor(String method) {
        Vendor known = vendor;
        return known != null ? known : ask(method, lease -> lease.vendor);
    }

    boolean pipelines(String method) {
        Boolean known = pipelines;
        if (known == null) {
            known = ask(method, lease -> lease.vendor.pipelines(lease.connection));
            pipelines = known;
        }
        return known;
    }

    private <T> T ask(String method, Function<Lease, T> question) {
        Activity activity = new Activity(this, method);
        return activity.attempt(() -> {
            try (Lease lease = activity.lease()) {
                return question.apply(lease);
            }
        });
    }

    /** The first connection says which database this is. */
    Vendor vendor(Connection connection) throws SQLException {
        Vendor known = vendor;
        if (known == null) {
            known = Vendor.of(connection).withSettingsOf(connection);
            vendor = known;
        }
        return known;
    }
}
