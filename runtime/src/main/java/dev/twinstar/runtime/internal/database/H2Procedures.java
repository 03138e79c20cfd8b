package dev.twinstar.runtime.internal.database;

import dev.twinstar.runtime.internal.text.outline.ProcedureSyntax;
import dev.twinstar.runtime.internal.text.outline.ProcedureSyntax.Argument;
import dev.twinstar.runtime.internal.text.outline.ProcedureSyntax.Mode;
import dev.twinstar.runtime.internal.value.ValueException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Collections;
import java.util.List;

/** H2 calls aliases, which are functions: what one returns is its only result set. */
final class H2Procedures extends Procedures {
    H2Procedures(Vendor vendor) {
        super(vendor);
    }

    @Override
    public String standIn(Argument output) {
        throw new ValueException("H2 has no OUT or INOUT arguments. Have the alias return the value");
    }

    @Override
    public void execute(
            PreparedStatement statement,
            ProcedureSyntax call,
            List<OutArgument> outputs,
            ResultSetReader resultSets,
            OutputReader values)
            throws SQLException {
        readResultSets(statement, results -> {
            // An alias that returns void gives a row with one NULL that has no type.
            ResultSetMetaData columns = results.getMetaData();
            if (columns.getColumnCount() != 1 || columns.getColumnType(1) != Types.NULL) {
                resultSets.read(results);
            }
        });
    }

    /** Preparing the call finds the alias, and would run one that returns rows. So the catalogue is asked. */
    @Override
    public ProcedureCheck check(Connection connection, ProcedureSyntax call, String sql) throws SQLException {
        String schema = vendor.quoting().stored(call.namePart(1));
        List<ProcedureCheck.Declaration> declared = Catalogue.rows(
                connection,
                """
                SELECT COUNT(P.ORDINAL_POSITION), COUNT(CASE WHEN P.DATA_TYPE = 'ARRAY' THEN 1 END)
                FROM INFORMATION_SCHEMA.ROUTINES R LEFT JOIN INFORMATION_SCHEMA.PARAMETERS P
                  ON P.SPECIFIC_SCHEMA = R.SPECIFIC_SCHEMA AND P.SPECIFIC_NAME = R.SPECIFIC_NAME
                WHERE R.ROUTINE_NAME = ? AND ? IN ('', R.ROUTINE_SCHEMA)
                GROUP BY R.SPECIFIC_SCHEMA, R.SPECIFIC_NAME""",
                row -> {
                    // The catalogue shows a method's variable arguments as an array.
                    int count = row.getInt(1);
                    boolean variadic = row.getInt(2) > 0;
                    return new ProcedureCheck.Declaration(
                            Collections.nCopies(count, Mode.IN), variadic ? count - 1 : count, variadic);
                },
                vendor.quoting().stored(call.namePart(0)),
                schema);
        return ProcedureCheck.of(call, declared);
    }
}
