package dev.twinstar.runtime.internal.jdbc;

import dev.twinstar.runtime.internal.call.Argument;
import dev.twinstar.runtime.internal.text.PlainInsert;
import dev.twinstar.runtime.internal.value.ValueException;
import dev.twinstar.runtime.internal.database.Undo;
import dev.twinstar.runtime.internal.database.Vendor;
import dev.twinstar.runtime.spi.Call;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends the elements of a batch, inside its transaction, and adds up what they give. */
final class BatchSender<K extends @Nullable Object> {
    private static final int CHUNK_ELEMENTS = 10_000;
    private static final int CHUNK_CHARACTERS = 1 << 19;

    private final JdbcDatabase database;
    private final boolean counted;
    private final @Nullable Keys<K> keys;
    private final List<K> found = new ArrayList<>();
    private long total;
    private long elementsSent;
    private @Nullable Run run;

    /** How many elements are still to come, this one included; negative if that is not known. */
    private long remaining;

    BatchSender(JdbcDatabase database, boolean counted, @Nullable Keys<K> keys) {
        this.database = database;
        this.counted = counted;
        this.keys = keys;
    }

    long total() {
        return total;
    }

    List<K> found() {
        return found;
    }

    /** The elements are pushed, since a stream's iterator would hold the whole of a {@code flatMap} in memory. */
    long addAll(Stream<Call> calls, long size) {
        remaining = size;
        calls.forEachOrdered(call -> {
            JdbcCall element = (JdbcCall) call;
            // Some drivers keep the array, and a stream may fill one buffer again and again.
            element.arguments.replaceAll(Argument::detached);
            add(element);
            remaining--;
        });
        return total;
    }

    /** An IN list or an optional fragment can give an element another text than the one before. */
    private void add(JdbcCall call) {
        Run current = run != null ? run : start(call);
        BoundSql bound = current.activity.attempt(() -> call.render(current.lease));
        if (current.takes(bound)) {
            current.activity.perform(() -> current.add(bound));
        } else {
            finish();
            add(call);
        }
    }

    private Run start(JdbcCall call) {
        Run started = new Run(call);
        run = started;
        return started;
    }

    void finish() {
        Run current = run;
        if (current != null) {
            current.activity.perform(() -> {
                current.endBulk();
                current.flush();
                current.close();
            });
            run = null;
            current.activity.ended();
        }
    }

    void abandon(Throwable failure) {
        Run current = run;
        if (current != null) {
            Failures.suppressing(failure, current::close);
            current.activity.tell(failure);
        }
    }

    /** Neighbouring elements with one text, which share a prepared statement. */
    private final class Run {
        final Activity activity;
        final Lease lease;
        private final JdbcCall first;
        private final Vendor vendor;
        private final boolean oneByOne;
        private @Nullable PreparedStatement prepared;
        private String sql = "";
        private int waiting;
        private long waitingSize;
        private @Nullable BulkRun bulk;

        /** How many more elements go the ordinary way before a faster one is looked for; negative once that is past. */
        private long untilBulk;

        Run(JdbcCall first) {
            this.first = first;
            activity = new Activity(database, first.statement);
            lease = activity.attempt(activity::lease);
            vendor = lease.vendor;
            boolean batches = keys != null
                    ? vendor.batchesKeys()
                    : vendor.batches(first.statement.effect(vendor.quoting()), counted);
            oneByOne = !batches || (activity.isInPlan() && !vendor.cancelsBatches());
            untilBulk = keys != null || !database.bulkInserts
                    ? -1
                    : remaining >= BulkRun.FEWEST_ELEMENTS ? 1 : BulkRun.FEWEST_ELEMENTS;
        }

        boolean takes(BoundSql bound) {
            return prepared == null || bound.sql().equals(sql);
        }

        void add(BoundSql bound) throws SQLException {
            PreparedStatement statement = prepared != null ? prepared : prepare(bound);
            if (untilBulk-- == 0) {
                beginBulk(statement);
            }
            if (bulk != null && bulk.add(bound)) {
                return;
            }
            if (bulk != null) {
                endBulk();
                activity.goOnWith(sql);
            }
            bound.bind(statement, vendor);
            if (oneByOne) {
                count(send(
                        statement,
                        () -> keys == null
                                ? statement.executeUpdate()
                                : keys.execute(statement, vendor, database.json, found)));
                return;
            }
            statement.addBatch();
            waitingSize += Argument.size(bound.arguments());
            if (++waiting == CHUNK_ELEMENTS || waitingSize >= CHUNK_CHARACTERS) {
                flush();
            }
        }

        private void beginBulk(PreparedStatement ordinary) throws SQLException {
            PlainInsert insert =
                    vendor.hasBulk() ? PlainInsert.of(sql, vendor.quoting().dialect()) : null;
            if (insert != null) {
                flush();
                lease.reclaim();
                bulk = BulkRun.open(first, insert, ordinary, activity, lease);
            }
        }

        void endBulk() throws SQLException {
            if (bulk != null) {
                total += bulk.finish();
                bulk = null;
            }
        }

        private PreparedStatement prepare(BoundSql bound) throws SQLException {
            sql = bound.sql();
            String sent = keys == null ? sql : keys.asking(sql, first.statement, vendor);
            activity.sending(sent);
            prepared = keys == null
                    ? lease.connection.prepareStatement(sent)
                    : keys.prepare(sent, first.statement, lease, !oneByOne);
            return prepared;
        }

        void flush() throws SQLException {
            PreparedStatement statement = prepared;
            if (statement == null || waiting == 0) {
                return;
            }
            for (int count : send(statement, statement::executeBatch)) {
                count(count);
            }
            if (keys != null) {
                keys.readGenerated(statement, waiting, vendor, database.json, found);
            }
            waiting = 0;
            waitingSize = 0;
        }

        @SuppressWarnings("try") // the resources are there to be closed
        private <R> R send(PreparedStatement statement, Activity.Step<R> trip) throws SQLException {
            lease.reclaim();
            int seconds = first.timeLimit();
            if (oneByOne || seconds == 0) {
                return first.timed(statement, vendor, activity, trip);
            }
            try (Undo limit = vendor.limitBatchTime(statement, seconds);
                    Undo watch = activity.watch(statement, vendor)) {
                return trip.run();
            }
        }

        private void count(long affected) {
            elementsSent++;
            if (affected < 0 && counted) {
                throw new ValueException("the driver does not say how many rows were affected, so the batch is rolled"
                        + " back. Turn off " + vendor.countHidingSetting() + ", or return void");
            }
            if (keys != null && affected != 1) {
                throw new ValueException("element " + elementsSent + " affected " + affected
                        + " rows, so it has no one key, and the batch is rolled back");
            }
            total += affected;
            activity.count(affected);
        }

        @SuppressWarnings("try") // the resources are there to be closed
        void close() throws SQLException {
            try (PreparedStatement statement = prepared;
                    BulkRun open = bulk) {
                prepared = null;
                bulk = null;
            }
        }
    }
}
