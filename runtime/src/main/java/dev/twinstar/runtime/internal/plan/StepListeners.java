package dev.twinstar.runtime.internal.plan;

import dev.twinstar.runtime.StepEvent;
import dev.twinstar.runtime.StepInfo;
import dev.twinstar.runtime.StepListener;
import dev.twinstar.runtime.internal.failure.Unchecked;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells the listeners of a step. With none, it does not even read the clock. */
public record StepListeners(List<StepListener> all) {
    public static final StepListeners NONE = new StepListeners(List.of());

    /** {@code step} is the name of a method of the plan's interface. */
    record Started(String plan, String step, @Nullable Object element, int index, int count) implements StepInfo {
        @Override
        public String method() {
            return plan.substring(0, plan.lastIndexOf('.') + 1) + step;
        }

        Ended ended(Duration duration, @Nullable Throwable failure) {
            return new Ended(plan, method(), element, index, count, duration, failure);
        }
    }

    record Ended(
            String plan,
            String method,
            @Nullable Object element,
            int index,
            int count,
            Duration duration,
            @Nullable Throwable failure)
            implements StepEvent {}

    void around(Started step, Runnable work) {
        if (all.isEmpty()) {
            work.run();
            return;
        }
        List<StepListener> awaiting = new ArrayList<>(all);
        for (int i = 0; i < awaiting.size(); i++) {
            int at = i;
            tell(() -> awaiting.set(at, Objects.requireNonNull(all.get(at).onStart(step), "onStart returned null")));
        }
        long start = System.nanoTime();
        Throwable failure = null;
        try {
            work.run();
        } catch (Throwable thrown) {
            failure = thrown;
        }
        Ended event = step.ended(Duration.ofNanos(System.nanoTime() - start), failure);
        awaiting.forEach(listener -> tell(() -> listener.onStep(event)));
        if (failure != null) {
            throw Unchecked.rethrow(failure);
        }
    }

    /** A listener may keep its record in the database, even of a plan that is cancelled. */
    private static void tell(Runnable listener) {
        Branch.shielded(() -> {
            try {
                listener.run();
            } catch (Throwable thrown) {
                System.getLogger("dev.twinstar").log(System.Logger.Level.WARNING, "A step listener failed", thrown);
            }
        });
    }
}
