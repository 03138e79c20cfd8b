package dev.twinstar.runtime;

/** A method that returns exactly one row found none. */
public final class NoRowException extends DatabaseException {
    private static final long serialVersionUID = 1;

    /** Makes the exception for a method and its statement. */
    public NoRowException(String method, String sql) {
        super("found no row. Return an Optional if there may be none", method, sql, null);
    }
}
