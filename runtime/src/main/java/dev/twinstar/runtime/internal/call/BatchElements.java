package dev.twinstar.runtime.internal.call;

import dev.twinstar.runtime.internal.failure.Unchecked;
import dev.twinstar.runtime.spi.Call;
import java.util.Spliterator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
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

    /** Takes the calls of a batch. */
    public interface Sender<X extends Exception> {
        /** {@code size} is the number of calls, or -1 if that is not known. Gives the number of rows affected. */
        long send(Stream<Call> calls, long size) throws X;
    }

    public <X extends Exception> long sendWith(Sender<X> sender) throws X {
        Spliterator<E> each = elements.sequential().spliterator();
        long affected = sender.send(StreamSupport.stream(each, false).mapMulti(this::pass), each.getExactSizeIfKnown());
        rethrowFailure();
        return affected;
    }

    private void pass(E element, Consumer<Call> sender) {
        rethrowFailure();
        try {
            sender.accept(bind.apply(element));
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
