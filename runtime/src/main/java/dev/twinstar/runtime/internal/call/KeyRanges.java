package dev.twinstar.runtime.internal.call;

import dev.twinstar.runtime.internal.text.outline.WindowQuery;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The rows after a keyset, as ranges that do not overlap, and each of which is one stretch of an index on the keys. */
final class KeyRanges {
    private KeyRanges() {}

    /** The rows that tie with the keyset before the key {@code first}, and pass a test of the keys from there up to {@code end}. */
    record Range(int first, int end, Test test) {}

    enum Test {
        BEYOND,
        IS_NULL,
        IS_NOT_NULL
    }

    /** {@code nulls} are the keys that are NULL in the keyset. With {@code tuples}, keys of one direction share a range. */
    static List<Range> after(List<WindowQuery.Key> keys, BitSet nulls, boolean tuples) {
        List<Range> ranges = new ArrayList<>();
        int end = keys.size();
        for (int i = keys.size() - 1; i >= 0; i--) {
            WindowQuery.Key key = keys.get(i);
            if (nulls.get(i)) {
                if (!key.nullsLast()) {
                    ranges.add(new Range(i, i + 1, Test.IS_NOT_NULL));
                }
                end = i;
                continue;
            }
            if (!tuples || i == 0 || nulls.get(i - 1) || keys.get(i - 1).descending() != key.descending()) {
                ranges.add(new Range(i, end, Test.BEYOND));
                end = i;
            }
            if (key.nullsLast()) {
                ranges.add(new Range(i, i + 1, Test.IS_NULL));
            }
        }
        return ranges;
    }
}
