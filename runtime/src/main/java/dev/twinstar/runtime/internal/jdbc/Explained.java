package dev.twinstar.runtime.internal.jdbc;

import java.sql.SQLException;

/** A driver's exception, with what it means for the caller's work. */
final class Explained extends SQLException {
    private static final long serialVersionUID = 1;

    final SQLException original;

    Explained(String meaning, SQLException original) {
        super(meaning, original);
        this.original = original;
    }
}
