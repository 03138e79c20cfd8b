package dev.twinstar.runtime.internal.plan;

import dev.twinstar.runtime.internal.failure.Unchecked;
import dev.twinstar.runtime.spi.Input;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.BaseStream;
import org.jspecify.annotations.Nullable;

/** The streams that were opened for one call. */
final class OpenedInputs implements AutoCloseable {
    private final Map<Input<?>, @Nullable BaseStream<?, ?>> values = new LinkedHashMap<>();
    private final List<BaseStream<?, ?>> unclosed = new ArrayList<>();

    void add(Input<?> input, @Nullable BaseStream<?, ?> stream) {
        values.put(input, stream);
        if (stream != null) {
            unclosed.add(stream);
        }
    }

    boolean has(Input<?> input) {
        return values.containsKey(input);
    }

    @Nullable
    Object get(Input<?> input) {
        return values.get(input);
    }

    /** Leaves the closing to another. */
    void handOver(OpenedInputs taker) {
        taker.unclosed.addAll(unclosed);
        unclosed.clear();
    }

    /** Closes them all, the last first, even if some fail. */
    @Override
    public void close() {
        while (!unclosed.isEmpty()) {
            try {
                unclosed.remove(unclosed.size() - 1).close();
            } catch (Throwable failure) {
                closeAfter(failure);
                throw failure;
            }
        }
    }

    void closeAfter(Throwable failure) {
        try {
            close();
        } catch (Throwable later) {
            Unchecked.suppress(failure, later);
        }
    }
}
