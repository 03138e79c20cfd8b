package dev.twinstar.runtime.internal.jdbc;

import dev.twinstar.Isolation;
import dev.twinstar.runtime.internal.call.Argument;
import dev.twinstar.runtime.internal.call.Reader;
import dev.twinstar.runtime.internal.failure.Unchecked;
import dev.twinstar.runtime.internal.plan.Branch;
import dev.twinstar.runtime.internal.plan.Host;
import dev.twinstar.runtime.internal.text.Effect;
import dev.twinstar.runtime.internal.value.ValueException;
import dev.twinstar.runtime.internal.database.Undo;
import dev.twinstar.runtime.internal.database.Vendor;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A plan's queries, sent as one text. When a query's method has bound its values, the next method is called from inside
 * it, and the last sends them all. So each method runs once, as it is written, and returns its own rows.
 */
final class Trip {
    /** Each takes some of the stack. */
    private static final int MOST_QUERIES = 64;

    /** The driver reads nothing until it has written everything, so that must fit the socket's buffers. */
    private static final int MOST_CHARACTERS = 16_000;

    private static final ThreadLocal<@Nullable Trip> BOARDING = new ThreadLocal<>();

    private final JdbcDatabase database;
    private final Vendor vendor;
    private final Activity activity;
    private final Branch branch = Objects.requireNonNull(Branch.current());
    private final Iterator<Host.Query> waiting;
    private final List<Member<?>> members = new ArrayList<>();
    private String expected = "";
    private long size;
    private boolean sent;
    private @Nullable Throwable failure;

    private Trip(JdbcDatabase database, String plan, Iterator<Host.Query> waiting) {
        this.database = database;
        this.vendor = database.vendor(plan);
        this.activity = new Activity(database, plan);
        this.waiting = waiting;
    }

    /** Throws what cannot be laid to one query. The database does not say which of them it refused. */
    static void run(JdbcDatabase database, String plan, List<Host.Query> queries) {
        Iterator<Host.Query> waiting = queries.iterator();
        while (waiting.hasNext()) {
            Trip trip = new Trip(database, plan, waiting);
            trip.fillAndSend();
            if (trip.failure != null) {
                throw Unchecked.rethrow(trip.failure);
            }
        }
    }

    private void fillAndSend() {
        while (!sent && members.size() < MOST_QUERIES && waiting.hasNext()) {
            Host.Query query = waiting.next();
            expected = query.method();
            BOARDING.set(this);
            try {
                query.call().run();
            } finally {
                BOARDING.set(null);
            }
        }
        if (!sent) {
            sent = true;
            send();
        }
    }

    /** The call's rows, if a trip is waiting for it and has room; otherwise null. */
    static <T extends @Nullable Object> @Nullable List<T> join(JdbcCall call, Reader<T> reader, int least, int most) {
        Trip trip = BOARDING.get();
        // A Java expression in the statement may run a query of its own first.
        if (trip == null || trip.database != call.database || !trip.expects(call.statement.method)) {
            return null;
        }
        BOARDING.set(null);
        BoundSql bound = trip.admit(call);
        if (bound == null) {
            return null;
        }
        Member<T> member = new Member<>(call, bound, reader, least, most);
        trip.members.add(member);
        try {
            trip.fillAndSend();
            return member.rows(trip.branch);
        } catch (Throwable thrown) {
            member.activity.abandon(trip.failure == null ? thrown : trip.failure);
            throw thrown;
        }
    }

    private boolean expects(String method) {
        return method.endsWith(expected) && method.startsWith(".", method.length() - expected.length() - 1);
    }

    private @Nullable BoundSql admit(JdbcCall call) {
        Effect effect = call.statement.effect(vendor.quoting());
        if (!effect.preparable() || !effect.selects() || effect.changesData() || call.timeout != database.timeout) {
            return null;
        }
        BoundSql bound;
        try {
            bound = BoundSql.render(call.statement, call.arguments, vendor);
        } catch (ValueException refusedAloneToo) {
            return null;
        }
        long larger = size + bound.sql().length() + Argument.size(bound.arguments());
        if (larger > MOST_CHARACTERS) {
            return null;
        }
        size = larger;
        return new BoundSql(bound.sql().substring(0, bound.sql().length() - effect.trailing()), bound.arguments());
    }

    private void send() {
        if (members.isEmpty() || branch.isCancelled()) {
            return;
        }
        StringJoiner sql = new StringJoiner(";\n");
        members.forEach(member -> sql.add(member.bound.sql()));
        try (Lease lease = activity.lease()) {
            activity.sendingForOthers(sql.toString());
            // The driver may split the text, and in autocommit each part would commit alone. So a
            // transaction is begun, and its COMMIT goes with the text to spare a round trip.
            if (lease.inCharge) {
                lease.begin(Isolation.DEFAULT, false);
            }
            try (PreparedStatement prepared =
                    lease.connection.prepareStatement(activity.sql() + (lease.inCharge ? ";\nCOMMIT" : ""))) {
                exchange(prepared, lease);
            }
            lease.succeed();
        } catch (SQLException | RuntimeException e) {
            members.forEach(Member::forget);
            branch.stepFailed();
            failure = activity.failed(e);
        }
    }

    @SuppressWarnings("try") // the resource is there to be closed
    private void exchange(PreparedStatement prepared, Lease lease) throws SQLException {
        int bound = 0;
        for (Member<?> member : members) {
            member.activity.sending(member.bound.sql());
            vendor.bind(prepared, bound, member.bound.arguments());
            bound += member.bound.arguments().size();
        }
        int seconds = database.timeLimit(
                (int) Math.min((long) database.timeout * members.size(), DatabaseBuilder.LONGEST_SECONDS));
        try (Undo eager = vendor.fetchEagerly(prepared)) {
            activity.timed(prepared, vendor, seconds, () -> execute(prepared, lease));
        }
        for (Member<?> member : members) {
            ResultSet results = prepared.getResultSet();
            if (results == null) {
                throw new ValueException(member.call.statement.method + " gives no rows");
            }
            if (!member.read(results, vendor)) {
                branch.stepFailed();
                return;
            }
            prepared.getMoreResults();
        }
    }

    /** The driver tries again after a migration, but only for a text of one statement. */
    private boolean execute(PreparedStatement prepared, Lease lease) throws SQLException {
        try {
            return prepared.execute();
        } catch (SQLException first) {
            if (!vendor.isStale(first)) {
                throw first;
            }
            try {
                if (lease.inCharge) {
                    lease.connection.rollback();
                }
                return prepared.execute();
            } catch (SQLException second) {
                first.addSuppressed(second);
                throw first;
            }
        }
    }

    /** One query, and what came of it. */
    private static final class Member<T extends @Nullable Object> {
        final JdbcCall call;
        final BoundSql bound;
        final Activity activity;
        private final Reader<T> reader;
        private final int least;
        private final int most;
        private @Nullable List<T> rows;
        private @Nullable RuntimeException failure;

        Member(JdbcCall call, BoundSql bound, Reader<T> reader, int least, int most) {
            this.call = call;
            this.bound = bound;
            this.reader = reader;
            this.least = least;
            this.most = most;
            activity = new Activity(call.database, call.statement);
        }

        boolean read(ResultSet results, Vendor vendor) throws SQLException {
            try {
                rows = call.rows(results, reader, most, vendor, activity);
                call.requireRows(rows, least, vendor, activity);
            } catch (RuntimeException e) {
                failure = e;
            }
            return failure == null;
        }

        void forget() {
            rows = null;
        }

        List<T> rows(Branch branch) {
            if (failure != null) {
                throw activity.failed(failure);
            }
            if (rows == null) {
                throw branch.cancelled(null);
            }
            activity.ended();
            return rows;
        }
    }
}
