package dev.twinstar.runtime.internal.database;

import dev.twinstar.runtime.internal.text.outline.ProcedureSyntax;
import dev.twinstar.runtime.internal.text.outline.ProcedureSyntax.Argument;
import dev.twinstar.runtime.internal.text.outline.ProcedureSyntax.Mode;
import java.sql.Connection;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** HSQLDB finds the procedure when it prepares the call, and describes each placeholder. */
final class HsqldbProcedures extends CallableProcedures {
    HsqldbProcedures(Vendor vendor) {
        super(vendor);
    }

    @Override
    boolean needsValue(PreparedStatement statement, int index) throws SQLException {
        return mode(statement, index) == Mode.INOUT;
    }

    @Override
    @Nullable
    Class<?> objectClass(PreparedStatement statement, int index) throws SQLException {
        return "UUID".equals(statement.getParameterMetaData().getParameterTypeName(index)) ? UUID.class : null;
    }

    @Override
    boolean describesPlaceholders(ProcedureSyntax call) {
        return true;
    }

    private static Mode mode(PreparedStatement statement, int index) throws SQLException {
        return switch (statement.getParameterMetaData().getParameterMode(index)) {
            case ParameterMetaData.parameterModeOut -> Mode.OUT;
            case ParameterMetaData.parameterModeInOut -> Mode.INOUT;
            default -> Mode.IN;
        };
    }

    @Override
    public ProcedureCheck check(Connection connection, ProcedureSyntax call, String sql) throws SQLException {
        try (PreparedStatement statement = prepare(connection, sql)) {
            List<Mode> modes = new ArrayList<>();
            int index = 1;
            for (Argument argument : call.arguments()) {
                boolean placeholder =
                        argument.mode() != Mode.IN || argument.text().equals("?");
                modes.add(placeholder ? mode(statement, index) : Mode.IN);
                index += placeholder ? 1 : argument.placeholders();
            }
            return ProcedureCheck.of(call, List.of(new ProcedureCheck.Declaration(modes, modes.size(), false)));
        }
    }
}
