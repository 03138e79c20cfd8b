package dev.twinstar.runtime.internal.plan;

import dev.twinstar.runtime.internal.failure.Unchecked;
import dev.twinstar.runtime.spi.CallInputs;
import dev.twinstar.runtime.spi.Handlers;
import dev.twinstar.runtime.spi.Input;
import dev.twinstar.runtime.spi.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.BaseStream;
import org.jspecify.annotations.Nullable;

/** One call whose inputs have yet to be evaluated. */
final class PendingCall implements CallInputs {
    private final Frame frame;
    private final List<Input<?>> inputs;
    private final List<Input<? extends BaseStream<?, ?>>> streams = new ArrayList<>();
    private final List<Input.Work<Handlers<?>>> handlers = new ArrayList<>();
    private final OpenedInputs opened = new OpenedInputs();
    private boolean atOnce;

    PendingCall(Frame frame, List<Input<?>> inputs) {
        this.frame = frame;
        this.inputs = inputs;
    }

    @Override
    public CallInputs atOnce() {
        atOnce = frame.isParallel();
        return this;
    }

    @Override
    public CallInputs opening(Input<? extends BaseStream<?, ?>> stream) {
        streams.add(stream);
        return this;
    }

    @Override
    public CallInputs onFailure(Input.Work<Handlers<?>> handler) {
        handlers.add(handler);
        return this;
    }

    @Override
    @SuppressWarnings("NullAway") // nothing takes the result of a void method
    public void run(Step call) {
        call(step -> {
            call.run(step);
            return null;
        });
    }

    @Override
    public <T extends @Nullable Object> T call(Input.Work<T> call) {
        try (opened) {
            return call.run(evaluateInputs());
        } catch (Throwable failure) {
            throw Unchecked.rethrow(failure);
        }
    }

    @Override
    @SuppressWarnings("unchecked") // onClose gives a stream of the same kind
    public <T extends BaseStream<?, ?>> @Nullable T open(Input.Work<@Nullable T> call) {
        try (opened) {
            T stream = call.run(evaluateInputs());
            if (stream == null) {
                return null;
            }
            OpenedInputs behind = new OpenedInputs();
            T closing = (T) stream.onClose(behind::close);
            opened.handOver(behind);
            return closing;
        } catch (Throwable failure) {
            throw Unchecked.rethrow(failure);
        }
    }

    /** Streams come last, since one may hold the only connection that the other inputs could have. */
    private Frame evaluateInputs() throws Throwable {
        try {
            if (atOnce) {
                frame.parallel(inputs.stream()
                        .map(input -> new Step.Taking(input, step -> step.get(input)))
                        .toArray(Step[]::new));
            } else {
                inputs.forEach(frame::get);
            }
            for (Input<? extends BaseStream<?, ?>> stream : streams) {
                opened.add(stream, stream.work().run(frame));
            }
            return frame.reading(opened);
        } catch (Cancelled dropped) {
            // No input has failed: the call is dropped, like any that has not started.
            throw dropped;
        } catch (Throwable failure) {
            opened.closeAfter(failure);
            Branch.shielded(() -> handlers.forEach(handler -> tell(handler, failure)));
            throw failure;
        }
    }

    /** An input remembers its failure, so a handler that needs it ends here with that same exception. */
    private void tell(Input.Work<Handlers<?>> handler, Throwable failure) {
        try {
            ((HandledCall<?>) handler.run(frame)).failed(failure);
        } catch (Throwable later) {
            Unchecked.suppress(failure, later);
        }
    }
}
