package dev.twinstar.runtime.internal.deferred;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The finished statements of one method. They are kept in two generations: when the younger is full the older is dropped,
 * so a shape that is in use stays, and reading takes no lock.
 */
public final class ShapeCache {
    private static final int GENERATION_CHARACTERS = 1 << 18;

    /** What a shape costs besides its text, which limits a generation to 512 of them. */
    private static final int OVERHEAD = 1 << 9;

    private volatile Map<Object, Kept> young = new ConcurrentHashMap<>();
    private volatile Map<Object, Kept> old = Map.of();
    private int youngSize;

    private record Kept(Object statement, int size) {}

    public @Nullable Object get(Object shape) {
        Kept kept = young.get(shape);
        if (kept == null) {
            kept = old.get(shape);
            if (kept == null) {
                return null;
            }
            put(shape, kept.statement(), kept.size());
        }
        return kept.statement();
    }

    public synchronized void put(Object shape, Object statement, int size) {
        if (youngSize >= GENERATION_CHARACTERS) {
            old = young;
            young = new ConcurrentHashMap<>();
            youngSize = 0;
        }
        if (young.put(shape, new Kept(statement, size)) == null) {
            youngSize += size + OVERHEAD;
        }
    }
}
