package dev.twinstar.runtime.internal.jdbc;

import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.internal.call.CompiledStatement;
import dev.twinstar.runtime.internal.call.ValueFailures;
import dev.twinstar.runtime.internal.database.ProcedureCheck;
import dev.twinstar.runtime.internal.jdbc.connection.Failures;
import dev.twinstar.runtime.internal.jdbc.connection.Lease;
import dev.twinstar.runtime.internal.jdbc.statement.ProcedureStatement;
import dev.twinstar.runtime.internal.value.ValueException;
import dev.twinstar.runtime.spi.Verifier;
import java.sql.SQLException;
import java.util.List;

/** The part of {@code verify} that compares the call of a procedure with its declaration. */
final class ProcedureVerifier {
    private ProcedureVerifier() {}

    static List<DatabaseException> faults(CompiledStatement call, Lease lease, Verifier verifier) {
        try {
            ProcedureCheck check = ProcedureStatement.of(call, lease.vendor).check(lease.connection);
            return switch (check.outcome()) {
                case FITS -> List.of();
                case UNKNOWN -> {
                    verifier.leaveOut(call.method, check.reason());
                    yield List.of();
                }
                case NOT_FOUND, WRONG_MODES ->
                    List.of(new DatabaseException(check.reason(), call.method, call.draft(), null));
            };
        } catch (SQLException e) {
            return List.of(Failures.of(e, lease.vendor, call.method, call.draft(), List.of()));
        } catch (ValueException e) {
            return List.of(ValueFailures.of(e, call.method, call.draft()));
        }
    }
}
