package dev.twinstar.runtime;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How one run of a step ended. */
public interface StepEvent extends StepInfo {
    /** The time from the step's start to its end, which includes its handlers and the wait for its inputs. */
    Duration duration();

    /** What the step or one of its inputs threw, or null. */
    @Nullable
    Throwable failure();
}
