package dev.twinstar.runtime.internal.jdbc;

import dev.twinstar.runtime.JsonCodec;
import dev.twinstar.runtime.internal.value.Codec;
import dev.twinstar.runtime.internal.value.Kind;
import dev.twinstar.runtime.internal.value.ValueException;
import dev.twinstar.runtime.internal.vendor.Cell;
import dev.twinstar.runtime.internal.vendor.Exact;
import dev.twinstar.runtime.internal.vendor.Vendor;
import dev.twinstar.runtime.spi.Row;
import dev.twinstar.runtime.spi.ValueType;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The current row of a result set. Every failure names its column. */
final class JdbcRow implements Row {
    private final Cell[] cells;
    private final Vendor vendor;
    private final @Nullable JsonCodec json;

    JdbcRow(Cell[] cells, Vendor vendor, @Nullable JsonCodec json) {
        this.cells = cells;
        this.vendor = vendor;
        this.json = json;
    }

    @Override
    public boolean getBoolean(int column) {
        Cell cell = cells[column - 1];
        try {
            boolean value = vendor.readBoolean(cell);
            requirePresent(!value && cell.wasNull());
            return value;
        } catch (SQLException | RuntimeException e) {
            throw failure(cell, e);
        }
    }

    @Override
    public short getShort(int column) {
        Cell cell = cells[column - 1];
        try {
            return Exact.toShort(whole(cell));
        } catch (SQLException | RuntimeException e) {
            throw failure(cell, e);
        }
    }

    @Override
    public int getInt(int column) {
        Cell cell = cells[column - 1];
        try {
            return Exact.toInt(whole(cell));
        } catch (SQLException | RuntimeException e) {
            throw failure(cell, e);
        }
    }

    @Override
    public long getLong(int column) {
        Cell cell = cells[column - 1];
        try {
            return whole(cell);
        } catch (SQLException | RuntimeException e) {
            throw failure(cell, e);
        }
    }

    @Override
    public float getFloat(int column) {
        Cell cell = cells[column - 1];
        try {
            return Exact.toFloat(real(cell));
        } catch (SQLException | RuntimeException e) {
            throw failure(cell, e);
        }
    }

    @Override
    public double getDouble(int column) {
        Cell cell = cells[column - 1];
        try {
            return real(cell);
        } catch (SQLException | RuntimeException e) {
            throw failure(cell, e);
        }
    }

    @Override
    public <T> @Nullable T get(int column, ValueType<T> type) {
        Cell cell = cells[column - 1];
        Codec<T> codec = Codec.of(type);
        try {
            Object stored = codec.kind() == Kind.ARRAY
                    ? vendor.readArray(cell, codec.innerKinds().get(0))
                    : vendor.read(cell, codec.kind());
            return stored == null ? null : codec.read(stored, json);
        } catch (SQLException | RuntimeException e) {
            throw failure(cell, e);
        }
    }

    @Override
    public <T> T require(int column, ValueType<T> type) {
        T value = get(column, type);
        if (value == null) {
            throw failure(cells[column - 1], nullIntoPrimitive());
        }
        return value;
    }

    private long whole(Cell cell) throws SQLException {
        long value = vendor.readLong(cell);
        requirePresent(value == 0 && cell.wasNull());
        return value;
    }

    private double real(Cell cell) throws SQLException {
        double value = vendor.readDouble(cell);
        requirePresent(value == 0 && cell.wasNull());
        return value;
    }

    private static void requirePresent(boolean isNull) {
        if (isNull) {
            throw nullIntoPrimitive();
        }
    }

    private static ValueException nullIntoPrimitive() {
        return new ValueException("it is NULL, which a primitive cannot hold. Use the boxed type or an Optional");
    }

    private ValueException failure(Cell cell, Exception cause) {
        try {
            return Failures.reading(vendor.mapKey(cell.label()), cause);
        } catch (SQLException e) {
            cause.addSuppressed(e);
            return Failures.reading("of the result", cause);
        }
    }
}
