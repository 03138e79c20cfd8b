package dev.twinstar.runtime.internal.call;

import dev.twinstar.runtime.internal.failure.Unchecked;
import dev.twinstar.runtime.spi.Call;
import java.util.Spliterator;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The elements of a batch, as calls. A stream hands each element on from inside the user's code, and a {@code mapMulti}
 * may catch what that throws. So the first failure is kept, no further element is taken, and the batch fails all the same.
 */
public final class BatchElements<E extends @Nullable Object> implements AutoCloseable {
    private final Stream<E> elements;
    private final Function<E, Call> bind;
    private @Nullable Throwable failure;

    public BatchElements(Stream<E> elements, Function<E, Call> bind) {
        this.elements = elements;
        this.bind = bind;
    }

    /**
     * Pushes the calls, since a stream's iterator would hold the whole of a {@code flatMap} in memory. The sender is also
     * told how many elements there are in all, or -1 if that is not known.
     */
    public void sendEach(ObjLongConsumer<Call> sender) {
        Spliterator<E> each = elements.sequential().spliterator();
        long size = each.getExactSizeIfKnown();
        each.forEachRemaining(element -> send(element, sender, size));
        rethrowFailure();
    }

    private void send(E element, ObjLongConsumer<Call> sender, long size) {
        rethrowFailure();
        try {
            sender.accept(bind.apply(element), size);
        } catch (Throwable thrown) {
            failure = thrown;
            throw thrown;
        }
    }

    private void rethrowFailure() {
        if (failure != null) {
            throw Unchecked.rethrow(failure);
        }
    }

    @Override
    public void close() {
        elements.close();
    }
}
