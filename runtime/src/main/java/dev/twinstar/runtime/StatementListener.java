package dev.twinstar.runtime;

/** Is told of each statement once it has ended, on the thread that ran it. What it throws is logged, and no more. */
@FunctionalInterface
public interface StatementListener {
    /** Called after success and after failure. */
    void onStatement(StatementEvent event);

    /**
     * Called as a statement starts, or as it fails without having started.
     *
     * @return the listener to tell of this statement's end. One other than this is always told, exactly once, even of
     *     a query in a failed trip, which has no event of its own otherwise.
     */
    default StatementListener onStart(String method, String sql) {
        return this;
    }
}
