package dev.twinstar.runtime.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call whose result steps take. Two are the same input if their methods and bindings are.
 *
 * <p>Each binding is the name of one of the plan's parameters, the Java text of a literal, or another input.
 */
public final class Input<T extends @Nullable Object> {
    private final String method;
    private final boolean independent;
    private final Work<T> work;
    private final List<Object> bindings;
    private final @Nullable Work<PreparedQuery<T>> preparer;

    /** Makes the call. */
    @FunctionalInterface
    public interface Work<T extends @Nullable Object> {
        T run(Plan step) throws Throwable;
    }

    private Input(
            String method,
            boolean independent,
            Work<T> work,
            List<Object> bindings,
            @Nullable Work<PreparedQuery<T>> preparer) {
        this.preparer = preparer;
        this.method = method;
        this.independent = independent;
        this.work = work;
        this.bindings = bindings;
    }

    public static <T extends @Nullable Object> Input<T> of(String method, Work<T> work, Object... bindings) {
        return new Input<>(method, false, work, List.of(bindings), null);
    }

    public static <T extends @Nullable Object> Input<T> independent(String method, Work<T> work, Object... bindings) {
        return new Input<>(method, true, work, List.of(bindings), null);
    }

    /** The same input, with a way to make its call that leaves the sending to {@link Plan#together}. */
    public Input<T> preparedBy(Work<PreparedQuery<T>> query) {
        return new Input<>(method, independent, work, bindings, query);
    }

    public @Nullable Work<PreparedQuery<T>> preparer() {
        return preparer;
    }

    public String method() {
        return method;
    }

    public boolean isIndependent() {
        return independent;
    }

    public Work<T> work() {
        return work;
    }

    public List<Object> bindings() {
        return bindings;
    }
}
