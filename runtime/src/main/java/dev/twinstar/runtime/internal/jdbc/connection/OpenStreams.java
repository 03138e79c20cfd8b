package dev.twinstar.runtime.internal.jdbc.connection;

import dev.twinstar.runtime.internal.database.Undo;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** A database's streams that hold a cursor, by their connection. */
public final class OpenStreams {
    private final IdentityHashMap<Connection, List<Cursor>> byConnection = new IdentityHashMap<>();

    /** Spares most statements the lock. */
    private volatile boolean any;

    /** A stream that is reading from a connection. */
    public interface Cursor {
        /** Called before another statement uses the connection. Throws if the two cannot share it. */
        void makeWay();

        void endWithTransaction();
    }

    public synchronized void add(Connection connection, Cursor stream) {
        byConnection.computeIfAbsent(connection, key -> new ArrayList<>()).add(stream);
        any = true;
    }

    public synchronized void remove(Connection connection, Cursor stream) {
        List<Cursor> streams = byConnection.get(connection);
        if (streams != null && streams.remove(stream) && streams.isEmpty()) {
            byConnection.remove(connection);
            any = !byConnection.isEmpty();
        }
    }

    /** Readies a connection for another statement, or says why it cannot take one. */
    void makeWay(Connection connection) {
        if (any) {
            on(connection).forEach(Cursor::makeWay);
        }
    }

    /** Closing the result ends the streams that have been opened on the connection since this call. */
    Undo mark(Connection connection) {
        List<Cursor> before = on(connection);
        return () -> on(connection).stream()
                .filter(stream -> !before.contains(stream))
                .forEach(Cursor::endWithTransaction);
    }

    private List<Cursor> on(Connection connection) {
        if (!any) {
            return List.of();
        }
        synchronized (this) {
            return List.copyOf(byConnection.getOrDefault(connection, List.of()));
        }
    }
}
