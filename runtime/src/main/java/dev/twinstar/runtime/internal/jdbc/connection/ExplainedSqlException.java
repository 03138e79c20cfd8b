package dev.twinstar.runtime.internal.jdbc.connection;

import java.sql.SQLException;

/** A driver's exception, which is the cause, with a message that says what it means for the caller's work. */
final class ExplainedSqlException extends SQLException {
    private static final long serialVersionUID = 1;

    ExplainedSqlException(String meaning, SQLException cause) {
        super(meaning, cause);
    }
}
