package dev.twinstar.runtime;

import dev.twinstar.runtime.internal.jdbc.rows.JdbcRowType;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/**
 * The columns of a row, and the means to read it. {@code @Projected} on a record or class gives one as
 * {@code <Name>RowType.INSTANCE}. The interface is not for implementing, and may gain methods.
 */
public interface RowType<T> {
    /** A type for any class. The columns are in the form that {@code @Column} takes. */
    static <T> RowType<T> of(List<String> columns, Mapper<T> mapper) {
        return JdbcRowType.byHand(columns, mapper);
    }

    /** Reads a row by hand. */
    @FunctionalInterface
    interface Mapper<T> {
        /** Reads the current row, whose first columns are the type's, in order. It must not move the cursor. */
        T map(ResultSet row) throws SQLException;
    }

    /** The columns' labels, in the form that {@code @Column} takes. */
    List<String> columns();

    /** The columns as a select list, quoted for the database behind the connection. */
    String columnList(Connection connection) throws SQLException;

    /** Reads the current row. Columns are found by label on every call, so prefer {@link #list} for many rows. */
    T map(ResultSet results) throws SQLException;

    /** Reads the remaining rows, finding the columns by label once. It leaves the results open. */
    List<T> list(ResultSet results) throws SQLException;

    /** This type, with a codec for {@link #map} and {@link #list} to read {@code @Json} components with. */
    RowType<T> withJsonCodec(JsonCodec codec);
}
