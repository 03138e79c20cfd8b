package dev.twinstar.runtime.internal.jdbc;

import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.internal.call.CompiledStatement;
import dev.twinstar.runtime.internal.deferred.DeferredStatement;
import dev.twinstar.runtime.spi.BatchCall;
import dev.twinstar.runtime.spi.Call;
import dev.twinstar.runtime.spi.Draft;
import dev.twinstar.runtime.spi.Plan;
import dev.twinstar.runtime.spi.Projection;
import dev.twinstar.runtime.spi.Runner;
import dev.twinstar.runtime.spi.SqlStatement;
import dev.twinstar.runtime.spi.SqlTemplate;
import dev.twinstar.runtime.spi.TransactionOptions;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A database for one narrowed call. A method begins its statement before it evaluates any Java expression, so the first
 * statement is the call's own, and any that an expression runs fetches all its columns.
 */
public final class NarrowedDatabase implements Database, Runner {
    final JdbcDatabase database;
    private @Nullable Projection projection;

    private NarrowedDatabase(JdbcDatabase database, Projection projection) {
        this.database = database;
        this.projection = projection;
    }

    public static Database of(Runner runner, Projection projection) {
        return new NarrowedDatabase(JdbcDatabase.behind(runner), projection);
    }

    private @Nullable Projection take() {
        Projection taken = projection;
        projection = null;
        return taken;
    }

    @Override
    public Call call(SqlStatement statement) {
        return new JdbcCall(database, (CompiledStatement) statement, take());
    }

    @Override
    public Draft draft(SqlTemplate template) {
        return database.draft((DeferredStatement) template, take());
    }

    @Override
    public <E extends @Nullable Object> BatchCall streamedBatch(
            String method, Stream<E> elements, Function<E, Call> call) {
        return database.streamedBatch(method, elements, call);
    }

    @Override
    public void useTransaction(TransactionOptions options, Action<? extends Throwable> body) {
        database.useTransaction(options, body);
    }

    @Override
    public <X extends Throwable> void useTransaction(Action<X> action) throws X {
        database.useTransaction(action);
    }

    @Override
    public <T extends @Nullable Object> T inTransaction(TransactionOptions options, Work<T, ? extends Throwable> body) {
        return database.inTransaction(options, body);
    }

    @Override
    public <T extends @Nullable Object, X extends Throwable> T inTransaction(Work<T, X> work) throws X {
        return database.inTransaction(work);
    }

    @Override
    public <T extends @Nullable Object> T withConnection(ConnectionWork<T> work) {
        return database.withConnection(work);
    }

    @Override
    public Plan plan(String method) {
        return database.plan(method);
    }

    @Override
    public Runner forOwnStatement() {
        Projection own = take();
        return own == null ? database : new NarrowedDatabase(database, own);
    }
}
