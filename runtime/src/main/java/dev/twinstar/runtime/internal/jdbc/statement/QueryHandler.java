package dev.twinstar.runtime.internal.jdbc.statement;

import dev.twinstar.runtime.JsonCodec;
import dev.twinstar.runtime.TooManyRowsException;
import dev.twinstar.runtime.internal.call.Reader;
import dev.twinstar.runtime.internal.database.Vendor;
import dev.twinstar.runtime.internal.jdbc.connection.Lease;
import dev.twinstar.runtime.internal.jdbc.connection.WriteOutcome;
import dev.twinstar.runtime.internal.jdbc.rows.JdbcResult;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads all the rows of a query, of which there must be from {@code least} to {@code most}. */
record QueryHandler<T extends @Nullable Object>(
        Reader<T> reader, @Nullable JsonCodec json, int least, int most)
        implements StatementExecutor.ResultHandler<List<T>> {
    @Override
    public List<T> handle(PreparedStatement prepared, StatementExecution execution) throws SQLException {
        Lease lease = execution.lease();
        List<T> found;
        try (ResultSet results = lease.vendor.executeQuery(prepared)) {
            found = read(results, lease.vendor, execution);
            lease.vendor.readToEnd(prepared, results);
        }
        lease.requireCompleteResult();
        // Some functions, such as MariaDB's SLEEP, answer a cancel with a value.
        if (execution.isCancelled() && !execution.effect().changesData()) {
            execution.requireNotCancelled();
        }
        return requireEnough(found, lease.vendor, execution);
    }

    List<T> read(ResultSet results, Vendor vendor, StatementExecution execution) throws SQLException {
        List<T> found = new ArrayList<>(most == 1 ? 1 : 10);
        try {
            Reader.Rows<T> rows = reader.open(new JdbcResult(results, execution.request().statement, vendor, json));
            while (rows.next()) {
                if (found.size() == most) {
                    throw execution.connections.reported(tooManyRows(execution));
                }
                found.add(rows.get());
            }
            return found;
        } catch (RuntimeException e) {
            execution.noteWriteOn(e);
            throw e;
        } finally {
            execution.rows = found.size();
        }
    }

    private static TooManyRowsException tooManyRows(StatementExecution execution) {
        WriteOutcome outcome = execution.writeOutcome();
        return outcome == WriteOutcome.UNDONE
                ? new TooManyRowsException(execution.method, execution.sql())
                : new TooManyRowsException(
                        outcome.appendTo("gave more than one row"), execution.method, execution.sql());
    }

    List<T> requireEnough(List<T> found, Vendor vendor, StatementExecution execution) {
        if (found.size() >= least) {
            return found;
        }
        RuntimeException noRow =
                execution.connections.reported(execution.request().noRow(execution.sql()));
        // A write that returns no row has changed none, but one inside a WITH may have.
        if (!execution.request().statement.effect(vendor.quoting()).writesRows()) {
            execution.noteWriteOn(noRow);
        }
        throw noRow;
    }
}
