package dev.twinstar.runtime.internal.plan;

import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a plan must know of its database. Every answer is for the calling thread. */
public interface Host {
    /** Where steps can run beside this thread; null if they need its connection. */
    @Nullable
    Executor executor();

    /** Says from now on whether what is done at this moment has been rolled back. */
    BooleanSupplier rollBackWatch();

    /** Runs an action now, or in a transaction once that has committed. */
    void afterCommit(Runnable action);

    /** Runs work so that its failure leaves an open transaction usable, if the database can. */
    void contain(Runnable work);

    /** A call of a method that runs one query. {@code method} is its simple name, and {@code call} throws nothing. */
    record Query(String method, Runnable call) {}

    /** Makes calls so that their queries share a round trip; null if the database cannot do that. */
    default @Nullable Consumer<List<Query>> pipeline() {
        return null;
    }
}
