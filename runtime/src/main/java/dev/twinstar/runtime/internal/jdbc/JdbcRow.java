package dev.twinstar.runtime.internal.jdbc;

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
 * The getters of one row. It is made anew in each mapper and never leaves it, so the JIT keeps these fields in registers
 * and a read costs what it does by hand. Nothing here may pass {@code this} on.
 *
 * @param direct for each column, the kind for which the driver's own getter is trusted
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record JdbcRow(
        JdbcCursor cursor,
        ResultSet results,
        int[] positions,
        boolean inOrder,
        @Nullable Kind[] direct) implements Row {
    @Override
    public boolean getBoolean(int column) {
        if (!isDirect(column, Kind.BOOLEAN)) {
            return cursor.require(column, Codecs.BOOLEAN, false);
        }
        try {
            boolean value = results.getBoolean(index(column));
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
        if (!isDirect(column, Kind.INT)) {
            return cursor.require(column, Codecs.INT, 0);
        }
        try {
            int value = results.getInt(index(column));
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
        if (!isDirect(column, Kind.INT) && !isDirect(column, Kind.LONG)) {
            return cursor.require(column, Codecs.LONG, 0L);
        }
        try {
            long value = results.getLong(index(column));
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
        if (!isDirect(column, Kind.DOUBLE)) {
            return cursor.require(column, Codecs.DOUBLE, 0.0);
        }
        try {
            double value = results.getDouble(index(column));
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
        if (!isDirect(column, Kind.INT)) {
            return cursor.get(column, Codecs.INT);
        }
        try {
            int value = results.getInt(index(column));
            return value == 0 && results.wasNull() ? null : value;
        } catch (SQLException e) {
            throw cursor.failure(column, e);
        }
    }

    @Override
    public @Nullable Long getLongOrNull(int column) {
        if (!isDirect(column, Kind.INT) && !isDirect(column, Kind.LONG)) {
            return cursor.get(column, Codecs.LONG);
        }
        try {
            long value = results.getLong(index(column));
            return value == 0 && results.wasNull() ? null : value;
        } catch (SQLException e) {
            throw cursor.failure(column, e);
        }
    }

    @Override
    public @Nullable String getString(int column) {
        try {
            int index = index(column);
            return index == 0 ? null : results.getString(index);
        } catch (SQLException e) {
            throw cursor.failure(column, e);
        }
    }

    @Override
    public @Nullable BigDecimal getBigDecimal(int column) {
        try {
            return isDirect(column, Kind.DECIMAL)
                    ? results.getBigDecimal(index(column))
                    : cursor.get(column, Codecs.BIG_DECIMAL);
        } catch (SQLException e) {
            throw cursor.failure(column, e);
        }
    }

    @Override
    public @Nullable LocalDate getLocalDate(int column) {
        try {
            return isDirect(column, Kind.DATE)
                    ? results.getObject(index(column), LocalDate.class)
                    : cursor.get(column, Codecs.LOCAL_DATE);
        } catch (SQLException e) {
            throw cursor.failure(column, e);
        }
    }

    @Override
    public @Nullable LocalDateTime getLocalDateTime(int column) {
        try {
            return isDirect(column, Kind.DATE_TIME)
                    ? results.getObject(index(column), LocalDateTime.class)
                    : cursor.get(column, Codecs.LOCAL_DATE_TIME);
        } catch (SQLException e) {
            throw cursor.failure(column, e);
        }
    }

    private boolean isDirect(int column, Kind kind) {
        return direct[column - 1] == kind;
    }

    private int index(int column) {
        return inOrder ? column : positions[column - 1];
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
