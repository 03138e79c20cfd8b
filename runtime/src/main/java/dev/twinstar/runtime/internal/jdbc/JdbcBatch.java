package dev.twinstar.runtime.internal.jdbc;

import dev.twinstar.runtime.internal.call.BatchElements;
import dev.twinstar.runtime.spi.BatchCall;
import dev.twinstar.runtime.spi.RowReader;
import dev.twinstar.runtime.spi.TransactionOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One call of a {@code @Batch} method: a transaction, in which the elements are sent a chunk at a time. */
record JdbcBatch(JdbcDatabase database, String method, BatchElements<?> elements) implements BatchCall {
    @Override
    public void run() {
        send(new BatchSender<>(database, false, null));
    }

    @Override
    public long total() {
        return send(new BatchSender<>(database, true, null)).total();
    }

    @Override
    public <K extends @Nullable Object> List<K> keys(RowReader<K> reader, String... columns) {
        return send(new BatchSender<K>(database, true, Keys.of(reader, columns)))
                .found();
    }

    @SuppressWarnings("try") // the elements are closed early on purpose
    private <K extends @Nullable Object> BatchSender<K> send(BatchSender<K> sender) {
        try (elements) {
            database.useTransaction(TransactionOptions.of(method), () -> {
                try {
                    elements.sendWith(sender::addAll);
                    sender.finish();
                    // If closing fails, the batch must fail before it is saved. Closing it again does nothing.
                    elements.close();
                } catch (Throwable failure) {
                    sender.abandon(failure);
                    throw failure;
                }
            });
        }
        return sender;
    }
}
