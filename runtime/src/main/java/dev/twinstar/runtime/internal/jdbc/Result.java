package dev.twinstar.runtime.internal.jdbc;

import dev.twinstar.runtime.JsonCodec;
import dev.twinstar.runtime.internal.text.ReadColumn;
import dev.twinstar.runtime.internal.vendor.Vendor;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A result set, with what it takes to read it. */
record Result(
        ResultSet results,
        CompiledStatement statement,
        Vendor vendor,
        @Nullable JsonCodec json) {
    /** For each of a row type's columns, its index in the result, or 0 if it is not fetched. */
    int[] positions(List<ReadColumn> columns) throws SQLException {
        return statement.inOrder
                ? Layout.inOrder(columns, statement.dropped)
                : Layout.of(results.getMetaData(), columns, statement).positions;
    }

    JdbcCursor cursor(int[] positions) throws SQLException {
        return new JdbcCursor(results, positions, vendor, json);
    }

    /** One object from each row. */
    <T extends @Nullable Object> Reader.Rows<T> each(Reader.Mapper<T> mapper) {
        return new Reader.Rows<T>() {
            @Override
            public boolean next() throws SQLException {
                return results.next();
            }

            @Override
            public T get() throws SQLException {
                return mapper.map();
            }
        };
    }
}
