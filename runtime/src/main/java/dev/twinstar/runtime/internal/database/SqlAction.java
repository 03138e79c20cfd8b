package dev.twinstar.runtime.internal.database;

import java.sql.SQLException;

/** A {@link Runnable} that uses JDBC. */
public interface SqlAction {
    void run() throws SQLException;
}
