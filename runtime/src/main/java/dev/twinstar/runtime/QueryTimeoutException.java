package dev.twinstar.runtime;

import org.jspecify.annotations.Nullable;

/** A statement was stopped because it ran, or waited for a lock, for too long. */
public final class QueryTimeoutException extends DatabaseException {
    private static final long serialVersionUID = 1;

    /** Makes an exception whose message has the method, the problem and the SQL. */
    public QueryTimeoutException(String problem, String method, String sql, @Nullable Throwable cause) {
        super(problem, method, sql, cause);
    }
}
