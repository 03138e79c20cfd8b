package dev.twinstar.runtime;

/** A method that returns one row at most found several. */
public final class TooManyRowsException extends DatabaseException {
    private static final long serialVersionUID = 1;

    /** Makes the exception for a method and its statement. */
    public TooManyRowsException(String method, String sql) {
        super("found more than one row. Return a List if there may be several", method, sql, null);
    }
}
