package dev.twinstar.runtime.internal.call;

import dev.twinstar.runtime.internal.result.KeyedRows;
import dev.twinstar.runtime.internal.text.outline.ReadColumn;
import dev.twinstar.runtime.internal.value.ValueException;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Puts another reader's rows in one map, and gives that map for each row. The map is filled while the result is read, so that
 * a repeated key fails the statement as any unreadable row does: listeners hear of it, and a write says what became of it.
 */
public final class KeyedReader<T, K, V> extends Reader<Map<K, V>> {
    private final Reader<T> reader;
    private final KeyedRows<T, K, V> keyed;

    public KeyedReader(Reader<T> reader, KeyedRows<T, K, V> keyed) {
        this.reader = reader;
        this.keyed = keyed;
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
                keyed.add(map, rows.get(), ValueException::new);
                return map;
            }
        };
    }
}
