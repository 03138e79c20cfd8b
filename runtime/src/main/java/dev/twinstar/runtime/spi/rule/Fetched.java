package dev.twinstar.runtime.spi.rule;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The arguments for which a source that takes single values has been called, so that a table holds its rows. */
public final class Fetched {
    private static final int MOST_IF_BOUNDED = 1000;

    private final RowIndex<?> table;
    private final boolean bounded;
    private final Set<@Nullable Object> keys = new HashSet<>();

    /** If {@code bounded}, all is forgotten now and then, since a stream may have more values than memory holds. */
    public Fetched(RowIndex<?> table, boolean bounded) {
        this.table = table;
        this.bounded = bounded;
    }

    /** Whether the source must be called for this key of {@link JoinKeys}. */
    public boolean add(@Nullable Object key) {
        if (bounded && keys.size() == MOST_IF_BOUNDED && !keys.contains(key)) {
            keys.clear();
            table.clear();
        }
        return keys.add(key);
    }
}
