package dev.twinstar.runtime.internal.jdbc;

import dev.twinstar.runtime.StatementEvent;
import dev.twinstar.runtime.StatementListener;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells the listeners of a statement. With none, it does not even read the clock. */
record Listeners(List<StatementListener> all) {
    private record Event(
            String method,
            String sql,
            Duration duration,
            long rows,
            @Nullable Throwable failure) implements StatementEvent {}

    long now() {
        return all.isEmpty() ? 0 : System.nanoTime();
    }

    void tell(String method, String sql, long started, long rows, @Nullable Throwable failure) {
        if (all.isEmpty()) {
            return;
        }
        Event event = new Event(method, sql, Duration.ofNanos(System.nanoTime() - started), rows, failure);
        for (StatementListener listener : all) {
            try {
                listener.onStatement(event);
            } catch (RuntimeException e) {
                // The statement has run, and its caller must not be told otherwise.
                System.getLogger("dev.twinstar").log(System.Logger.Level.WARNING, "A statement listener failed", e);
            }
        }
    }
}
