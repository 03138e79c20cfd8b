package dev.twinstar.runtime.internal.plan;

import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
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

    /** The call of a method that runs one query, by its simple name. It throws nothing. */
    record Query(String method, Runnable call) {}

    /** Whether {@link #trip} saves round trips. */
    default boolean hasTrips() {
        return false;
    }

    /** Makes the calls, with their statements sent together. */
    default void trip(List<Query> queries) {
        queries.forEach(query -> query.call().run());
    }
}
