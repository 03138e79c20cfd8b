package dev.twinstar.runtime.internal.database;

import java.sql.SQLException;

/** Takes back a setting. */
public interface Undo extends AutoCloseable {
    Undo NOTHING = () -> {};

    @Override
    void close() throws SQLException;
}
