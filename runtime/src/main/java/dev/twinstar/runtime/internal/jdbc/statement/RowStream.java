package dev.twinstar.runtime.internal.jdbc.statement;

import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.internal.call.Reader;
import dev.twinstar.runtime.internal.database.SqlAction;
import dev.twinstar.runtime.internal.database.Vendor;
import dev.twinstar.runtime.internal.jdbc.connection.Failures;
import dev.twinstar.runtime.internal.jdbc.connection.Lease;
import dev.twinstar.runtime.internal.jdbc.connection.OpenStreams;
import dev.twinstar.runtime.internal.jdbc.rows.JdbcResult;
import dev.twinstar.runtime.internal.result.ReadAhead;
import dev.twinstar.runtime.internal.value.ValueException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** The rows behind a {@code Stream}. It gives its connection back when it is closed, drained or fails. */
final class RowStream<T extends @Nullable Object> extends Spliterators.AbstractSpliterator<T>
        implements OpenStreams.Cursor {
    private final StatementExecution execution;
    private final Lease lease;
    private final List<T> readAhead = new ArrayList<>();
    private int handedOut;
    private @Nullable PreparedStatement prepared;
    private @Nullable ResultSet results;
    private Reader.@Nullable Rows<T> rows;
    private boolean holdsTransaction;
    private boolean released;

    /** Why the stream ended early. Most streams are not read after that, so it is not reported until one is. */
    private @Nullable DatabaseException stopped;

    /** What to throw for the next row, so that a stream that was cut short never looks complete. */
    private @Nullable RuntimeException cutShort;

    private RowStream(StatementExecution execution, Lease lease) {
        super(Long.MAX_VALUE, ORDERED);
        this.execution = execution;
        this.lease = lease;
    }

    static <T extends @Nullable Object> Stream<T> open(
            StatementExecutor executor, StatementExecution execution, Reader<T> reader) {
        RowStream<T> stream;
        try {
            stream = new RowStream<>(execution, execution.connect());
        } catch (SQLException | RuntimeException e) {
            throw execution.failed(e);
        }
        stream.guarded(() -> stream.execute(executor, reader));
        stream.lease.pause();
        return StreamSupport.stream(stream, false).onClose(stream::close);
    }

    private void execute(StatementExecutor executor, Reader<T> reader) throws SQLException {
        Vendor vendor = lease.vendor;
        BoundSql bound = executor.render(execution.request(), lease);
        holdsTransaction = lease.inCharge && ExecutionMode.CURSOR.needsTransaction(vendor);
        prepared = executor.prepare(execution, bound, ExecutionMode.CURSOR, null);
        vendor.useCursor(prepared);
        bound.bind(prepared, vendor);
        ResultSet opened = executor.send(
                execution, prepared, ExecutionMode.CURSOR, (sent, unused) -> results = vendor.executeQuery(sent));
        rows = reader.openOrdered(new JdbcResult(opened, execution.request().statement, vendor, executor.json()));
        execution.connections.streams.add(lease.connection, this);
    }

    @Override
    public boolean tryAdvance(Consumer<? super T> action) {
        T row;
        lease.resume();
        try {
            if (handedOut == readAhead.size() && !readMore()) {
                return false;
            }
            row = readAhead.get(handedOut++);
        } finally {
            lease.pause();
        }
        try {
            action.accept(row);
            return true;
        } catch (Throwable failure) {
            Failures.suppressing(failure, this::close);
            execution.noteWriteOn(failure);
            throw failure;
        }
    }

    private boolean readMore() {
        readAhead.clear();
        handedOut = 0;
        if (cutShort == null && stopped != null) {
            cutShort = execution.connections.reported(stopped);
        }
        if (cutShort != null) {
            throw cutShort;
        }
        return !released && readOne();
    }

    private boolean readOne() {
        Reader.Rows<T> open = Objects.requireNonNull(rows);
        int before = readAhead.size();
        holding(() -> {
            execution.requireNotCancelled();
            if (open.next()) {
                readAhead.add(open.get());
                execution.rows++;
            } else {
                lease.requireCompleteResult();
            }
        });
        if (readAhead.size() == before) {
            finish();
        }
        return !released;
    }

    @Override
    public void makeWay() {
        if (lease.vendor.cursorOwnsConnection() && !ReadAhead.isAllowed()) {
            throw new ValueException("the Stream from " + execution.method + " is still open on this connection, and "
                    + lease.vendor.name() + " runs nothing beside it. Close it first, or return a List");
        }
        // Joining this stream's transaction would leave that statement unsaved when it returns.
        boolean more = holdsTransaction || lease.vendor.cursorOwnsConnection();
        while (more) {
            more = readOne();
        }
    }

    @Override
    public void endWithTransaction() {
        stop("the Stream ended with the transaction in which it was opened. Read it inside, or return a List");
    }

    private void close() {
        stop("the Stream is closed");
    }

    private void stop(String reason) {
        lease.resume();
        try {
            if (!released) {
                stopped = new DatabaseException(reason, execution.method, execution.sql(), null);
                finish();
            }
        } finally {
            lease.pause();
        }
    }

    private void finish() {
        holding(() -> release(true));
        execution.end(null);
    }

    /** Runs a step while holding the lock of a shared connection. If the step releases the lease, that unlocks it. */
    private void holding(SqlAction step) {
        lease.resume();
        guarded(step);
        if (!released) {
            lease.pause();
        }
    }

    private void guarded(SqlAction step) {
        try {
            step.run();
        } catch (SQLException | RuntimeException e) {
            Failures.suppressing(e, () -> release(false));
            execution.noteWriteOn(e);
            cutShort = execution.failed(e);
            throw cutShort;
        } catch (Throwable e) {
            Failures.suppressing(e, () -> release(false));
            stopped = new DatabaseException("the Stream has failed", execution.method, execution.sql(), e);
            execution.end(e);
            throw e;
        }
    }

    @SuppressWarnings("try") // the resources are there to be closed
    private void release(boolean succeeded) throws SQLException {
        if (released) {
            return;
        }
        released = true;
        rows = null;
        execution.connections.streams.remove(lease.connection, this);
        try (lease) {
            try (PreparedStatement statement = prepared) {
                try (ResultSet open = results) {
                    // The rest of a query that is closed early does not matter, but whether a write succeeded does.
                    if (succeeded && (stopped == null || execution.effect().changesData())) {
                        lease.vendor.readToEnd(Objects.requireNonNull(statement), Objects.requireNonNull(open));
                    }
                }
            }
            if (succeeded) {
                lease.succeed();
            } else if (lease.vendor.cursorMaySpoilConnection()) {
                lease.discardIfUnusable();
            }
        }
    }

    /** Splitting would read ahead without bound, and from threads outside the transaction. */
    @Override
    public @Nullable Spliterator<T> trySplit() {
        return null;
    }
}
