package dev.twinstar.runtime.spi;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How rows of type {@code T} are put in the map of a method marked {@code @KeyedBy}, wherever they come from. */
public final class Keying<T, K, V> {
    private final String component;
    private final Function<T, @Nullable K> key;
    private final Insertion<T, K, V> insertion;

    private interface Insertion<T, K, V> {
        /** False if the map has no room for another row with this key. */
        boolean insert(Map<K, V> map, K key, T row);
    }

    private Keying(String component, Function<T, @Nullable K> key, Insertion<T, K, V> insertion) {
        this.component = component;
        this.key = key;
        this.insertion = insertion;
    }

    /** One row for each key. {@code component} names the key in messages. */
    public static <T, K> Keying<T, K, T> unique(String component, Function<T, @Nullable K> key) {
        return new Keying<>(component, key, (map, found, row) -> map.putIfAbsent(found, row) == null);
    }

    /** A list of rows for each key. */
    public static <T, K> Keying<T, K, List<T>> grouped(String component, Function<T, @Nullable K> key) {
        return new Keying<>(
                component,
                key,
                (map, found, row) ->
                        map.computeIfAbsent(found, absent -> new ArrayList<>()).add(row));
    }

    /** An empty map that keeps its keys in order of first appearance. */
    public Map<K, V> newMap() {
        return new LinkedHashMap<>();
    }

    /**
     * Adds a row, or throws what {@code failure} makes of the reason why it cannot be added. The reason does not quote the
     * key, since messages end up in logs.
     */
    public void add(Map<K, V> map, @Nullable T row, Function<String, ? extends RuntimeException> failure) {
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
