package dev.twinstar.runtime.internal.jdbc;

import dev.twinstar.runtime.StatementListener;
import dev.twinstar.runtime.internal.call.CompiledStatement;
import dev.twinstar.runtime.internal.call.ValueFailures;
import dev.twinstar.runtime.internal.plan.Branch;
import dev.twinstar.runtime.internal.value.ValueException;
import dev.twinstar.runtime.internal.database.Undo;
import dev.twinstar.runtime.internal.database.Vendor;
import dev.twinstar.runtime.internal.database.Watchdog;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one method is doing, as its exceptions, its transaction and the listeners are told. */
final class Activity {
    /** What {@link #rows} is once the driver has withheld a count. */
    private static final long UNKNOWN = -1;

    long rows;

    private final JdbcDatabase database;
    private final String method;
    private final @Nullable Branch branch = Branch.current();
    private @Nullable CompiledStatement statement;
    private @Nullable Lease lease;
    private String sql = "";
    private long started;

    /** Those that have been told of the statement's start, and not yet of its end. */
    private @Nullable List<StatementListener> awaiting;

    private volatile boolean cancelSent;

    /** What would become of the statement if it is a write; null until it is sent. */
    private @Nullable WriteOutcome outcomeIfWrite;

    private boolean declaredAsWrite;

    interface Step<R extends @Nullable Object> {
        R run() throws SQLException;
    }

    Activity(JdbcDatabase database, String method) {
        this.database = database;
        this.method = method;
    }

    Activity(JdbcDatabase database, CompiledStatement statement) {
        this(database, statement.method);
        this.statement = statement;
        this.started = database.listeners.now();
    }

    Lease lease() throws SQLException {
        requireNotCancelled();
        Lease taken = new Lease(database);
        lease = taken;
        return taken;
    }

    boolean isInPlan() {
        return branch != null;
    }

    boolean isCancelled() {
        return branch != null && branch.isCancelled();
    }

    void requireNotCancelled() {
        if (branch != null) {
            branch.check();
        }
    }

    /** Cancels the statement if its plan is cancelled before this is closed. */
    Undo watch(Statement running, Vendor vendor) {
        requireNotCancelled();
        return branch == null
                ? Undo.NOTHING
                : Watchdog.when(branch::isCancelled, () -> {
                    cancelSent = true;
                    vendor.cancel(running);
                });
    }

    /** Runs a step of the statement under a time limit, of which zero is none, and under {@link #watch}. */
    @SuppressWarnings("try") // the resources are there to be closed
    <R extends @Nullable Object> R timed(PreparedStatement prepared, Vendor vendor, int seconds, Step<R> step)
            throws SQLException {
        try (Undo limit = seconds == 0 ? Undo.NOTHING : vendor.limitTime(prepared, seconds);
                Undo watch = watch(prepared, vendor)) {
            return step.run();
        }
    }

    /** Called as the statement goes to the database. A {@code @Query} may write too, which only its text shows. */
    void executing(Lease on, boolean declaredAsWrite) {
        this.outcomeIfWrite = on.outcomeOfWrite();
        this.declaredAsWrite = declaredAsWrite;
    }

    WriteOutcome writeOutcome() {
        if (statement == null || lease == null || outcomeIfWrite == null) {
            return WriteOutcome.UNDONE;
        }
        boolean writes =
                declaredAsWrite || statement.effect(lease.vendor.quoting()).changesData();
        return !writes ? WriteOutcome.UNDONE : lease.committed() ? WriteOutcome.SAVED : outcomeIfWrite;
    }

    /** Says what became of the write, on a failure whose message {@link #translate} does not write. */
    void noteWriteOn(Throwable failure) {
        if (!(failure instanceof ValueException || failure instanceof SQLException)) {
            writeOutcome().noteOn(failure, method);
        }
    }

    /** Called when a query has given its last row. */
    void requireCompleteResult() throws SQLException {
        if (lease != null && lease.vendor.hidesLateFailures()) {
            try {
                lease.vendor.checkTransaction(lease.connection);
            } catch (SQLException e) {
                throw new Explained("the query failed after its first rows, and the driver does not say why", e);
            }
        }
    }

    /** Adds a driver's count, which is negative if it is withheld. */
    void count(long affected) {
        rows = affected < 0 || rows < 0 ? UNKNOWN : rows + affected;
    }

    void sending(String text) {
        awaiting = database.listeners.start(method, text);
        sendingForOthers(text);
    }

    /** For a trip, whose queries are told of one by one unless it fails. */
    void sendingForOthers(String text) {
        sql = text;
        started = database.listeners.now();
    }

    /** Tells of the statement so far, as another text takes its place. */
    void goOnWith(String text) {
        if (!text.equals(sql)) {
            ended();
            rows = 0;
            sending(text);
        }
    }

    <R extends @Nullable Object> R attempt(Step<R> step) {
        try {
            return step.run();
        } catch (SQLException | ValueException e) {
            throw translate(e);
        }
    }

    void perform(Undo step) {
        attempt(() -> {
            step.close();
            return true;
        });
    }

    /** What users see of a failure. That of their own code, such as a record's constructor, stays as it is. */
    RuntimeException translate(Exception failure) {
        if (failure instanceof ValueException problem) {
            String message = writeOutcome().appendTo(String.valueOf(problem.getMessage()));
            return database.reported(ValueFailures.of(problem, message, method, sql()));
        }
        if (!(failure instanceof SQLException driver)) {
            return (RuntimeException) failure;
        }
        boolean lost = Failures.isConnectionLost(driver);
        boolean unknown = (lost || (lease != null && lease.vendor.mayHaveSucceeded(driver)))
                && writeOutcome() == WriteOutcome.SAVED;
        SQLException told = unknown ? new Explained(WriteOutcome.UNKNOWN, driver) : driver;
        RuntimeException reported =
                database.reported(Failures.of(told, lease == null ? null : lease.vendor, method, sql()));
        // An interrupt closes the socket of a virtual thread, which then fails before any cancel is sent.
        if (branch != null && !unknown && (cancelSent || (lost && branch.isCancelled()))) {
            reported = branch.cancelled(reported);
        }
        if (lease != null) {
            lease.failed(driver, reported);
        }
        return reported;
    }

    /** Tells the listeners of a failure, and gives what to throw. */
    RuntimeException failed(Exception failure) {
        RuntimeException reported = translate(failure);
        tell(reported);
        return reported;
    }

    void tell(Throwable failure) {
        end(sql(), failure);
    }

    void ended() {
        end(sql, null);
    }

    private void end(String text, @Nullable Throwable failure) {
        List<StatementListener> told = awaiting != null ? awaiting : database.listeners.start(method, text);
        awaiting = null;
        Listeners.tell(told, method, text, started, rows, failure);
    }

    /** Ends a statement that has no event of its own, for those that wait for this very one. */
    void abandon(Throwable failure) {
        if (awaiting != null) {
            awaiting = database.listeners.madeForOneStatement(awaiting);
            tell(failure);
        }
    }

    String method() {
        return method;
    }

    String sql() {
        return sql.isEmpty() && statement != null ? statement.draft() : sql;
    }
}
