package dev.twinstar.runtime;

/** A method that returns one row at most found several. */
public final class TooManyRowsException extends DatabaseException {
    private static final long serialVersionUID = 1;

    /** Makes the exception for a method and its statement. */
    public TooManyRowsException(String method, String sql) {
        this("found more than one row. Return a List if there may be several", method, sql);
    }

    /** Makes an exception whose message has the method, the problem and the SQL. */
    public TooManyRowsException(String problem, String method, String sql) {
        super(problem, method, sql, null);
    }
}
