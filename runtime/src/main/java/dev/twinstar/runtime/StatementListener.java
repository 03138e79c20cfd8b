package dev.twinstar.runtime;

/** Is told of each statement once it has ended, on the thread that ran it. What it throws is logged, and no more. */
@FunctionalInterface
public interface StatementListener {
    /** Called after success and after failure. */
    void onStatement(StatementEvent event);
}
