package dev.twinstar.runtime.internal.jdbc;

import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.internal.call.BatchElements;
import dev.twinstar.runtime.internal.call.CompiledStatement;
import dev.twinstar.runtime.internal.call.StatementDraft;
import dev.twinstar.runtime.internal.call.StatementRunner;
import dev.twinstar.runtime.internal.deferred.DeferredStatement;
import dev.twinstar.runtime.internal.jdbc.batch.JdbcBatch;
import dev.twinstar.runtime.internal.jdbc.connection.Operation;
import dev.twinstar.runtime.internal.jdbc.connection.Transactions;
import dev.twinstar.runtime.internal.jdbc.statement.PageableJdbcCall;
import dev.twinstar.runtime.internal.jdbc.statement.StatementExecutor;
import dev.twinstar.runtime.internal.plan.Frame;
import dev.twinstar.runtime.internal.plan.StepListeners;
import dev.twinstar.runtime.spi.BatchCall;
import dev.twinstar.runtime.spi.Call;
import dev.twinstar.runtime.spi.Draft;
import dev.twinstar.runtime.spi.Plan;
import dev.twinstar.runtime.spi.Projection;
import dev.twinstar.runtime.spi.SqlStatement;
import dev.twinstar.runtime.spi.SqlTemplate;
import dev.twinstar.runtime.spi.TransactionOptions;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A database reached through JDBC. It hands each call to the part that does the work. */
final class JdbcDatabase implements Database, StatementRunner {
    final StatementExecutor statements;
    private final Transactions transactions;
    private final Executor steps;
    private final StepListeners listeners;

    JdbcDatabase(StatementExecutor statements, Transactions transactions, Executor steps, StepListeners listeners) {
        this.statements = statements;
        this.transactions = transactions;
        this.steps = steps;
        this.listeners = listeners;
    }

    @Override
    public Call call(SqlStatement statement, @Nullable Projection projection) {
        return new PageableJdbcCall(statements, (CompiledStatement) statement, projection);
    }

    @Override
    public Draft draft(SqlTemplate template, @Nullable Projection projection) {
        DeferredStatement deferred = (DeferredStatement) template;
        return new StatementDraft(
                deferred,
                () -> statements.vendor(deferred.method()),
                finished -> new PageableJdbcCall(statements, finished, projection));
    }

    @Override
    public <E extends @Nullable Object> BatchCall streamedBatch(
            String method, Stream<E> elements, Function<E, Call> call) {
        return new JdbcBatch(statements, transactions, method, new BatchElements<>(elements, call));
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
        transactions.use(options, body);
    }

    @Override
    public <T extends @Nullable Object> T inTransaction(TransactionOptions options, Work<T, ? extends Throwable> body) {
        return transactions.run(options, body);
    }

    @Override
    public <T extends @Nullable Object> T withConnection(ConnectionWork<T> work) {
        return new Operation(statements.connections(), "Database.withConnection").withLease(lease -> {
            T result = lease.lend(work);
            lease.succeed();
            return result;
        });
    }

    @Override
    public Plan plan(String method) {
        return new Frame(method, new JdbcPlanSupport(statements, transactions, steps, listeners, method));
    }
}
