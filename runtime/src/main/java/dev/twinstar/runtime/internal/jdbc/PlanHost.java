package dev.twinstar.runtime.internal.jdbc;

import dev.twinstar.Query;
import dev.twinstar.runtime.internal.plan.Host;
import dev.twinstar.runtime.internal.plan.StepPool;
import dev.twinstar.runtime.spi.TransactionOptions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A database, as its plans see it. */
record PlanHost(JdbcDatabase database, String method) implements Host {

    @Override
    public @Nullable Executor executor() {
        return database.source instanceof ConnectionSource.Single || isInTransaction()
                ? null
                : Objects.requireNonNullElse(database.executor, StepPool.SHARED);
    }

    @Override
    public BooleanSupplier rollBackWatch() {
        OpenTransaction transaction = database.transactions.current();
        return transaction == null ? () -> false : transaction.attempt()::isRolledBack;
    }

    @Override
    public void afterCommit(Runnable action) {
        OpenTransaction transaction = database.transactions.current();
        if (transaction != null) {
            transaction.afterCommit(action);
        } else if (isInTransaction()) {
            new Activity(database, method).perform(this::checkBeforeOwnersCommit);
            database.transactions.afterOwnersCommit(action);
        } else {
            action.run();
        }
    }

    @Override
    public void contain(Runnable work) {
        if (isInTransaction() && database.vendor(method).hasSavepoints()) {
            database.useTransaction(TransactionOptions.of(method), work::run);
        } else {
            work.run();
        }
    }

    /** The method may have sent no statement, which would have asked for the check. */
    private void checkBeforeOwnersCommit() throws SQLException {
        Framework framework = database.framework;
        if (framework != null) {
            Connection connection = database.source.acquire();
            try {
                framework.checkBeforeCommit(connection, database.vendor(connection));
            } finally {
                database.source.release(connection);
            }
        }
    }

    private boolean isInTransaction() {
        return database.transactions.current() != null
                || new Activity(database, method).attempt(database.source::ownerHasTransaction);
    }

    @Override
    public boolean hasTrips() {
        return !(database.source instanceof ConnectionSource.None) && database.pipelines(method);
    }

    @Override
    public void trip(List<Query> queries) {
        Trip.run(database, method, queries);
    }
}
