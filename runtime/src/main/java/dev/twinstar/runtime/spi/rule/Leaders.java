package dev.twinstar.runtime.spi.rule;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The first so many rows by an order. It gathers up to twice that many, and then sorts them and drops the rest. The sort is
 * stable, so of rows that tie, the earlier ones stay.
 */
final class Leaders<E extends Ranking.Entry<R>, R extends @Nullable Object> {
    /** Duplicates are dropped this often at least, so that they do not fill the heap under a large limit or none. */
    private static final int DISTINCT_BATCH = 1024;

    private final Comparator<E> order;
    private final int count;
    private final boolean distinct;
    private final List<E> entries = new ArrayList<>();
    private int kept;

    /** The last of a full set of leaders, which a new row has to beat. */
    private @Nullable E last;

    Leaders(Comparator<E> order, long count, boolean distinct) {
        this.order = order;
        this.count = (int) Math.min(count, Integer.MAX_VALUE);
        this.distinct = distinct;
    }

    boolean admits(E entry) {
        return last == null ? count > 0 : order.compare(entry, last) < 0;
    }

    void add(E entry) throws Exception {
        entries.add(entry);
        if (entries.size() >= 2L * count || (distinct && entries.size() >= 2L * kept + DISTINCT_BATCH)) {
            trimmed();
        }
    }

    /** The leaders so far, in order. Only a built row can be told from its duplicates. */
    List<E> trimmed() throws Exception {
        entries.sort(order);
        kept = distinct ? moveDistinctToFront() : Math.min(count, entries.size());
        entries.subList(kept, entries.size()).clear();
        last = kept == count && kept > 0 ? entries.get(kept - 1) : null;
        return entries;
    }

    private int moveDistinctToFront() throws Exception {
        Set<R> seen = new HashSet<>();
        for (int i = 0; i < entries.size() && seen.size() < count; i++) {
            Ranking.Entry<R> entry = entries.get(i);
            if (seen.add(entry.row())) {
                entries.set(seen.size() - 1, entries.get(i));
            }
        }
        return seen.size();
    }
}
