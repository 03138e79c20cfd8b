package dev.twinstar.runtime;

import org.jspecify.annotations.Nullable;

/** A deadlock or serialization failure: the transaction lost to another, and may succeed if it is run again. */
public final class TransactionConflictException extends DatabaseException {
    private static final long serialVersionUID = 1;

    /** Makes an exception whose message has the method, the problem and the SQL. */
    public TransactionConflictException(String problem, String method, String sql, @Nullable Throwable cause) {
        super(problem, method, sql, cause);
    }
}
