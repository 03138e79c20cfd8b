package dev.twinstar.runtime.internal.jdbc.connection;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The work of a transaction or of a savepoint in one, and the actions that wait for its commit. */
final class SavepointScope {
    final List<Runnable> waiting = new ArrayList<>();
    private final @Nullable SavepointScope around;
    private volatile boolean rolledBack;

    SavepointScope(@Nullable SavepointScope around) {
        this.around = around;
    }

    void rolledBack() {
        rolledBack = true;
        waiting.clear();
    }

    boolean isRolledBack() {
        return rolledBack || (around != null && around.isRolledBack());
    }
}
