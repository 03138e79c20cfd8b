package dev.twinstar.runtime;

import org.jspecify.annotations.Nullable;

/** A write broke a primary key or a unique constraint. */
public final class DuplicateKeyException extends ConstraintViolationException {
    private static final long serialVersionUID = 1;

    /** Makes an exception whose message has the method, the problem and the SQL. */
    public DuplicateKeyException(String problem, String method, String sql, @Nullable Throwable cause) {
        super(problem, method, sql, cause);
    }
}
