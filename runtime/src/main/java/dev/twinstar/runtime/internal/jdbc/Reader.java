package dev.twinstar.runtime.internal.jdbc;

import dev.twinstar.runtime.JsonCodec;
import dev.twinstar.runtime.internal.vendor.Vendor;
import dev.twinstar.runtime.spi.RowReader;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A {@link RowReader} as this package sees it. */
abstract class Reader<T extends @Nullable Object> implements RowReader<T> {
    /** Reads the row that a result set is on. */
    interface Mapper<T extends @Nullable Object> {
        T map() throws SQLException;
    }

    /** Settles where the columns are, once for a result set. */
    abstract Mapper<T> open(ResultSet results, CompiledStatement statement, Vendor vendor, @Nullable JsonCodec json)
            throws SQLException;
}
