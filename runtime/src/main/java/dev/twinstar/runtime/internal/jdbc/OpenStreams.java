package dev.twinstar.runtime.internal.jdbc;

import java.sql.Connection;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** A database's streams that hold a cursor, by their connection. */
final class OpenStreams {
    private final IdentityHashMap<Connection, List<RowStream<?>>> byConnection = new IdentityHashMap<>();

    /** Spares most statements the lock. */
    private volatile boolean any;

    interface Mark extends AutoCloseable {
        @Override
        void close();
    }

    synchronized void add(Connection connection, RowStream<?> stream) {
        byConnection.computeIfAbsent(connection, key -> new ArrayList<>()).add(stream);
        any = true;
    }

    synchronized void remove(Connection connection, RowStream<?> stream) {
        List<RowStream<?>> streams = byConnection.get(connection);
        if (streams != null && streams.remove(stream) && streams.isEmpty()) {
            byConnection.remove(connection);
            any = !byConnection.isEmpty();
        }
    }

    /** Readies a connection for another statement, or says why it cannot take one. */
    void makeWay(Connection connection) {
        on(connection).forEach(RowStream::makeWay);
    }

    /** Closing the mark closes the streams opened on the connection since. */
    Mark mark(Connection connection) {
        List<RowStream<?>> before = on(connection);
        return () -> on(connection).stream()
                .filter(stream -> !before.contains(stream))
                .forEach(RowStream::endWithTransaction);
    }

    private List<RowStream<?>> on(Connection connection) {
        if (!any) {
            return List.of();
        }
        synchronized (this) {
            return List.copyOf(byConnection.getOrDefault(connection, List.of()));
        }
    }
}
