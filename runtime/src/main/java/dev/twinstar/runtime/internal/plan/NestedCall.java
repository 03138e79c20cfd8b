package dev.twinstar.runtime.internal.plan;

import dev.twinstar.runtime.internal.failure.Unchecked;
import dev.twinstar.runtime.spi.Input;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Carries a running plan into a public method of the generated class. An override may stand between the two, so the plan
 * cannot be an argument, and waits on the thread.
 */
final class NestedCall {
    private static final ThreadLocal<@Nullable NestedCall> PENDING = new ThreadLocal<>();

    private final Frame frame;
    private final Object receiver;
    private final String method;
    private final @Nullable Object[] arguments;

    NestedCall(Frame frame, Object receiver, String method, @Nullable Object[] arguments) {
        this.frame = frame;
        this.receiver = receiver;
        this.method = method;
        this.arguments = arguments;
    }

    <T extends @Nullable Object> T make(Input.Work<T> call) {
        NestedCall outer = PENDING.get();
        PENDING.set(this);
        try {
            return call.run(frame);
        } catch (Throwable failure) {
            throw Unchecked.rethrow(failure);
        } finally {
            PENDING.set(outer);
        }
    }

    /**
     * The plan that is making this very call, if one is. Inputs are shared by the names of their arguments, so a call whose
     * arguments an override has replaced must share nothing.
     */
    static @Nullable Frame claim(Object receiver, String method, @Nullable Object[] arguments) {
        NestedCall pending = PENDING.get();
        if (pending == null
                || !isSame(pending.receiver, receiver)
                || !pending.method.equals(method)
                || !IntStream.range(0, arguments.length).allMatch(i -> isSame(pending.arguments[i], arguments[i]))) {
            return null;
        }
        PENDING.set(null);
        return pending.frame;
    }

    /** A primitive argument gets a new box at each end. */
    @SuppressWarnings("ReferenceEquality") // two lists that are equal now need not stay so
    private static boolean isSame(@Nullable Object one, @Nullable Object other) {
        boolean boxed = one instanceof Number || one instanceof Character;
        return one == other || (one != null && boxed && one.equals(other));
    }
}
