package dev.twinstar.runtime.internal.jdbc.statement;

import dev.twinstar.runtime.internal.database.ResultColumn;
import dev.twinstar.runtime.internal.database.Vendor;
import dev.twinstar.runtime.internal.jdbc.rows.OutValue;
import dev.twinstar.runtime.internal.value.Kind;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thing that a method takes from a procedure: an OUT value, or the rows of a result set or cursor. */
final class ProcedureResult<T extends @Nullable Object> {
    /** The position of its argument, from 1; zero for a result set. */
    final int argument;

    final String name;

    /** What an OUT value is read as; null for rows. */
    final @Nullable Kind kind;

    private final QueryHandler<T> handler;
    private List<T> found = List.of();

    ProcedureResult(int argument, String name, @Nullable Kind kind, QueryHandler<T> handler) {
        this.argument = argument;
        this.name = name;
        this.kind = kind;
        this.handler = handler;
    }

    List<T> found() {
        return found;
    }

    void readValue(ResultColumn value, StatementExecution execution) throws SQLException {
        OutValue result =
                new OutValue(name, value, execution.request().statement, execution.lease().vendor, handler.json());
        found = Collections.singletonList(result.readWith(handler.reader()));
    }

    /** The execution counts the rows of all the results together. */
    void readRows(ResultSet results, StatementExecution execution) throws SQLException {
        Vendor vendor = execution.lease().vendor;
        long before = execution.rows;
        try {
            found = handler.requireEnough(handler.read(results, vendor, execution), vendor, execution);
        } finally {
            execution.rows += before;
        }
    }
}
