package dev.twinstar.runtime.internal.plan;

import dev.twinstar.runtime.internal.failure.Unchecked;
import dev.twinstar.runtime.spi.Handlers;
import dev.twinstar.runtime.spi.Input;
import dev.twinstar.runtime.spi.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.logging.Handler;
import org.jspecify.annotations.Nullable;

/** One call of a method that has {@code @When}. Each handler starts afresh, so that it sees what the call wrote. */
final class HandledCall<T extends @Nullable Object> implements Handlers<T> {
    private final Frame frame;
    private final List<Step> before = new ArrayList<>();
    private final List<Step> ahead = new ArrayList<>();
    private final List<Step> beside = new ArrayList<>();
    private final List<Handler<T>> success = new ArrayList<>();
    private final List<Handler<Throwable>> failure = new ArrayList<>();

    HandledCall(Frame frame) {
        this.frame = frame;
    }

    @Override
    public Handlers<T> before(Step handler) {
        before.add(handler);
        return this;
    }

    @Override
    public Handlers<T> beside(Step handler) {
        beside.add(handler);
        return this;
    }

    @Override
    public Handlers<T> ahead(Step handler) {
        ahead.add(handler);
        return this;
    }

    @Override
    public Handlers<T> success(Handler<T> handler) {
        success.add(handler);
        return this;
    }

    @Override
    public Handlers<T> failure(Handler<Throwable> handler) {
        failure.add(handler);
        return this;
    }

    @Override
    @SuppressWarnings("NullAway") // no handler takes the result of a void method
    public void run(Step body) {
        call(step -> {
            body.run(step);
            return null;
        });
    }

    @Override
    public T call(Input.Work<T> body) {
        before.forEach(handler -> frame.afresh().run(handler));
        T result;
        try {
            result = withParallel(body);
        } catch (Throwable thrown) {
            failed(thrown);
            throw Unchecked.rethrow(thrown);
        }
        if (!success.isEmpty()) {
            Branch.shielded(() -> logged("success", () -> frame.host.afterCommit(() -> tellSuccess(result))));
        }
        return result;
    }

    void failed(Throwable thrown) {
        Branch.shielded(() -> failure.forEach(handler -> tellFailure(handler, thrown)));
    }

    private T withParallel(Input.Work<T> body) throws Throwable {
        ahead.forEach(this::runContained);
        Executor executor = beside.isEmpty() ? null : frame.host.executor();
        if (executor == null) {
            beside.forEach(this::runContained);
            return body.run(frame);
        }
        List<Runnable> tasks = beside.stream()
                .<Runnable>map(
                        handler -> () -> logged("parallel", () -> frame.afresh().run(handler)))
                .toList();
        Fork fork = Fork.start(new Branch(frame.name), tasks, executor);
        try {
            return body.run(frame);
        } finally {
            fork.join();
        }
    }

    private void runContained(Step handler) {
        logged("parallel", () -> frame.host.contain(() -> frame.afresh().run(handler)));
    }

    private void tellFailure(Handler<Throwable> handler, Throwable thrown) {
        try {
            handler.run(frame.afresh(), thrown);
        } catch (Throwable later) {
            keepInterrupt(later);
            Unchecked.suppress(thrown, later);
        }
    }

    private void tellSuccess(T result) {
        for (Handler<T> handler : success) {
            Branch.shielded(() -> logged("success", () -> frame.afresh().run(step -> handler.run(step, result))));
        }
    }

    private void logged(String kind, Runnable handler) {
        try {
            handler.run();
        } catch (Throwable thrown) {
            keepInterrupt(thrown);
            System.getLogger("dev.twinstar")
                    .log(System.Logger.Level.WARNING, "A " + kind + " handler failed in " + frame.name, thrown);
        }
    }

    private static void keepInterrupt(Throwable thrown) {
        if (thrown instanceof InterruptedException) {
            Thread.currentThread().interrupt();
        }
    }
}
