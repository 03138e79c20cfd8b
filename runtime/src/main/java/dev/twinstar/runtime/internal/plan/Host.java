package dev.twinstar.runtime.internal.plan;

import dev.twinstar.runtime.spi.Call;
import dev.twinstar.runtime.spi.RowReader;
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

    default StepListeners listeners() {
        return StepListeners.NONE;
    }

    /** Says from now on whether what is done at this moment has been rolled back. */
    BooleanSupplier rollBackWatch();

    /** Runs an action now, or in a transaction once that has committed. */
    void afterCommit(Runnable action);

    /** Runs work so that its failure leaves an open transaction usable, if the database can. */
    void contain(Runnable work);

    /** Runs work in the thread's transaction, or else in a new one. */
    default void inOneTransaction(Runnable work) {
        work.run();
    }

    /** A call that is ready to be sent. {@code finish} ends it with that reader, and throws nothing. */
    record Query(Call call, RowReader<?> reader, boolean single, Runnable finish) {}

    /** Sends queries in one round trip; null if the database cannot do that. */
    default @Nullable Consumer<List<Query>> pipeline() {
        return null;
    }
}
