package dev.twinstar.runtime;

import org.jspecify.annotations.Nullable;

/** One run of a step of a plan. Under {@code each}, every element has a run of its own. */
public interface StepInfo {
    /** The interface and method of the plan that lists the step, as in {@code Jobs.nightly}. */
    String plan();

    /** The interface and method of the step, as in {@code Jobs.load}. */
    String method();

    /** The element that {@code each} gave the step; null for any other step. */
    @Nullable
    Object element();

    /** The element's position, from 0; -1 for a step without {@code each}. */
    int index();

    /** How many elements {@code each} has; 0 for a step without it. */
    int count();
}
