package dev.twinstar.runtime.internal.jdbc;

import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.internal.value.ValueException;
import java.sql.SQLException;
import java.util.Arrays;

/** Turns what went wrong into the exceptions that users see. */
final class Failures {
    private Failures() {}

    /** A converter's own message is left to the cause, since it may quote the value. */
    static ValueException binding(String name, RuntimeException cause) {
        return cause instanceof ValueException problem
                ? restated("cannot bind :" + name + ": ", problem)
                : new ValueException(
                        "cannot bind :" + name + ": converting it threw "
                                + cause.getClass().getName(),
                        cause);
    }

    static ValueException reading(String column, Exception cause) {
        String context = "cannot read column " + column + ": ";
        return cause instanceof ValueException problem
                ? restated(context, problem)
                : new ValueException(context + cause, cause);
    }

    private static ValueException restated(String context, ValueException problem) {
        Throwable cause = problem.getCause();
        String message = context + problem.getMessage();
        return cause == null ? new ValueException(message) : new ValueException(message, cause);
    }

    static DatabaseException of(ValueException failure, String method, String sql) {
        return keepingSuppressed(
                failure, new DatabaseException(String.valueOf(failure.getMessage()), method, sql, failure.getCause()));
    }

    static DatabaseException of(SQLException failure, String method, String sql) {
        return new DatabaseException(String.valueOf(failure.getMessage()), method, sql, failure);
    }

    private static DatabaseException keepingSuppressed(Throwable from, DatabaseException to) {
        Arrays.stream(from.getSuppressed()).forEach(to::addSuppressed);
        return to;
    }
}
