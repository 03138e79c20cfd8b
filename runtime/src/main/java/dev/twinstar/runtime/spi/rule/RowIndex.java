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
    private static final int NEAR_BITS = 8;

    private final List<R> all = new ArrayList<>();
    private final Map<@Nullable Object, R> byObject = new HashMap<>();

    /** The {@code long} keys in the order of their arrival, from index 1, so that 0 can mean none. No key is boxed. */
    private long[] keys = new long[16];

    private @Nullable Object[] firsts = new Object[16];

    /** For each key, the index of the one before it in its bucket. */
    private int[] earlier = new int[16];

    /** For each bucket, the index of its latest key. */
    private int[] buckets = new int[32];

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
        int index = buckets[bucket(key)];
        while (index != 0 && keys[index] != key) {
            index = earlier[index];
        }
        return (R) firsts[index];
    }

    public @Nullable R first(@Nullable Object key) {
        return byObject.get(key);
    }

    /**
     * Only the high bits are scrambled, and the low ones are added. So keys that are near each other, as ids often are,
     * get buckets that are near each other in memory, while no stride of keys fills just a few buckets.
     */
    private int bucket(long key) {
        long mixed = (key >>> NEAR_BITS) * SPREAD;
        return (int) ((((mixed ^ mixed >>> 32) * SPREAD) >>> 32) + key) & (buckets.length - 1);
    }

    public void add(long key, R row) {
        R first = first(key);
        if (first == null) {
            if (++taken == keys.length) {
                grow();
            }
            keys[taken] = key;
            firsts[taken] = row;
            chain(taken);
        }
        link(first, row);
    }

    public void add(@Nullable Object key, R row) {
        link(byObject.putIfAbsent(key, row), row);
    }

    private void chain(int index) {
        int bucket = bucket(keys[index]);
        earlier[index] = buckets[bucket];
        buckets[bucket] = index;
    }

    private void grow() {
        int length = keys.length * 2;
        keys = Arrays.copyOf(keys, length);
        firsts = Arrays.copyOf(firsts, length);
        earlier = new int[length];
        buckets = new int[length * 2];
        for (int index = 1; index < taken; index++) {
            chain(index);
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
        Arrays.fill(buckets, 0);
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
