package dev.twinstar.runtime.internal.jdbc;

import dev.twinstar.runtime.internal.jdbc.rows.JdbcResult;
import dev.twinstar.Isolation;
import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.NoRowException;
import dev.twinstar.runtime.TooManyRowsException;
import dev.twinstar.runtime.internal.call.CompiledStatement;
import dev.twinstar.runtime.internal.call.Reader;
import dev.twinstar.runtime.internal.call.StatementCall;
import dev.twinstar.runtime.internal.call.ValueFailures;
import dev.twinstar.runtime.internal.value.ArrayCodec;
import dev.twinstar.runtime.internal.value.Codec;
import dev.twinstar.runtime.internal.value.Kind;
import dev.twinstar.runtime.internal.value.BoundValue;
import dev.twinstar.runtime.internal.value.ValueException;
import dev.twinstar.runtime.internal.database.Undo;
import dev.twinstar.runtime.internal.database.Vendor;
import dev.twinstar.runtime.spi.Projection;
import dev.twinstar.runtime.spi.RowReader;
import dev.twinstar.runtime.spi.ValueType;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One call of a generated method, on JDBC. */
final class JdbcCall extends StatementCall {
    final JdbcDatabase database;
    private final @Nullable Projection projection;

    /** What is done with the statement once it is prepared and bound. */
    private interface Work<R extends @Nullable Object> {
        R run(PreparedStatement prepared, Vendor vendor, Activity activity) throws SQLException;
    }

    JdbcCall(JdbcDatabase database, CompiledStatement statement, @Nullable Projection projection) {
        super(statement, database.json, database.timeout);
        this.projection = projection;
        this.database = database;
    }

    @Override
    public <T extends @Nullable Object> Stream<T> stream(RowReader<T> reader) {
        narrow((Reader<T>) reader);
        return RowStream.open(this, (Reader<T>) reader);
    }

    @Override
    protected BoundValue fitted(BoundValue value) {
        return value.fittedToSql();
    }

    /** A list that is too long is refused before its elements take any memory. */
    @Override
    public <T> void bindList(String name, ValueType<T> type, @Nullable T values) {
        int size = ArrayCodec.sizeOf(values);
        if (size > Vendor.SMALLEST_PARAMETER_LIMIT) {
            Vendor vendor = database.vendor(statement.method);
            List<Kind> kinds = Codec.of(type).innerKinds();
            long count = (long) size * Math.max(1, kinds.size());
            if (count > vendor.parameterLimit() && !vendor.bindsListAsArrays(kinds, size)) {
                throw reported(ValueFailures.of(vendor.listTooLong(name, count), statement.method, statement.draft()));
            }
        }
        super.bindList(name, type, values);
    }

    @Override
    protected RuntimeException reported(DatabaseException failure) {
        return database.reported(failure);
    }

    /** In seconds, from now; zero for none. */
    int timeLimit() {
        return database.timeLimit(timeout);
    }

    private void narrow(Reader<?> reader) {
        if (projection != null) {
            statement = statement.narrowedTo(
                    projection,
                    reader.columns(),
                    database.vendor(statement.method).quoting());
        }
    }

    @Override
    protected <T extends @Nullable Object> List<T> query(RowReader<T> reader, int least, int most) {
        narrow((Reader<T>) reader);
        List<T> together = Trip.join(this, (Reader<T>) reader, least, most);
        if (together != null) {
            return together;
        }
        return run(null, true, (prepared, vendor, activity) -> {
            List<T> found;
            try (ResultSet results = vendor.executeQuery(prepared)) {
                found = rows(results, (Reader<T>) reader, most, vendor, activity);
            }
            activity.requireCompleteResult();
            // Some functions, such as MariaDB's SLEEP, answer a cancel with a value.
            if (activity.isCancelled() && !statement.effect(vendor.quoting()).changesData()) {
                activity.requireNotCancelled();
            }
            requireRows(found, least, vendor, activity);
            return found;
        });
    }

    <T extends @Nullable Object> List<T> rows(
            ResultSet results, Reader<T> reader, int most, Vendor vendor, Activity activity) throws SQLException {
        List<T> found = new ArrayList<>(most == 1 ? 1 : 10);
        try {
            Reader.Rows<T> rows = reader.open(new JdbcResult(results, statement, vendor, database.json));
            if (!readAtMost(most, rows, found)) {
                throw reported(tooManyRows(activity));
            }
        } catch (RuntimeException e) {
            activity.noteWriteOn(e);
            throw e;
        } finally {
            activity.rows = found.size();
        }
        return found;
    }

    private TooManyRowsException tooManyRows(Activity activity) {
        WriteOutcome outcome = activity.writeOutcome();
        return outcome == WriteOutcome.UNDONE
                ? new TooManyRowsException(statement.method, activity.sql())
                : new TooManyRowsException(
                        outcome.appendTo("gave more than one row"), statement.method, activity.sql());
    }

    void requireRows(List<?> found, int least, Vendor vendor, Activity activity) {
        if (found.size() < least) {
            RuntimeException noRow = reported(new NoRowException(statement.method, activity.sql()));
            // A write that returns no row has changed none, but one inside a WITH may have.
            if (!statement.effect(vendor.quoting()).writesRows()) {
                activity.noteWriteOn(noRow);
            }
            throw noRow;
        }
    }

    @Override
    public long update() {
        return run(null, false, (prepared, vendor, activity) -> {
            if (!prepared.execute()) {
                boolean stale = vendor.repeatsLastCount()
                        && !statement.effect(vendor.quoting()).writesRows();
                activity.rows = stale ? 0 : Math.max(0, vendor.updateCount(prepared));
                return activity.rows;
            }
            // A write with RETURNING gives a row for each that it affects.
            try (ResultSet results = prepared.getResultSet()) {
                while (results.next()) {
                    activity.rows++;
                }
            }
            return activity.rows;
        });
    }

    @Override
    public <K extends @Nullable Object> K key(RowReader<K> reader, String... columns) {
        return keys(Keys.of(reader, columns), 1).get(0);
    }

    @Override
    public <K extends @Nullable Object> @Nullable K keyOrNull(RowReader<K> reader, String... columns) {
        List<K> found = keys(Keys.of(reader, columns), 0);
        return found.isEmpty() ? null : found.get(0);
    }

    private <K extends @Nullable Object> List<K> keys(Keys<K> keys, int least) {
        return run(keys, false, (prepared, vendor, activity) -> {
            List<K> found = new ArrayList<>(1);
            activity.rows = keys.execute(prepared, vendor, database.json, found);
            if (activity.rows > 1) {
                throw new ValueException("it affected " + activity.rows
                        + " rows, so it has no one key. Use a @Batch, or a @Query with RETURNING");
            }
            if (activity.rows < least) {
                throw reported(new NoRowException(statement.method, activity.sql()));
            }
            return found;
        });
    }

    private <R extends @Nullable Object> R run(@Nullable Keys<?> keys, boolean query, Work<R> work) {
        Activity activity = new Activity(database, statement);
        R result;
        try (Lease lease = activity.lease()) {
            Vendor vendor = lease.vendor;
            BoundSql bound = render(lease);
            String sql = keys == null ? bound.sql() : keys.asking(bound.sql(), statement, vendor);
            activity.sending(sql);
            if (lease.inCharge && ((query && vendor.hidesLateFailures()) || isInterruptibleWrite(activity, vendor))) {
                lease.begin(Isolation.DEFAULT, false);
            }
            try (PreparedStatement prepared = keys == null
                    ? lease.connection.prepareStatement(sql)
                    : keys.prepare(sql, statement, lease, false)) {
                bound.bind(prepared, vendor);
                activity.executing(lease, !query);
                result = timeLimit() == 0 && !activity.isInPlan()
                        ? work.run(prepared, vendor, activity)
                        : runTimed(prepared, vendor, activity, work);
            }
            lease.succeed();
        } catch (SQLException | RuntimeException e) {
            throw activity.failed(e);
        } catch (Throwable e) {
            activity.tell(e);
            throw e;
        }
        activity.ended();
        return result;
    }

    @SuppressWarnings("try") // the resource is there to be closed
    private <R extends @Nullable Object> R runTimed(
            PreparedStatement prepared, Vendor vendor, Activity activity, Work<R> work) throws SQLException {
        try (Undo eager = vendor.fetchEagerly(prepared)) {
            return timed(prepared, vendor, activity, () -> work.run(prepared, vendor, activity));
        }
    }

    /**
     * An interrupt cancels a plan. On a virtual thread it also closes the socket, and the server would go on to save a
     * write that has no transaction to lose.
     */
    private boolean isInterruptibleWrite(Activity activity, Vendor vendor) {
        return activity.isInPlan()
                && Thread.currentThread().getClass().getName().equals("java.lang.VirtualThread")
                && statement.effect(vendor.quoting()).writesRows();
    }

    /** Three of the databases cannot make a transaction read-only, so writes are refused here on all. */
    BoundSql render(Lease lease) {
        if (lease.transaction != null
                && lease.transaction.isReadOnly()
                && statement.effect(lease.vendor.quoting()).changesData()) {
            throw new ValueException("it writes, and the transaction is read-only");
        }
        return BoundSql.render(statement, arguments, lease.vendor);
    }

    <R extends @Nullable Object> R timed(
            PreparedStatement prepared, Vendor vendor, Activity activity, Activity.Step<R> step) throws SQLException {
        return activity.timed(prepared, vendor, timeLimit(), step);
    }
}
