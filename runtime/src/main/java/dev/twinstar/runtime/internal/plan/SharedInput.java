package dev.twinstar.runtime.internal.plan;

import dev.twinstar.runtime.internal.failure.Unchecked;
import dev.twinstar.runtime.spi.Input;
import dev.twinstar.runtime.spi.Plan;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The outcome of an input, from the first step that asks for it. The others wait for that one. */
final class SharedInput {
    /** The same for inputs of one method and bindings, whichever steps share them. */
    final Object shape;

    private final ReentrantLock lock = new ReentrantLock();
    private volatile @Nullable Outcome outcome;

    private record Outcome(@Nullable Object value, @Nullable Throwable failure, BooleanSupplier rolledBack) {}

    SharedInput(Object shape) {
        this.shape = shape;
    }

    @Nullable
    Object get(Input.Work<?> work, Plan step, Host host) {
        awaitTurn();
        try {
            Outcome known = outcome;
            if (known == null || known.rolledBack().getAsBoolean()) {
                known = evaluate(work, step, host.rollBackWatch());
                outcome = known;
            }
            if (known.failure() != null) {
                throw Unchecked.rethrow(known.failure());
            }
            return known.value();
        } finally {
            lock.unlock();
        }
    }

    /** Reserves it for this thread if it has yet to be evaluated. That never waits, since the caller may hold other inputs. */
    boolean claim() {
        if (!lock.tryLock()) {
            return false;
        }
        Outcome known = outcome;
        boolean needed = known == null || known.rolledBack().getAsBoolean();
        if (!needed) {
            release();
        }
        return needed;
    }

    void release() {
        lock.unlock();
    }

    boolean isKnown() {
        return outcome != null;
    }

    /** A cancellation says nothing of the input, and a handler may yet need it. */
    private static Outcome evaluate(Input.Work<?> work, Plan step, BooleanSupplier rolledBack) {
        try {
            return new Outcome(work.run(step), null, rolledBack);
        } catch (Cancelled cancelled) {
            throw cancelled;
        } catch (Throwable failure) {
            return new Outcome(null, failure, rolledBack);
        }
    }

    private void awaitTurn() {
        Branch branch = Branch.current();
        if (branch == null) {
            lock.lock();
            return;
        }
        branch.await(() -> lock.tryLock(Branch.POLL_MILLIS, TimeUnit.MILLISECONDS));
    }
}
