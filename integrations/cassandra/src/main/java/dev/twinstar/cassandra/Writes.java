package dev.twinstar.cassandra;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.Engine;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Sends the writes of one batch, several at a time where that stores the same as one after another would. */
final class Writes {
    private final CqlSession session;
    private final int limit;
    private final Semaphore free;
    private final Map<Object, CompletableFuture<?>> underWayByRow = new ConcurrentHashMap<>();
    private final AtomicLong applied = new AtomicLong();
    private final AtomicReference<@Nullable DatabaseException> failure = new AtomicReference<>();
    private volatile boolean uncounted;

    /** The text of the latest write, if it proved to have no condition. */
    private volatile @Nullable String unconditional;

    private @Nullable RowKeys keys;

    Writes(CqlSession session, int limit) {
        this.session = session;
        this.limit = limit;
        this.free = new Semaphore(limit);
    }

    /**
     * Conditional writes go one at a time, since those to one partition abort each other's Paxos rounds until they time
     * out. Only its result shows that a write has no condition, so the first write of a text goes alone too.
     */
    void send(Engine.Request request, BoundStatement write) {
        boolean alone = !request.text().equals(unconditional);
        if (alone || keys == null) {
            awaitAll();
            keys = new RowKeys(write.getPreparedStatement(), session.getMetadata());
        }
        Object row = keys.of(write);
        CompletableFuture<?> earlier = underWayByRow.get(row);
        if (earlier != null) {
            earlier.join();
        }
        start(request, write, row);
        if (alone) {
            awaitAll();
        }
    }

    /** Waits for a place, and sends nothing after a failure. */
    @SuppressWarnings("FutureReturnValueIgnored") // the callback keeps the outcome
    private void start(Engine.Request request, BoundStatement write, Object row) {
        free.acquireUninterruptibly();
        boolean sent = false;
        try {
            throwFailure();
            // Rows share static columns, where the last timestamp wins. The driver would take a new one for a retry.
            long timestamp = session.getContext().getTimestampGenerator().next();
            CompletableFuture<?> done = session.executeAsync(write.setQueryTimestamp(timestamp))
                    .handle((result, error) -> ended(request, result, error))
                    .toCompletableFuture();
            sent = true;
            underWayByRow.put(row, done);
            done.thenRun(() -> underWayByRow.remove(row, done));
        } finally {
            free.release(sent ? 0 : 1);
        }
    }

    private @Nullable Void ended(Engine.Request request, AsyncResultSet result, @Nullable Throwable error) {
        try {
            if (error != null) {
                failure.compareAndSet(null, DriverFailures.of(error, request));
            } else if (result.getColumnDefinitions().size() == 0) {
                uncounted = true;
                unconditional = request.text();
            } else {
                unconditional = null;
                applied.addAndGet(result.wasApplied() ? 1 : 0);
            }
        } catch (RuntimeException e) {
            failure.compareAndSet(null, DriverFailures.of(e, request));
        } finally {
            free.release();
        }
        return null;
    }

    private void throwFailure() {
        DatabaseException first = failure.get();
        if (first != null) {
            throw first;
        }
    }

    void awaitAll() {
        free.acquireUninterruptibly(limit);
        free.release(limit);
    }

    /** Throws the first failure. */
    long total() {
        throwFailure();
        return uncounted ? Engine.UNKNOWN_COUNT : applied.get();
    }
}
