package dev.twinstar.runtime.internal.jdbc.rows;

import dev.twinstar.runtime.internal.value.Codecs;
import dev.twinstar.runtime.internal.value.Kind;
import dev.twinstar.runtime.spi.Row;
import dev.twinstar.runtime.spi.ValueType;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/**
 * The getters of a result's current row.
 *
 * @param trusted for each column, the kind for which the driver's own getter gives the right value
 * @param trustedText for each column, whether {@code getString} does
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record JdbcRow(
        JdbcCursor cursor,
        ResultSet results,
        int[] positions,
        @Nullable Kind[] trusted,
        boolean[] trustedText) implements Row {
    @Override
    public boolean getBoolean(int column) {
        int index = directIndex(column, Kind.BOOLEAN);
        if (index == 0) {
            return cursor.require(column, Codecs.BOOLEAN, false);
        }
        try {
            boolean value = results.getBoolean(index);
            if (!value && results.wasNull()) {
                throw cursor.nullIntoPrimitive(column);
            }
            return value;
        } catch (SQLException e) {
            throw cursor.failure(column, e);
        }
    }

    @Override
    public int getInt(int column) {
        int index = directIndex(column, Kind.INT);
        if (index == 0) {
            return cursor.require(column, Codecs.INT, 0);
        }
        try {
            int value = results.getInt(index);
            if (value == 0 && results.wasNull()) {
                throw cursor.nullIntoPrimitive(column);
            }
            return value;
        } catch (SQLException e) {
            throw cursor.failure(column, e);
        }
    }

    @Override
    public long getLong(int column) {
        int index = directIndex(column, Kind.LONG);
        if (index == 0) {
            return cursor.require(column, Codecs.LONG, 0L);
        }
        try {
            long value = results.getLong(index);
            if (value == 0 && results.wasNull()) {
                throw cursor.nullIntoPrimitive(column);
            }
            return value;
        } catch (SQLException e) {
            throw cursor.failure(column, e);
        }
    }

    @Override
    public double getDouble(int column) {
        int index = directIndex(column, Kind.DOUBLE);
        if (index == 0) {
            return cursor.require(column, Codecs.DOUBLE, 0.0);
        }
        try {
            double value = results.getDouble(index);
            if (value == 0 && results.wasNull()) {
                throw cursor.nullIntoPrimitive(column);
            }
            return value;
        } catch (SQLException e) {
            throw cursor.failure(column, e);
        }
    }

    @Override
    public @Nullable Integer getIntOrNull(int column) {
        int index = directIndex(column, Kind.INT);
        if (index == 0) {
            return cursor.get(column, Codecs.INT);
        }
        try {
            int value = results.getInt(index);
            return value == 0 && results.wasNull() ? null : value;
        } catch (SQLException e) {
            throw cursor.failure(column, e);
        }
    }

    @Override
    public @Nullable Long getLongOrNull(int column) {
        int index = directIndex(column, Kind.LONG);
        if (index == 0) {
            return cursor.get(column, Codecs.LONG);
        }
        try {
            long value = results.getLong(index);
            return value == 0 && results.wasNull() ? null : value;
        } catch (SQLException e) {
            throw cursor.failure(column, e);
        }
    }

    @Override
    public @Nullable String getString(int column) {
        try {
            return trustedText[column - 1]
                    ? results.getString(positions[column - 1])
                    : cursor.get(column, Codecs.STRING);
        } catch (SQLException e) {
            throw cursor.failure(column, e);
        }
    }

    @Override
    public @Nullable BigDecimal getBigDecimal(int column) {
        try {
            int index = directIndex(column, Kind.DECIMAL);
            return index != 0 ? results.getBigDecimal(index) : cursor.get(column, Codecs.BIG_DECIMAL);
        } catch (SQLException e) {
            throw cursor.failure(column, e);
        }
    }

    @Override
    public @Nullable LocalDate getLocalDate(int column) {
        try {
            int index = directIndex(column, Kind.DATE);
            return index != 0 ? results.getObject(index, LocalDate.class) : cursor.get(column, Codecs.LOCAL_DATE);
        } catch (SQLException e) {
            throw cursor.failure(column, e);
        }
    }

    @Override
    public @Nullable LocalDateTime getLocalDateTime(int column) {
        try {
            int index = directIndex(column, Kind.DATE_TIME);
            return index != 0
                    ? results.getObject(index, LocalDateTime.class)
                    : cursor.get(column, Codecs.LOCAL_DATE_TIME);
        } catch (SQLException e) {
            throw cursor.failure(column, e);
        }
    }

    /** Zero unless the driver's getter for this kind is trusted. */
    private int directIndex(int column, Kind kind) {
        return serves(trusted[column - 1], kind) ? positions[column - 1] : 0;
    }

    static boolean serves(@Nullable Kind trusted, Kind wanted) {
        return trusted == wanted || (trusted == Kind.INT && wanted == Kind.LONG);
    }

    @Override
    public <T> @Nullable T get(int column, ValueType<T> type) {
        return cursor.get(column, type);
    }

    @Override
    public <T> T require(int column, ValueType<T> type, T unfetched) {
        return cursor.require(column, type, unfetched);
    }
}
