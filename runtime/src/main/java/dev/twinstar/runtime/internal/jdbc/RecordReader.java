package dev.twinstar.runtime.internal.jdbc;

import dev.twinstar.runtime.JsonCodec;
import dev.twinstar.runtime.RowType;
import dev.twinstar.runtime.internal.text.Identifier;
import dev.twinstar.runtime.internal.text.ReadColumn;
import dev.twinstar.runtime.internal.vendor.Vendor;
import dev.twinstar.runtime.spi.Cursor;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads records through a generated mapper. */
public final class RecordReader<T> extends Reader<T> {
    private final Function<Cursor, T> mapper;
    private final List<ReadColumn> columns;
    private final int[] inOrder;

    public RecordReader(Function<Cursor, T> mapper, List<String> columns) {
        this.mapper = mapper;
        this.inOrder = JdbcCursor.inOrder(columns.size());
        this.columns = columns.stream()
                .map(column -> new ReadColumn(Identifier.parse(column)))
                .toList();
    }

    public RowType<T> asRowType(String name) {
        return new JdbcRowType<>(name, this, null);
    }

    List<ReadColumn> columns() {
        return columns;
    }

    @Override
    Mapper<T> open(ResultSet results, CompiledStatement statement, Vendor vendor, @Nullable JsonCodec json)
            throws SQLException {
        int[] positions = statement.inOrder ? inOrder : Layout.of(results.getMetaData(), columns, statement).positions;
        Cursor cursor = new JdbcCursor(results, positions, vendor, json);

        return () -> mapper.apply(cursor);
    }
}
