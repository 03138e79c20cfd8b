package dev.twinstar.runtime.internal.jdbc;

import dev.twinstar.runtime.ConnectionProvider;
import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.JsonCodec;
import dev.twinstar.runtime.StatementListener;
import dev.twinstar.runtime.StepListener;
import dev.twinstar.runtime.internal.jdbc.connection.ConnectionSource;
import dev.twinstar.runtime.internal.jdbc.connection.Connections;
import dev.twinstar.runtime.internal.jdbc.connection.FrameworkConnections;
import dev.twinstar.runtime.internal.jdbc.connection.TransactionAwareProxy;
import dev.twinstar.runtime.internal.jdbc.connection.Transactions;
import dev.twinstar.runtime.internal.jdbc.statement.Listeners;
import dev.twinstar.runtime.internal.jdbc.statement.StatementExecutor;
import dev.twinstar.runtime.internal.plan.StepListeners;
import dev.twinstar.runtime.internal.plan.StepPool;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Collects the settings of a database. */
public final class DatabaseBuilder implements Database.Builder {
    private final ConnectionSource source;
    private final List<StatementListener> listeners = new ArrayList<>();
    private final List<StepListener> stepListeners = new ArrayList<>();
    private @Nullable JsonCodec json;
    private Executor executor = StepPool.SHARED;
    private int timeoutSeconds;
    private boolean bulkInserts = true;
    private Function<DatabaseException, RuntimeException> translator = failure -> failure;

    private DatabaseBuilder(ConnectionSource source) {
        this.source = source;
    }

    public static DatabaseBuilder of(DataSource dataSource) {
        return TransactionAwareProxy.in(Objects.requireNonNull(dataSource, "dataSource"))
                .map(DatabaseBuilder::of)
                .orElseGet(() -> new DatabaseBuilder(dataSource::getConnection));
    }

    public static DatabaseBuilder of(Connection connection) {
        return new DatabaseBuilder(new ConnectionSource.Single(Objects.requireNonNull(connection, "connection")));
    }

    public static DatabaseBuilder of(ConnectionProvider provider) {
        return new DatabaseBuilder(new FrameworkConnections(Objects.requireNonNull(provider, "provider")));
    }

    public static DatabaseBuilder withoutConnections() {
        return new DatabaseBuilder(ConnectionSource.NONE);
    }

    @Override
    public Database.Builder listener(StatementListener listener) {
        listeners.add(Objects.requireNonNull(listener, "listener"));
        return this;
    }

    @Override
    public Database.Builder stepListener(StepListener listener) {
        stepListeners.add(Objects.requireNonNull(listener, "listener"));
        return this;
    }

    @Override
    public Database.Builder jsonCodec(JsonCodec codec) {
        json = Objects.requireNonNull(codec, "codec");
        return this;
    }

    @Override
    public Database.Builder timeout(Duration timeout) {
        if (timeout.isNegative()
                || timeout.isZero()
                || timeout.compareTo(Duration.ofSeconds(Connections.LONGEST_SECONDS)) > 0) {
            throw new IllegalArgumentException("A timeout is more than zero and at most 24 days, but got " + timeout);
        }
        timeoutSeconds = (int) timeout.plusNanos(999_999_999).toSeconds();
        return this;
    }

    @Override
    public Database.Builder executor(Executor steps) {
        executor = Objects.requireNonNull(steps, "executor");
        return this;
    }

    @Override
    public Database.Builder bulkInserts(boolean allowed) {
        bulkInserts = allowed;
        return this;
    }

    @Override
    public Database.Builder exceptionTranslator(Function<DatabaseException, RuntimeException> translation) {
        translator = Objects.requireNonNull(translation, "translator");
        return this;
    }

    @Override
    public Database build() {
        Connections connections = new Connections(source, translator);
        StatementExecutor statements = new StatementExecutor(
                connections, new Listeners(List.copyOf(listeners)), json, timeoutSeconds, bulkInserts);
        return new JdbcDatabase(
                statements, new Transactions(connections), executor, new StepListeners(List.copyOf(stepListeners)));
    }
}
