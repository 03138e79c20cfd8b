package dev.twinstar.runtime;

import org.jspecify.annotations.Nullable;

/** A statement failed, or a value could not be bound or read. The driver's exception, if any, is the cause. */
public class DatabaseException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** An IN list can make a statement too long for a log. */
    private static final int SQL_SHOWN = 2000;

    private final String method;
    private final String sql;

    /** Makes an exception whose message has the method, the problem and the SQL. */
    public DatabaseException(String problem, String method, String sql, @Nullable Throwable cause) {
        super(method + ": " + problem + shown(sql), cause);
        this.method = method;
        this.sql = sql;
    }

    private static String shown(String sql) {
        return sql.isEmpty()
                ? ""
                : "\n  SQL: " + (sql.length() > SQL_SHOWN ? sql.substring(0, SQL_SHOWN) + "..." : sql);
    }

    /** The interface and method, as in {@code People.find}. */
    public String method() {
        return method;
    }

    /** The statement; empty if the failure belongs to none. */
    public String sql() {
        return sql;
    }
}
