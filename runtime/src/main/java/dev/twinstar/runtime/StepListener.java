package dev.twinstar.runtime;

/**
 * Is told of each step of a plan, on the thread that runs it, so several threads may call it at once. What it throws is
 * logged, and no more.
 */
@FunctionalInterface
public interface StepListener {
    /** Called when a step has ended, after success and after failure. */
    void onStep(StepEvent event);

    /**
     * Called as a step starts, before its inputs are evaluated.
     *
     * @return the listener to tell of this step's end, exactly once
     */
    default StepListener onStart(StepInfo step) {
        return this;
    }
}
