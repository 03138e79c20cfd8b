package dev.twinstar.runtime.spi;

import dev.twinstar.runtime.internal.call.CompiledStatement;

/** A statement whose marker and parameters have been replaced. It is immutable: each method gives a new one. */
public interface SqlStatement {
    static SqlStatement of(String method, String sql) {
        return CompiledStatement.of(method).text(sql);
    }

    SqlStatement text(String sql);

    /** Appends a name, in the form that {@code @Column} takes, to be quoted as the connected database needs. */
    SqlStatement name(String name);

    /** Appends a test for membership of the next list that is bound. */
    SqlStatement in();

    SqlStatement notIn();

    /** Appends the database's limit clause, which has this many of the statement's values before it and after it. */
    SqlStatement limit(int before, int after);

    /**
     * Gives a limited statement its count, and must be the last method called. {@code values} are the indexes of the call's
     * values that the count takes. Any that only the count takes are bound after the statement's own.
     */
    SqlStatement count(SqlStatement count, int... values);

    /** The same, for a statement that may drop some of a page's rows, so that a short page need not be the last. */
    SqlStatement countAlways(SqlStatement count, int... values);

    /** Says that the result has exactly the reader's columns, in order. Otherwise they are found by label. */
    SqlStatement inOrder();

    /** Says that the outermost list had a marker, beside items with these labels. */
    SqlStatement markerBeside(String... labels);
}
