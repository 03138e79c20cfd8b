package dev.twinstar.runtime.spi.rule;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows of a join, or the groups, by key. One index has either {@code long} keys or those of {@link JoinKeys}. */
public final class RowIndex<R extends RowIndex.Entry<R>> {
    private static final long SPREAD = 0x9E3779B97F4A7C15L;

    private final List<R> all = new ArrayList<>();
    private final Map<@Nullable Object, R> byObject = new HashMap<>();

    /** Open addressing, so that no key is boxed. At most half of the places are taken. */
    private long[] keys = new long[16];

    private @Nullable Object[] firsts = new Object[16];
    private int taken;

    /** A row, linked to the next that has its key. */
    public static class Entry<R extends Entry<R>> {
        @Nullable
        R following;

        @Nullable
        R latest;

        boolean met;

        public Entry() {}

        public final @Nullable R next() {
            return following;
        }

        /** Takes it out of {@link #unmatched}. */
        public final void matched() {
            met = true;
        }
    }

    public RowIndex() {}

    @SuppressWarnings("unchecked") // only rows are stored
    public @Nullable R first(long key) {
        return (R) firsts[place(key)];
    }

    public @Nullable R first(@Nullable Object key) {
        return byObject.get(key);
    }

    private int place(long key) {
        int mask = keys.length - 1;
        long mixed = key * SPREAD;
        int place = (int) (((mixed ^ mixed >>> 32) * SPREAD) >>> 32) & mask;
        while (firsts[place] != null && keys[place] != key) {
            place = (place + 1) & mask;
        }
        return place;
    }

    public void add(long key, R row) {
        R first = first(key);
        if (first == null) {
            if (++taken * 2 > keys.length) {
                grow();
            }
            put(key, row);
        }
        link(first, row);
    }

    public void add(@Nullable Object key, R row) {
        link(byObject.putIfAbsent(key, row), row);
    }

    private void put(long key, Object row) {
        int place = place(key);
        keys[place] = key;
        firsts[place] = row;
    }

    private void grow() {
        long[] oldKeys = keys;
        @Nullable Object[] oldFirsts = firsts;
        keys = new long[oldKeys.length * 2];
        firsts = new Object[keys.length];
        for (int i = 0; i < oldKeys.length; i++) {
            Object row = oldFirsts[i];
            if (row != null) {
                put(oldKeys[i], row);
            }
        }
    }

    private void link(@Nullable R first, R row) {
        all.add(row);
        if (first != null) {
            Entry<R> head = first;
            Entry<R> tail = head.latest == null ? head : head.latest;
            tail.following = row;
            head.latest = row;
        }
    }

    void clear() {
        all.clear();
        byObject.clear();
        Arrays.fill(firsts, null);
        taken = 0;
    }

    /** In the order in which they were added. */
    public List<R> all() {
        return all;
    }

    public List<R> unmatched() {
        return all.stream().filter((Entry<R> row) -> !row.met).toList();
    }
}
