package dev.twinstar.runtime.internal.jdbc;

import dev.twinstar.runtime.internal.text.ReadColumn;
import dev.twinstar.runtime.spi.Cursor;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;

/** Reads records through a generated mapper. */
public final class RecordReader<T> extends Reader<T> {
    private final Function<Cursor, T> mapper;
    private final List<ReadColumn> columns;

    public RecordReader(Function<Cursor, T> mapper, List<ReadColumn> columns) {
        this.mapper = mapper;
        this.columns = columns;
    }

    @Override
    public List<ReadColumn> columns() {
        return columns;
    }

    @Override
    Rows<T> open(Result result) throws SQLException {
        Cursor cursor = result.cursor(result.positions(columns));
        ResultSet results = result.results();
        return new Rows<>() {
            @Override
            public boolean next() throws SQLException {
                return results.next();
            }

            @Override
            public T get() {
                return mapper.apply(cursor);
            }
        };
    }
}
