package dev.twinstar.runtime.internal.call;

import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.internal.value.ValueException;
import java.time.DateTimeException;
import java.util.Arrays;

/** Says which value could not be bound or read. */
public final class ValueFailures {
    private ValueFailures() {}

    /** A converter's own message is left to the cause, since it may quote the value. */
    public static ValueException binding(String name, RuntimeException cause) {
        if (cause instanceof DateTimeException) {
            return new ValueException("cannot bind :" + name + ": the time is out of range", cause);
        }
        return cause instanceof ValueException problem
                ? restated("cannot bind :" + name + ": ", problem)
                : new ValueException(
                        "cannot bind :" + name + ": converting it threw "
                                + cause.getClass().getName(),
                        cause);
    }

    public static ValueException reading(String column, Exception cause) {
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

    public static DatabaseException of(ValueException failure, String method, String sql) {
        return of(failure, String.valueOf(failure.getMessage()), method, sql);
    }

    public static DatabaseException of(ValueException failure, String problem, String method, String sql) {
        return keepingSuppressed(failure, new DatabaseException(problem, method, sql, failure.getCause()));
    }

    public static DatabaseException keepingSuppressed(Throwable from, DatabaseException to) {
        Arrays.stream(from.getSuppressed()).forEach(to::addSuppressed);
        return to;
    }
}
