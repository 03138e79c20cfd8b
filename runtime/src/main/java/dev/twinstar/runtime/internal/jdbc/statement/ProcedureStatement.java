package dev.twinstar.runtime.internal.jdbc.statement;

import dev.twinstar.runtime.internal.call.CompiledStatement;
import dev.twinstar.runtime.internal.database.ProcedureCheck;
import dev.twinstar.runtime.internal.database.Procedures;
import dev.twinstar.runtime.internal.database.Vendor;
import dev.twinstar.runtime.internal.jdbc.connection.Lease;
import dev.twinstar.runtime.internal.text.outline.ProcedureSyntax;
import dev.twinstar.runtime.internal.value.ValueException;
import dev.twinstar.runtime.spi.SqlStatement;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The call of a {@code @Procedure} as one database is to be sent it.
 *
 * @param assignment what is sent first to give INOUT arguments their values, if the call itself cannot
 */
public record ProcedureStatement(
        Procedures procedures,
        ProcedureSyntax syntax,
        CompiledStatement call,
        @Nullable CompiledStatement assignment) {
    /** {@code written} is the annotation's text, with placeholders for its parameters. */
    public static ProcedureStatement of(CompiledStatement written, Vendor vendor) {
        Procedures procedures = vendor.procedures();
        ProcedureSyntax syntax = Objects.requireNonNull(
                ProcedureSyntax.parse(written.draft(), vendor.quoting().dialect(), fault -> {
                    throw new ValueException(vendor.name() + " cannot read the call. " + fault.message());
                }));
        String assignment = procedures.assignment(syntax);
        return new ProcedureStatement(
                procedures,
                syntax,
                (CompiledStatement) SqlStatement.of(written.method, procedures.text(syntax)),
                assignment == null ? null : (CompiledStatement) SqlStatement.of(written.method, assignment));
    }

    /**
     * The same for a call that is about to run. Its modes are checked the first time, since a database may take an IN
     * parameter for an OUT one and say nothing.
     */
    static ProcedureStatement checked(CompiledStatement written, Lease lease) throws SQLException {
        if (lease.vendor.checkedProcedures.get(written) instanceof ProcedureStatement known) {
            return known;
        }
        ProcedureStatement statement = of(written, lease.vendor);
        ProcedureCheck check = statement.check(lease.connection);
        if (check.outcome() == ProcedureCheck.Outcome.WRONG_MODES) {
            throw new ValueException(check.reason());
        }
        return statement;
    }

    /** Notes that the procedure has run, and so was there to be checked. */
    void remember(CompiledStatement written, Vendor vendor) {
        vendor.checkedProcedures.putIfAbsent(written, this);
    }

    public ProcedureCheck check(Connection connection) throws SQLException {
        return procedures.check(connection, syntax, procedures.text(syntax));
    }
}
