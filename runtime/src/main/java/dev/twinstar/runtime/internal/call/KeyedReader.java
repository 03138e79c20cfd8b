package dev.twinstar.runtime.internal.call;

import dev.twinstar.runtime.internal.text.outline.ReadColumn;
import dev.twinstar.runtime.internal.value.ValueException;
import dev.twinstar.runtime.spi.Keying;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/**
 * Puts another reader's rows in one map, and gives that map for each row. The map is filled while the result is read, so that
 * a repeated key fails the statement as any unreadable row does: listeners hear of it, and a write says what became of it.
 */
public final class KeyedReader<T, K, V> extends Reader<Map<K, V>> {
    private final Reader<T> reader;
    private final Keying<T, K, V> keying;

    public KeyedReader(Reader<T> reader, Keying<T, K, V> keying) {
        this.reader = reader;
        this.keying = keying;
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
        Map<K, V> map = keying.newMap();
        return new Rows<>() {
            @Override
            public boolean next() throws SQLException {
                return rows.next();
            }

            @Override
            public Map<K, V> get() throws SQLException {
                keying.add(map, rows.get(), ValueException::new);
                return map;
            }
        };
    }
}
