package dev.twinstar.runtime.internal.engine;

import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.Engine;
import dev.twinstar.runtime.QueryTimeoutException;
import dev.twinstar.runtime.internal.call.BatchElements;
import dev.twinstar.runtime.spi.BatchCall;
import dev.twinstar.runtime.spi.RowReader;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One call of a {@code @Batch} method on an engine, which cannot take back what it has sent. */
record EngineBatch(Engine engine, String method, BatchElements<?> elements) implements BatchCall {
    @Override
    public void run() {
        send();
    }

    @Override
    public long total() {
        return known(send(), method);
    }

    static long known(long count, String method) {
        if (count < 0) {
            throw new DatabaseException(
                    "the write is done, but the engine does not say how many rows it affected. Return void",
                    method,
                    "",
                    null);
        }
        return count;
    }

    private long send() {
        AtomicReference<@Nullable EngineRequest> latest = new AtomicReference<>();
        try (elements) {
            return elements.sendWith((calls, size) -> engine.batch(calls.map(call -> {
                EngineRequest request = ((EngineCall) call).request(List.of());
                latest.set(request);
                return request;
            })));
        } catch (Exception e) {
            EngineRequest sent = latest.get();
            if (sent == null || e instanceof CancellationException) {
                throw e instanceof RuntimeException own ? own : new DatabaseException(e.toString(), method, "", e);
            }
            RuntimeException cause = sent.failure(e);
            String problem = "the batch failed, and some of its writes may have landed: "
                    + String.valueOf(cause.getMessage())
                            .lines()
                            .findFirst()
                            .orElse("")
                            .replace(method + ": ", "");
            throw cause instanceof QueryTimeoutException
                    ? new QueryTimeoutException(problem, method, sent.text(), e)
                    : new DatabaseException(problem, method, sent.text(), e);
        }
    }

    @Override
    public <K extends @Nullable Object> List<K> keys(RowReader<K> reader, String... columns) {
        throw EngineRunner.lacks("generated keys");
    }
}
