package dev.twinstar.runtime.internal.database;

import dev.twinstar.runtime.internal.call.Arguments;
import dev.twinstar.runtime.internal.text.dialect.Identifier;
import dev.twinstar.runtime.internal.text.outline.ProcedureSyntax;
import dev.twinstar.runtime.internal.text.outline.ProcedureSyntax.Argument;
import dev.twinstar.runtime.internal.text.outline.ProcedureSyntax.Mode;
import dev.twinstar.runtime.internal.value.Kind;
import dev.twinstar.runtime.internal.value.ValueException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * MySQL and MariaDB pass OUT values through variables of the session, which are then selected as columns. The drivers'
 * {@code CallableStatement}s differ from each other, and would convert the values in their own ways.
 */
final class MySqlProcedures extends Procedures {
    private final boolean mariaDbDriver;

    MySqlProcedures(MySql vendor) {
        super(vendor);
        mariaDbDriver = vendor.mariaDbDriver;
    }

    /** A portable text has standard quotes, which these servers take for those of a string. */
    @Override
    String name(ProcedureSyntax call) {
        return call.name().stream()
                .map(part -> part.text().startsWith("\"")
                        ? vendor.quoting().quoted(new Identifier(part.unquoted(), true))
                        : part.text())
                .collect(Collectors.joining("."));
    }

    @Override
    public String standIn(Argument output) {
        return "@twinstar_" + output.position();
    }

    /** The variable of an OUT argument is cleared too, or the procedure might see what an earlier call left there. */
    @Override
    public @Nullable String assignment(ProcedureSyntax call) {
        return call.outputs().isEmpty()
                ? null
                : call.outputs().stream()
                        .map(output -> standIn(output) + (output.mode() == Mode.OUT ? " = NULL" : " = ?"))
                        .collect(Collectors.joining(", ", "SET ", ""));
    }

    /** A variable does not keep its parameter's type, so an {@code Object} would not be what a column gives. */
    @Override
    public void bind(PreparedStatement statement, ProcedureSyntax call, Arguments values, List<OutArgument> outputs)
            throws SQLException {
        for (OutArgument output : outputs) {
            if (output.kind() == Kind.OBJECT) {
                throw new ValueException(vendor.name() + " does not tell the type of an OUT value, so argument "
                        + output.argument().position() + " cannot be read as an Object. Declare its type");
            }
        }
        super.bind(statement, call, values, outputs);
    }

    /**
     * A procedure can swallow the cancel and return with part of its work left out. So the timeout is reported in any case,
     * which Connector/J does by itself.
     */
    @Override
    public Undo limitTime(PreparedStatement statement, int seconds) throws SQLException {
        if (!mariaDbDriver) {
            return super.limitTime(statement, seconds);
        }
        AtomicBoolean cancelled = new AtomicBoolean();
        Undo watchdog = Watchdog.after(seconds, () -> {
            cancelled.set(true);
            statement.cancel();
        });
        return () -> {
            watchdog.close();
            if (cancelled.get()) {
                throw new SQLTimeoutException("The procedure was cancelled after " + seconds + " s");
            }
        };
    }

    @Override
    public void execute(
            PreparedStatement statement,
            ProcedureSyntax call,
            List<OutArgument> outputs,
            ResultSetReader resultSets,
            OutputReader values)
            throws SQLException {
        readResultSets(statement, resultSets);
        if (outputs.isEmpty()) {
            return;
        }
        String select = outputs.stream()
                .map(output -> standIn(output.argument()))
                .collect(Collectors.joining(", ", "SELECT ", " LIMIT 1"));
        // A statement that is prepared on the server would keep the types that the variables had the first time.
        try (Statement plain = statement.getConnection().createStatement();
                ResultSet row = plain.executeQuery(select)) {
            readRow(row, outputs, values);
        }
    }

    @Override
    public ProcedureCheck check(Connection connection, ProcedureSyntax call, String sql) throws SQLException {
        boolean qualified = call.name().size() > 1;
        String name = call.namePart(0).name();
        String[] values = qualified ? new String[] {name, call.namePart(1).name()} : new String[] {name};
        String schema = qualified ? "?" : "DATABASE()";
        String exists = "SELECT 1 FROM information_schema.routines"
                + " WHERE routine_type = 'PROCEDURE' AND routine_name = ? AND routine_schema = " + schema;
        if (!Catalogue.finds(connection, exists, values)) {
            return ProcedureCheck.of(call, List.of());
        }
        List<Mode> modes = Catalogue.rows(
                connection,
                "SELECT parameter_mode FROM information_schema.parameters WHERE routine_type = 'PROCEDURE'"
                        + " AND specific_name = ? AND specific_schema = " + schema + " ORDER BY ordinal_position",
                row -> Mode.valueOf(row.getString(1)),
                values);
        return ProcedureCheck.of(call, List.of(new ProcedureCheck.Declaration(modes, modes.size(), false)));
    }
}
