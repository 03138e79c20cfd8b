package dev.twinstar.runtime.internal.jdbc;

import dev.twinstar.runtime.JsonCodec;
import dev.twinstar.runtime.internal.value.ValueException;
import dev.twinstar.runtime.internal.vendor.Vendor;
import dev.twinstar.runtime.spi.Row;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a result of one column. */
public final class ValueReader<T extends @Nullable Object> extends Reader<T> {
    private final Function<Row, T> mapper;

    public ValueReader(Function<Row, T> mapper) {
        this.mapper = mapper;
    }

    @Override
    Mapper<T> open(ResultSet results, CompiledStatement statement, Vendor vendor, @Nullable JsonCodec json)
            throws SQLException {
        int count = results.getMetaData().getColumnCount();
        if (count != 1) {
            throw new ValueException("the result has " + count
                    + " columns, but the method returns single values. Select one column, or return a record");
        }
        Row row = new JdbcCursor(results, JdbcCursor.inOrder(1), vendor, json).row();
        return () -> mapper.apply(row);
    }
}
