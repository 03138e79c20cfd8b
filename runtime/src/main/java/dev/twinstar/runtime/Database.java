package dev.twinstar.runtime;

import dev.twinstar.runtime.internal.jdbc.DatabaseBuilder;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Where statements run: the argument of a generated class's constructor. It is thread-safe and holds nothing that needs
 * closing. Get one from the factories here; the interface is not for implementing, and may gain methods.
 */
public interface Database {
    /** Takes a connection for each call, and commits the call. Pooling is the data source's job. */
    static Database of(DataSource dataSource) {
        return builder(dataSource).build();
    }

    /** Runs everything on one connection, which is never closed, nor committed if its autocommit is off. */
    static Database of(Connection connection) {
        return builder(connection).build();
    }

    /** Takes its connections from a framework, and joins the framework's transactions. */
    static Database of(ConnectionProvider provider) {
        return builder(provider).build();
    }

    /** Like {@link #of(DataSource)}, with settings. */
    static Builder builder(DataSource dataSource) {
        return DatabaseBuilder.of(dataSource);
    }

    /** Like {@link #of(Connection)}, with settings. */
    static Builder builder(Connection connection) {
        return DatabaseBuilder.of(connection);
    }

    /** Like {@link #of(ConnectionProvider)}, with settings. */
    static Builder builder(ConnectionProvider provider) {
        return DatabaseBuilder.of(provider);
    }

    /**
     * Runs an action in a transaction, which every call that this thread makes on this database joins. It is committed
     * if the action returns, and rolled back if it throws. Inside another transaction it takes a savepoint.
     */
    <X extends Throwable> void useTransaction(Action<X> action) throws X;

    /** Like {@link #useTransaction}, for work that has a result. */
    <T extends @Nullable Object, X extends Throwable> T inTransaction(Work<T, X> work) throws X;

    /** Lends a connection for plain JDBC: that of the thread's transaction, if it has one. The work must not close it. */
    <T extends @Nullable Object> T withConnection(ConnectionWork<T> work);

    /** The body of a transaction. */
    @FunctionalInterface
    interface Action<X extends Throwable> {
        /** Does the work. */
        void run() throws X;
    }

    /** The body of a transaction that has a result. */
    @FunctionalInterface
    interface Work<T extends @Nullable Object, X extends Throwable> {
        /** Does the work. */
        T run() throws X;
    }

    /** Plain JDBC, whose exceptions come out as {@link DatabaseException}s. */
    @FunctionalInterface
    interface ConnectionWork<T extends @Nullable Object> {
        /** Does the work. */
        T run(Connection connection) throws SQLException;
    }

    /** The settings of a database. */
    interface Builder {
        /** Adds a listener, which is told of every statement. */
        Builder listener(StatementListener listener);

        /** Adds a listener, which is told when each step of a plan starts and ends. */
        Builder stepListener(StepListener listener);

        /** Sets the codec for {@code @Json} values other than strings. */
        Builder jsonCodec(JsonCodec codec);

        /** Sets the timeout of statements that have none of their own. It is rounded up to whole seconds. */
        Builder timeout(Duration timeout);

        /**
         * Sets where the steps of parallel plans run. By default that is a pool of daemon threads, shared by all databases.
         * A plan's caller runs the steps that the executor refuses or leaves waiting.
         */
        Builder executor(Executor executor);

        /**
         * Whether a large batch of plain inserts may go by {@code COPY} or by many rows in one statement, where the
         * outcome is the same. It may by default.
         */
        Builder bulkInserts(boolean allowed);

        /**
         * Sets what is thrown in the place of a {@link DatabaseException}. The result should have that as its cause,
         * since a transaction looks there for a conflict to retry after.
         */
        Builder exceptionTranslator(Function<DatabaseException, RuntimeException> translator);

        /** Makes the database. Nothing connects until the first call. */
        Database build();
    }
}
