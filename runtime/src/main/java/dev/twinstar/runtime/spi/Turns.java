package dev.twinstar.runtime.spi;

/** Bounds how many of a plan's steps run at once, in one call of the plan. */
public interface Turns {
    int atOnce();

    /** The same step, which first waits until fewer than that many are running. */
    Step taking(Step step);
}
