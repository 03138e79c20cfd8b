package dev.twinstar.runtime.internal.database;

import dev.twinstar.runtime.internal.call.Arguments;
import dev.twinstar.runtime.internal.text.outline.ProcedureSyntax;
import dev.twinstar.runtime.internal.text.outline.ProcedureSyntax.Argument;
import dev.twinstar.runtime.internal.text.outline.ProcedureSyntax.Mode;
import dev.twinstar.runtime.internal.value.Kind;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How one database calls a stored procedure, and hands back its OUT values. */
public abstract class Procedures {
    final Vendor vendor;

    /**
     * An OUT or INOUT argument of one call.
     *
     * @param placeholder its index in the statement, from 1; zero if it has none there
     * @param kind what its value is read as; null for a cursor
     */
    public record OutArgument(
            Argument argument, int placeholder, @Nullable Kind kind) {}

    /** Takes the value of an output, which can be read only until this returns. */
    public interface OutputReader {
        void read(OutArgument output, ResultColumn value) throws SQLException;
    }

    /** Takes a result set, and leaves it open. */
    public interface ResultSetReader {
        void read(ResultSet results) throws SQLException;
    }

    Procedures(Vendor vendor) {
        this.vendor = vendor;
    }

    /** The statement to send. */
    public String text(ProcedureSyntax call) {
        return call.arguments().stream()
                .map(argument -> argument.mode() == Mode.IN ? argument.text() : standIn(argument))
                .collect(Collectors.joining(", ", "CALL " + name(call) + "(", ")"));
    }

    String name(ProcedureSyntax call) {
        return call.writtenName();
    }

    /** What the statement has in the place of an OUT or INOUT argument. */
    public abstract String standIn(Argument output);

    /** A statement to send first, with a placeholder for each INOUT value that has none in the call; null if none is needed. */
    public @Nullable String assignment(ProcedureSyntax call) {
        return null;
    }

    public PreparedStatement prepare(Connection connection, String sql) throws SQLException {
        return connection.prepareStatement(sql);
    }

    /** {@code values} has one for each placeholder, which for an OUT argument is null. */
    public void bind(PreparedStatement statement, ProcedureSyntax call, Arguments values, List<OutArgument> outputs)
            throws SQLException {
        vendor.bind(statement, 0, values);
    }

    /** Like a batch, a procedure is several statements, which the timeouts of some drivers do not reach. */
    public Undo limitTime(PreparedStatement statement, int seconds) throws SQLException {
        return vendor.limitBatchTime(statement, seconds);
    }

    /** Runs the call, and hands over its result sets and then its outputs. */
    public abstract void execute(
            PreparedStatement statement,
            ProcedureSyntax call,
            List<OutArgument> outputs,
            ResultSetReader resultSets,
            OutputReader values)
            throws SQLException;

    /** Runs the statement and goes through every result, since an error may follow any of them. */
    static void readResultSets(PreparedStatement statement, ResultSetReader resultSets) throws SQLException {
        boolean rows = statement.execute();
        // The first result need not be a count, and result sets may still follow it.
        do {
            if (rows) {
                try (ResultSet results = statement.getResultSet()) {
                    resultSets.read(results);
                }
            }
            rows = statement.getMoreResults();
        } while (rows || statement.getUpdateCount() != -1);
    }

    /** Reads the outputs from the only row of a result that has a column for each. */
    static void readRow(ResultSet row, List<OutArgument> outputs, OutputReader values) throws SQLException {
        row.next();
        for (int i = 0; i < outputs.size(); i++) {
            values.read(outputs.get(i), new ResultColumn(row, row.getMetaData(), i + 1));
        }
    }

    /** Whether rows come only through cursors, which are fetched by name afterwards in the same transaction. */
    public boolean hasNamedCursors() {
        return false;
    }

    /** The {@code ResultSet} of an output that is a cursor, or where cursors are named its name. Null if it is none. */
    public @Nullable Object cursor(ResultColumn value) throws SQLException {
        return value.object() instanceof ResultSet rows ? rows : null;
    }

    /** Compares the call with the procedure's declaration, and runs nothing. {@code sql} is its {@link #text}. */
    public abstract ProcedureCheck check(Connection connection, ProcedureSyntax call, String sql) throws SQLException;
}
