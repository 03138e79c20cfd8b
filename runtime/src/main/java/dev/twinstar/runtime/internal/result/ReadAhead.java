package dev.twinstar.runtime.internal.result;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Lets a statement run on a database that allows none beside an open stream, by having that stream read its remaining rows
 * into memory. A user can close a stream first, but cannot choose when a rule calls its sources and its trap.
 */
public final class ReadAhead {
    private static final ThreadLocal<Boolean> ALLOWED = ThreadLocal.withInitial(() -> false);

    private ReadAhead() {}

    public static <T extends @Nullable Object> T allowing(Callable<T> call) throws Exception {
        Boolean before = ALLOWED.get();
        ALLOWED.set(true);
        try {
            return call.call();
        } finally {
            ALLOWED.set(before);
        }
    }

    public static boolean isAllowed() {
        return ALLOWED.get();
    }
}
