package dev.twinstar.runtime.internal.jdbc;

import dev.twinstar.runtime.internal.jdbc.rows.JdbcResult;
import dev.twinstar.Isolation;
import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.internal.call.Reader;
import dev.twinstar.runtime.internal.value.ValueException;
import dev.twinstar.runtime.internal.database.Undo;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Spliterator;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** The rows behind a {@code Stream}. It gives its connection back when it is closed, drained or fails. */
final class RowStream<T extends @Nullable Object> implements Spliterator<T> {
    private final JdbcDatabase database;
    private final Activity activity;
    private final Lease lease;
    private final List<T> readAhead = new ArrayList<>();
    private int handedOut;
    private @Nullable PreparedStatement prepared;
    private @Nullable ResultSet results;
    private Reader.@Nullable Rows<T> rows;
    private boolean holdsTransaction;
    private boolean released;

    /** Why it ended early. Most streams are not read after that, so it is not reported until one is. */
    private @Nullable DatabaseException stopped;

    /** What to throw for the next row, so that a stream that was cut short never looks complete. */
    private @Nullable RuntimeException cutShort;

    private RowStream(JdbcDatabase database, Activity activity, Lease lease) {
        this.database = database;
        this.activity = activity;
        this.lease = lease;
    }

    static <T extends @Nullable Object> Stream<T> open(JdbcCall call, Reader<T> reader) {
        Activity activity = new Activity(call.database, call.statement);
        RowStream<T> stream;
        try {
            stream = new RowStream<>(call.database, activity, activity.lease());
        } catch (SQLException | RuntimeException e) {
            throw activity.failed(e);
        }
        stream.guarded(() -> stream.execute(call, reader));
        stream.lease.pause();
        return StreamSupport.stream(stream, false).onClose(stream::close);
    }

    private void execute(JdbcCall call, Reader<T> reader) throws SQLException {
        BoundSql bound = call.render(lease);
        activity.sending(bound.sql());
        if (lease.inCharge && (lease.vendor.cursorNeedsTransaction() || lease.vendor.hidesLateFailures())) {
            lease.begin(Isolation.DEFAULT, false);
            holdsTransaction = true;
        }
        PreparedStatement statement = lease.connection.prepareStatement(bound.sql());
        prepared = statement;
        lease.vendor.useCursor(statement);
        bound.bind(statement, lease.vendor);
        activity.executing(lease, false);
        ResultSet opened =
                call.timed(statement, lease.vendor, activity, () -> results = lease.vendor.executeQuery(statement));
        rows = reader.openOrdered(new JdbcResult(opened, call.statement, lease.vendor, database.json));
        database.streams.add(lease.connection, this);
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
            activity.noteWriteOn(failure);
            throw failure;
        }
    }

    private boolean readMore() {
        readAhead.clear();
        handedOut = 0;
        if (cutShort == null && stopped != null) {
            cutShort = database.reported(stopped);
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
            activity.requireNotCancelled();
            if (open.next()) {
                readAhead.add(open.get());
                activity.rows++;
            } else {
                activity.requireCompleteResult();
            }
        });
        if (readAhead.size() == before) {
            finish();
        }
        return !released;
    }

    /** Another statement is about to use the connection. */
    void makeWay() {
        if (lease.vendor.cursorOwnsConnection()) {
            throw new ValueException("the Stream from " + activity.method() + " is still open on this connection, and "
                    + lease.vendor.name() + " runs nothing beside it. Close it first, or return a List");
        }
        // Joining this stream's transaction would leave that statement unsaved when it returns.
        boolean more = holdsTransaction;
        while (more) {
            more = readOne();
        }
    }

    void endWithTransaction() {
        stop("the Stream ended with the transaction in which it was opened. Read it inside, or return a List");
    }

    private void close() {
        stop("the Stream is closed");
    }

    private void stop(String reason) {
        lease.resume();
        try {
            if (!released) {
                stopped = new DatabaseException(reason, activity.method(), activity.sql(), null);
                finish();
            }
        } finally {
            lease.pause();
        }
    }

    private void finish() {
        holding(() -> release(true));
        activity.ended();
    }

    /** Releasing the lease ends a turn on a shared connection, so one more is taken for it to end. */
    private void holding(Undo step) {
        lease.resume();
        guarded(step);
        if (!released) {
            lease.pause();
        }
    }

    private void guarded(Undo step) {
        try {
            step.close();
        } catch (SQLException | RuntimeException e) {
            Failures.suppressing(e, () -> release(false));
            activity.noteWriteOn(e);
            cutShort = activity.failed(e);
            throw cutShort;
        } catch (Throwable e) {
            Failures.suppressing(e, () -> release(false));
            stopped = new DatabaseException("the Stream has failed", activity.method(), activity.sql(), e);
            activity.tell(e);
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
        database.streams.remove(lease.connection, this);
        try (lease) {
            try (PreparedStatement statement = prepared) {
                if (results != null) {
                    results.close();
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

    @Override
    public long estimateSize() {
        return Long.MAX_VALUE;
    }

    @Override
    public int characteristics() {
        return ORDERED;
    }
}
