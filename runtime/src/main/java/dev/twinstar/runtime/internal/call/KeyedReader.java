package dev.twinstar.runtime.internal.call;

import dev.twinstar.runtime.internal.text.outline.ReadColumn;
import dev.twinstar.runtime.internal.value.ValueException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Puts another reader's rows in one map, and gives that map for each row. The map is filled while the result is read, so that
 * a repeated key fails the statement as any unreadable row does: listeners hear of it, and a write says what became of it.
 */
public final class KeyedReader<T, K, V> extends Reader<Map<K, V>> {
    private final Reader<T> reader;
    private final String component;
    private final Function<T, @Nullable K> key;
    private final Insertion<T, K, V> insertion;

    private interface Insertion<T, K, V> {
        /** False if the map has no room for another row with this key. */
        boolean insert(Map<K, V> map, K key, T row);
    }

    private KeyedReader(
            Reader<T> reader, String component, Function<T, @Nullable K> key, Insertion<T, K, V> insertion) {
        this.reader = reader;
        this.component = component;
        this.key = key;
        this.insertion = insertion;
    }

    public static <T, K> KeyedReader<T, K, T> unique(Reader<T> reader, String component, Function<T, @Nullable K> key) {
        return new KeyedReader<>(reader, component, key, (map, found, row) -> map.putIfAbsent(found, row) == null);
    }

    public static <T, K> KeyedReader<T, K, List<T>> grouped(
            Reader<T> reader, String component, Function<T, @Nullable K> key) {
        return new KeyedReader<>(
                reader,
                component,
                key,
                (map, found, row) ->
                        map.computeIfAbsent(found, absent -> new ArrayList<>()).add(row));
    }

    @Override
    public List<ReadColumn> columns() {
        return reader.columns();
    }

    @Override
    public boolean gathers() {
        return reader.gathers();
    }

    @Override
    public Rows<Map<K, V>> open(Result result) throws SQLException {
        Rows<T> rows = reader.open(result);
        Map<K, V> map = new LinkedHashMap<>();
        return new Rows<>() {
            @Override
            public boolean next() throws SQLException {
                return rows.next();
            }

            @Override
            public Map<K, V> get() throws SQLException {
                add(map, rows.get());
                return map;
            }
        };
    }

    /** A message does not quote the key, since messages end up in logs. */
    private void add(Map<K, V> map, @Nullable T row) {
        K found = row == null ? null : key.apply(row);
        if (row == null || found == null) {
            throw new ValueException("a row has null for the key " + component
                    + ". Leave such rows out, or make that component an Optional");
        }
        if (!insertion.insert(map, found, row)) {
            throw new ValueException("two rows have the same " + component
                    + ", and the Map has room for one. Choose a unique key, or return a Map of Lists");
        }
    }
}
