package dev.twinstar.runtime.internal.database;

import java.math.BigDecimal;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One column of a result set, at whatever row the result set is on. */
public sealed class ResultColumn permits OutParameter {
    private static final int UNKNOWN = Integer.MIN_VALUE;

    private final @Nullable ResultSet results;
    private final @Nullable ResultSetMetaData metaData;
    final int index;
    private int jdbcType = UNKNOWN;
    private int scale = UNKNOWN;

    public ResultColumn(ResultSet results, ResultSetMetaData metaData, int index) {
        this.metaData = metaData;
        this.results = results;
        this.index = index;
    }

    /** For a value that is in no result set. The subclass overrides every getter. */
    ResultColumn(int index, int jdbcType) {
        this.metaData = null;
        this.results = null;
        this.index = index;
        this.jdbcType = jdbcType;
    }

    /** If false, there are no {@link #results} or {@link #metaData}. That happens only with {@link CallableProcedures}. */
    boolean isInResultSet() {
        return results != null;
    }

    ResultSet results() {
        return Objects.requireNonNull(results);
    }

    ResultSetMetaData metaData() {
        return Objects.requireNonNull(metaData);
    }

    /** One of {@link java.sql.Types}. The driver is asked once. */
    int jdbcType() throws SQLException {
        if (jdbcType == UNKNOWN) {
            jdbcType = metaData().getColumnType(index);
        }
        return jdbcType;
    }

    interface ScaleSource {
        int scale() throws SQLException;
    }

    /** The number of places after the point. The source is asked once. */
    int scale(ScaleSource source) throws SQLException {
        if (scale == UNKNOWN) {
            scale = source.scale();
        }
        return scale;
    }

    boolean isWhole() throws SQLException {
        int type = jdbcType();
        return type == Types.BIGINT || type == Types.INTEGER || type == Types.SMALLINT || type == Types.TINYINT;
    }

    boolean isText() throws SQLException {
        return switch (jdbcType()) {
            case Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR, Types.CLOB -> true;
            case Types.NCHAR, Types.NVARCHAR, Types.LONGNVARCHAR -> true;
            default -> false;
        };
    }

    /** PostgreSQL's driver gives the same JDBC type for a timestamp with a zone and one without. */
    boolean hasZone() throws SQLException {
        return jdbcType() != Types.TIMESTAMP || "timestamptz".equals(metaData().getColumnTypeName(index));
    }

    boolean wasNull() throws SQLException {
        return results().wasNull();
    }

    public String label() throws SQLException {
        return metaData().getColumnLabel(index);
    }

    @Nullable
    String string() throws SQLException {
        return results().getString(index);
    }

    @Nullable
    Object object() throws SQLException {
        return results().getObject(index);
    }

    <T> @Nullable T object(Class<T> type) throws SQLException {
        return results().getObject(index, type);
    }

    boolean getBoolean() throws SQLException {
        return results().getBoolean(index);
    }

    long getLong() throws SQLException {
        return results().getLong(index);
    }

    double getDouble() throws SQLException {
        return results().getDouble(index);
    }

    @Nullable
    BigDecimal getBigDecimal() throws SQLException {
        return results().getBigDecimal(index);
    }

    @Nullable
    Timestamp getTimestamp() throws SQLException {
        return results().getTimestamp(index);
    }

    byte @Nullable [] getBytes() throws SQLException {
        return results().getBytes(index);
    }

    @Nullable
    Array getArray() throws SQLException {
        return results().getArray(index);
    }
}
