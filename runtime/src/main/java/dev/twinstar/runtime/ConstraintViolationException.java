package dev.twinstar.runtime;

import org.jspecify.annotations.Nullable;

/** A write broke a constraint: NOT NULL, CHECK, a foreign key, or a unique one. */
public class ConstraintViolationException extends DatabaseException {
    private static final long serialVersionUID = 1;

    /** Makes an exception whose message has the method, the problem and the SQL. */
    public ConstraintViolationException(String problem, String method, String sql, @Nullable Throwable cause) {
        super(problem, method, sql, cause);
    }
}
