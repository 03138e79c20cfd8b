package dev.twinstar.runtime.internal.database;

import dev.twinstar.runtime.internal.text.outline.ProcedureSyntax;
import dev.twinstar.runtime.internal.text.outline.ProcedureSyntax.Argument;
import dev.twinstar.runtime.internal.text.outline.ProcedureSyntax.Mode;
import dev.twinstar.runtime.internal.value.ValueException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** PostgreSQL answers a CALL with one row of its OUT values, which are then columns like any others. */
final class PostgresProcedures extends Procedures {
    PostgresProcedures(Vendor vendor) {
        super(vendor);
    }

    @Override
    public String standIn(Argument output) {
        return output.mode() == Mode.OUT ? "NULL" : "?";
    }

    @Override
    public void execute(
            PreparedStatement statement,
            ProcedureSyntax call,
            List<OutArgument> outputs,
            ResultSetReader resultSets,
            OutputReader values)
            throws SQLException {
        try (ResultSet row = statement.execute() ? statement.getResultSet() : null) {
            int given = row == null ? 0 : row.getMetaData().getColumnCount();
            if (given != outputs.size()) {
                throw new ValueException(
                        "the call has " + outputs.size() + " OUT or INOUT arguments, but the procedure gave " + given);
            }
            if (row != null) {
                readRow(row, outputs, values);
            }
        }
    }

    @Override
    public boolean hasNamedCursors() {
        return true;
    }

    @Override
    public @Nullable Object cursor(ResultColumn value) throws SQLException {
        return value.jdbcType() == Types.REF_CURSOR ? value.string() : null;
    }

    @Override
    public ProcedureCheck check(Connection connection, ProcedureSyntax call, String sql) throws SQLException {
        String schema = vendor.quoting().stored(call.namePart(1));
        return ProcedureCheck.of(
                call,
                Catalogue.rows(
                        connection,
                        """
                        SELECT coalesce(pg_catalog.array_to_string(p.proargmodes, ''), pg_catalog.repeat('i', p.pronargs)),
                          p.pronargdefaults
                        FROM pg_catalog.pg_proc p JOIN pg_catalog.pg_namespace n ON n.oid = p.pronamespace
                        WHERE p.prokind = 'p' AND p.proname = CAST(? AS name) AND CASE CAST(? AS text)
                          WHEN '' THEN pg_catalog.pg_function_is_visible(p.oid)
                          WHEN 'pg_temp' THEN n.oid = pg_catalog.pg_my_temp_schema()
                          ELSE n.nspname = CAST(? AS name) END
                        ORDER BY 1""",
                        row -> declaration(row.getString(1), row.getInt(2)),
                        vendor.quoting().stored(call.namePart(0)),
                        schema,
                        schema));
    }

    /** The catalogue has a letter for each parameter: i for IN, o for OUT, b for both and v for VARIADIC. */
    private static ProcedureCheck.Declaration declaration(String letters, int defaults) {
        List<Mode> modes = letters.chars()
                .mapToObj(letter -> letter == 'o' ? Mode.OUT : letter == 'b' ? Mode.INOUT : Mode.IN)
                .toList();
        return new ProcedureCheck.Declaration(modes, modes.size() - defaults, letters.endsWith("v"));
    }
}
