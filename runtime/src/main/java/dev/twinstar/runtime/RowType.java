package dev.twinstar.runtime;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/**
 * The columns of a row, and the means to read it. {@code @Projected} on a record gives one as
 * {@code <Name>RowType.INSTANCE}. The interface is not for implementing, and may gain methods.
 */
public interface RowType<T> {
    /** The columns' names, in the form that {@code @Column} takes. */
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
