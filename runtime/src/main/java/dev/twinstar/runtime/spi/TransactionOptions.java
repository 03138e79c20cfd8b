package dev.twinstar.runtime.spi;

import dev.twinstar.Isolation;

/** What {@code @Transaction} says of a method. */
public record TransactionOptions(String method, Isolation isolation, boolean readOnly, int retries) {
    public static TransactionOptions of(String method) {
        return new TransactionOptions(method, Isolation.DEFAULT, false, 0);
    }

    public TransactionOptions withIsolation(Isolation level) {
        return new TransactionOptions(method, level, readOnly, retries);
    }

    public TransactionOptions withReadOnly() {
        return new TransactionOptions(method, isolation, true, retries);
    }

    public TransactionOptions withRetries(int count) {
        return new TransactionOptions(method, isolation, readOnly, count);
    }
}
