package dev.twinstar.runtime.internal.jdbc;

import dev.twinstar.Query;
import dev.twinstar.runtime.internal.jdbc.connection.ConnectionSource;
import dev.twinstar.runtime.internal.jdbc.connection.Transactions;
import dev.twinstar.runtime.internal.jdbc.statement.QueryPipeline;
import dev.twinstar.runtime.internal.jdbc.statement.StatementExecutor;
import dev.twinstar.runtime.internal.plan.Host;
import dev.twinstar.runtime.internal.plan.StepListeners;
import dev.twinstar.runtime.spi.TransactionOptions;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gives the plan {@code method} the threads, transactions and pipelines of a JDBC database. */
record JdbcPlanSupport(
        StatementExecutor statements, Transactions transactions, Executor steps, StepListeners listeners, String method)
        implements Host {
    @Override
    public @Nullable Executor executor() {
        return statements.connections().source instanceof ConnectionSource.Single || transactions.isOpen(method)
                ? null
                : steps;
    }

    @Override
    public BooleanSupplier rollBackWatch() {
        return transactions.rollBackWatch();
    }

    @Override
    public void afterCommit(Runnable action) {
        transactions.afterCommit(method, action);
    }

    @Override
    public void contain(Runnable work) {
        if (transactions.isOpen(method) && statements.vendor(method).hasSavepoints()) {
            transactions.use(TransactionOptions.of(method), work::run);
        } else {
            work.run();
        }
    }

    @Override
    public void inOneTransaction(Runnable work) {
        if (transactions.isOpen(method)) {
            work.run();
        } else {
            transactions.use(TransactionOptions.of(method), work::run);
        }
    }

    @Override
    public @Nullable Consumer<List<Query>> pipeline() {
        return statements.connections().source == ConnectionSource.NONE || !statements.pipelines(method)
                ? null
                : queries -> QueryPipeline.run(statements, method, queries);
    }
}
