package dev.twinstar.runtime.internal.jdbc.statement;

import dev.twinstar.runtime.StatementEvent;
import dev.twinstar.runtime.StatementListener;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells the listeners of a statement. With none, it does not even read the clock. */
public record Listeners(List<StatementListener> all) {
    record Event(
            String method,
            String sql,
            Duration duration,
            long rows,
            @Nullable Throwable failure) implements StatementEvent {}

    long now() {
        return all.isEmpty() ? 0 : System.nanoTime();
    }

    /** Tells the listeners that a statement starts, and returns the listeners to tell of its end. */
    List<StatementListener> start(String method, String sql) {
        if (all.isEmpty()) {
            return all;
        }
        List<StatementListener> awaiting = new ArrayList<>(all.size());
        for (StatementListener listener : all) {
            try {
                awaiting.add(Objects.requireNonNull(listener.onStart(method, sql), "onStart returned null"));
            } catch (RuntimeException e) {
                log(e);
                awaiting.add(listener);
            }
        }
        return awaiting;
    }

    List<StatementListener> madeForOneStatement(List<StatementListener> awaiting) {
        return awaiting.stream().filter(listener -> !all.contains(listener)).toList();
    }

    static void tell(List<StatementListener> awaiting, StatementEvent event) {
        for (StatementListener listener : awaiting) {
            try {
                listener.onStatement(event);
            } catch (RuntimeException e) {
                log(e);
            }
        }
    }

    /** The statement runs all the same, and its caller must not be told otherwise. */
    private static void log(RuntimeException failure) {
        System.getLogger("dev.twinstar").log(System.Logger.Level.WARNING, "A statement listener failed", failure);
    }
}
