package dev.twinstar.runtime.spi;

import java.util.stream.BaseStream;
import org.jspecify.annotations.Nullable;

/** Evaluates the inputs of one call, and then makes it. The call gets their values from the plan that it is given. */
public interface CallInputs {
    /** Lets a parallel plan evaluate them at once. */
    CallInputs atOnce();

    /** Adds a stream, which is opened for this call alone, after the other inputs, and is closed after the call. */
    CallInputs opening(Input<? extends BaseStream<?, ?>> stream);

    /** Adds a failure handler of the call, to be told if an input fails. It is left out if it needs that input. */
    CallInputs onFailure(Input.Work<Handlers<?>> handler);

    <T extends @Nullable Object> T call(Input.Work<T> call);

    void run(Step call);

    /** For a call that returns a stream, which may still have to read the others. Closing it closes them. */
    <T extends BaseStream<?, ?>> @Nullable T open(Input.Work<@Nullable T> call);
}
