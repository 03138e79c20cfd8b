package dev.twinstar.runtime.internal.jdbc.statement;

import dev.twinstar.runtime.internal.database.Procedures;
import dev.twinstar.runtime.internal.database.ResultColumn;
import dev.twinstar.runtime.internal.database.SqlAction;
import dev.twinstar.runtime.internal.database.Undo;
import dev.twinstar.runtime.internal.jdbc.connection.Lease;
import dev.twinstar.runtime.internal.text.dialect.Identifier;
import dev.twinstar.runtime.internal.value.ValueException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives each result of one call of a procedure to the part of the method's result that takes it. A failure to read one is
 * kept until the end, so that an error of the database that follows it is not lost and no cursor stays open.
 */
final class ProcedureResults {
    private final List<ProcedureResult<?>> taken;
    private final List<ProcedureResult<?>> resultSets;
    private final Procedures procedures;
    private final StatementExecution execution;

    /** The cursors to fetch once the call has ended, with their names. */
    private final Map<ProcedureResult<?>, String> cursors = new LinkedHashMap<>();

    private int givenResultSets;
    private @Nullable RuntimeException failure;

    ProcedureResults(List<ProcedureResult<?>> taken, Procedures procedures, StatementExecution execution) {
        this.taken = taken;
        this.procedures = procedures;
        this.execution = execution;
        resultSets = taken.stream().filter(result -> result.argument == 0).toList();
    }

    boolean needsTransaction() {
        return procedures.hasNamedCursors() && taken.stream().anyMatch(result -> result.kind == null);
    }

    void readResultSet(ResultSet results) throws SQLException {
        int index = givenResultSets++;
        if (index < resultSets.size() && readRows(resultSets.get(index), results)) {
            return;
        }
        while (results.next()) {
            // Closing the result set could discard an error among its rows.
        }
    }

    /** False if it stopped before the last row. */
    private boolean readRows(ProcedureResult<?> result, ResultSet results) throws SQLException {
        return keepingFailure(() -> result.readRows(results, execution));
    }

    void readOutput(Procedures.OutArgument output, ResultColumn value) throws SQLException {
        ProcedureResult<?> result = taken.stream()
                .filter(each -> each.argument == output.argument().position())
                .findFirst()
                .orElseThrow();
        keepingFailure(() -> {
            if (result.kind != null) {
                result.readValue(value, execution);
            } else {
                readCursor(result, procedures.cursor(value));
            }
        });
    }

    private void readCursor(ProcedureResult<?> result, @Nullable Object cursor) throws SQLException {
        if (cursor instanceof String name) {
            cursors.put(result, name);
        } else if (cursor instanceof ResultSet rows) {
            try (rows) {
                result.readRows(rows, execution);
            }
        } else {
            throw new ValueException(
                    "the method takes rows from the argument " + result.name
                            + ", which is no open cursor. Open one in the procedure, or for a result set leave the argument out");
        }
    }

    private boolean keepingFailure(SqlAction reading) throws SQLException {
        try {
            reading.run();
            return true;
        } catch (RuntimeException e) {
            failure = failure == null ? e : failure;
            return false;
        }
    }

    /** Reads the cursors, and throws if the method cannot have all that it takes. */
    void finish() throws SQLException {
        if (procedures.hasNamedCursors()) {
            resultSets.forEach(result -> cursors.put(result, result.name));
            for (Map.Entry<ProcedureResult<?>, String> cursor : cursors.entrySet()) {
                fetch(cursor.getKey(), cursor.getValue());
            }
        } else if (!resultSets.isEmpty() && givenResultSets != resultSets.size()) {
            // With one too many or too few, nothing tells which was meant for which list.
            throw new ValueException("the procedure gave " + givenResultSets
                    + (givenResultSets == 1 ? " result set" : " result sets") + ", but the method takes "
                    + resultSets.size());
        }
        if (failure != null) {
            throw failure;
        }
    }

    /** The statement is not prepared, since the driver would remember the columns of an earlier cursor of this name. */
    @SuppressWarnings("try") // the resource is there to be closed
    private void fetch(ProcedureResult<?> result, String name) throws SQLException {
        Lease lease = execution.lease();
        String cursor = lease.vendor.quoting().quoted(new Identifier(name, true));
        try (Statement statement = lease.connection.createStatement();
                Undo watch = execution.cancelWithPlan(statement)) {
            statement.setFetchSize(0);
            statement.setQueryTimeout(execution.connections.timeLimit(execution.timeout));
            statement.execute("FETCH ALL FROM " + cursor + "; CLOSE " + cursor);
            try (ResultSet results = statement.getResultSet()) {
                readRows(result, results);
            }
        }
    }
}
