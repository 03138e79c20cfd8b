package dev.twinstar.sample;

import dev.twinstar.runtime.StatementEvent;
import dev.twinstar.runtime.StatementListener;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Tells whether two statements had connections at once. It has the first wait for the second, since the shop's queries are
 * too quick to overlap on every run.
 */
final class Overlap implements StatementListener {
    private final CountDownLatch pair = new CountDownLatch(2);
    private volatile boolean waitedInVain;

    @Override
    public StatementListener onStart(String method, String sql) {
        pair.countDown();
        try {
            if (!pair.await(5, TimeUnit.SECONDS)) {
                waitedInVain = true;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return this;
    }

    @Override
    public void onStatement(StatementEvent event) {}

    boolean happened() {
        return pair.getCount() == 0 && !waitedInVain;
    }
}
