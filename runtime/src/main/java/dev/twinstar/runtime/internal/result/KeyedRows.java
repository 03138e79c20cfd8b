package dev.twinstar.runtime.internal.result;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How the rows of a query or rule that is marked {@code @KeyedBy} go into its map. */
public final class KeyedRows<T, K, V> {
    private final String component;
    private final Function<T, @Nullable K> key;
    private final Insertion<T, K, V> insertion;

    private interface Insertion<T, K, V> {
        /** False if the map has no room for another row with this key. */
        boolean insert(Map<K, V> map, K key, T row);
    }

    private KeyedRows(String component, Function<T, @Nullable K> key, Insertion<T, K, V> insertion) {
        this.component = component;
        this.key = key;
        this.insertion = insertion;
    }

    public static <T, K> KeyedRows<T, K, T> unique(String component, Function<T, @Nullable K> key) {
        return new KeyedRows<>(component, key, (map, found, row) -> map.putIfAbsent(found, row) == null);
    }

    public static <T, K> KeyedRows<T, K, List<T>> grouped(String component, Function<T, @Nullable K> key) {
        return new KeyedRows<>(
                component,
                key,
                (map, found, row) ->
                        map.computeIfAbsent(found, absent -> new ArrayList<>()).add(row));
    }

    /** A message does not quote the key, since messages end up in logs. */
    public void add(Map<K, V> map, @Nullable T row, Function<String, RuntimeException> failure) {
        K found = row == null ? null : key.apply(row);
        if (row == null || found == null) {
            throw failure.apply("a row has null for the key " + component
                    + ". Leave such rows out, or make that component an Optional");
        }
        if (!insertion.insert(map, found, row)) {
            throw failure.apply("two rows have the same " + component
                    + ", and the Map has room for one. Choose a unique key, or return a Map of Lists");
        }
    }
}
