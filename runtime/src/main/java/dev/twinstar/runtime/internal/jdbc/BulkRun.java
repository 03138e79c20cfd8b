package dev.twinstar.runtime.internal.jdbc;

import dev.twinstar.runtime.internal.text.PlainInsert;
import dev.twinstar.runtime.internal.database.Bulk;
import dev.twinstar.runtime.internal.database.Failure;
import dev.twinstar.runtime.internal.database.Undo;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The elements of a batch that take the database's fast way in, inside the batch's transaction. */
final class BulkRun implements Undo {
    /** For fewer, looking at the table would cost more than the fast way saves. */
    static final int FEWEST_ELEMENTS = 200;

    private final JdbcCall first;
    private final Activity activity;
    private final Lease lease;
    private final Bulk bulk;
    private boolean waiting;
    private long added;
    private boolean begun;

    private BulkRun(JdbcCall first, Activity activity, Lease lease, Bulk bulk) {
        this.first = first;
        this.activity = activity;
        this.lease = lease;
        this.bulk = bulk;
    }

    /**
     * Null if the rows must go one by one. The {@code ordinary} statement has inserted a row, so it is known to be valid
     * and allowed; it stays open.
     */
    static @Nullable BulkRun open(
            JdbcCall first, PlainInsert insert, PreparedStatement ordinary, Activity activity, Lease lease)
            throws SQLException {
        try {
            Bulk bulk = lease.vendor.bulk(ordinary, insert, first.timeLimit());
            return bulk == null ? null : new BulkRun(first, activity, lease, bulk);
        } catch (SQLException unknown) {
            if (lease.vendor.classify(unknown) != Failure.OTHER) {
                throw unknown;
            }
            // The catalogue may be closed to this user, or the driver hidden by a wrapper.
            System.getLogger("dev.twinstar").log(System.Logger.Level.DEBUG, "A batch is sent row by row", unknown);
            Objects.requireNonNull(lease.transaction).check();
            return null;
        }
    }

    /** False if the element must go the ordinary way. */
    boolean add(BoundSql bound) throws SQLException {
        if (!bulk.add(bound.arguments())) {
            return false;
        }
        waiting = true;
        if (bulk.isFull()) {
            flush();
        }
        return true;
    }

    /** Sends the rest, and gives the number of rows added in all. */
    long finish() throws SQLException {
        flush();
        close();
        return added;
    }

    private void flush() throws SQLException {
        if (!waiting) {
            return;
        }
        waiting = false;
        if (!begun) {
            begun = true;
            activity.goOnWith(bulk.sql());
        }
        lease.reclaim();
        long rows = bulk.send((statement, exchange) -> first.timed(statement, lease.vendor, activity, exchange::run));
        added += rows;
        activity.count(rows);
    }

    @Override
    public void close() throws SQLException {
        bulk.close();
    }
}
