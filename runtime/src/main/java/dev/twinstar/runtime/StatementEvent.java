package dev.twinstar.runtime;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What happened to one statement. Bound values are left out, since they may be secret. */
public interface StatementEvent {
    /** The interface and method, as in {@code People.find}. */
    String method();

    /** The text that was given to the driver. */
    String sql();

    /** The time from preparing the statement to its end; waiting for a connection is not included. */
    Duration duration();

    /** How many rows were returned or affected; -1 for a batch whose driver does not say. */
    long rows();

    /** What the call threw, or null. */
    @Nullable
    Throwable failure();
}
