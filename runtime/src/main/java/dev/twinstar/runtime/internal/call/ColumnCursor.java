package dev.twinstar.runtime.internal.call;

import dev.twinstar.runtime.JsonCodec;
import dev.twinstar.runtime.internal.value.Codec;
import dev.twinstar.runtime.internal.value.Kind;
import dev.twinstar.runtime.internal.value.Placeholders;
import dev.twinstar.runtime.internal.value.PlainRow;
import dev.twinstar.runtime.internal.value.ValueException;
import dev.twinstar.runtime.spi.Cursor;
import dev.twinstar.runtime.spi.Row;
import dev.twinstar.runtime.spi.ValueType;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A result as one reader sees it: which columns are the reader's. Every failure names its column. */
public abstract class ColumnCursor implements Cursor, PlainRow {
    /** The position of a column that is not fetched, and gives a constant in place of null. */
    static final int PLACEHOLDER = -1;

    /** The position of an optional column that the result lacks. Unlike one that is not fetched, it counts as read, and is NULL. */
    public static final int MISSING = -2;

    /** For each of the reader's columns, its index in the result. One that is not fetched has 0 or {@link #PLACEHOLDER}. */
    protected final int[] positions;

    protected final @Nullable JsonCodec json;
    private @Nullable ColumnCursor @Nullable [] nested;

    protected ColumnCursor(int[] positions, @Nullable JsonCodec json) {
        this.positions = positions;
        this.json = json;
    }

    /** The same row without the first columns. */
    protected abstract ColumnCursor skipping(int columns);

    /** A fetched column's value, as the codec's kind. */
    protected abstract @Nullable Object read(int column, Codec<?> codec) throws SQLException;

    protected abstract boolean isNull(int column) throws SQLException;

    protected abstract String label(int column) throws SQLException;

    /** The result set, if each column is in its own place and the driver's getter for its kind is trusted. */
    protected @Nullable ResultSet readableAs(@Nullable Kind[] kinds) throws SQLException {
        return null;
    }

    @Override
    public Row row() {
        return this;
    }

    @Override
    public final Cursor at(int column) {
        if (nested == null) {
            nested = new ColumnCursor[positions.length];
        }
        ColumnCursor cursor = nested[column - 1];
        if (cursor == null) {
            cursor = skipping(column - 1);
            nested[column - 1] = cursor;
        }
        return cursor;
    }

    @Override
    public final boolean allNull(int... columns) {
        for (int column : columns) {
            try {
                if (positions[column - 1] != MISSING && !isNull(column)) {
                    return false;
                }
            } catch (SQLException e) {
                throw failure(column, e);
            }
        }
        return true;
    }

    @Override
    public final boolean isFetched(int column) {
        return positions[column - 1] > 0 || positions[column - 1] == MISSING;
    }

    /** The column's value before any conversion. */
    final @Nullable Object stored(int column, ValueType<?> type) {
        try {
            int position = positions[column - 1];
            if (position > 0) {
                return read(column, Codec.of(type));
            }
            return position == PLACEHOLDER ? Placeholders.stored(Codec.of(type).kind()) : null;
        } catch (SQLException | RuntimeException e) {
            throw failure(column, e);
        }
    }

    @Override
    public final <T> @Nullable T get(int column, ValueType<T> type) {
        Object stored = stored(column, type);
        try {
            return stored == null ? null : Codec.of(type).read(stored, json);
        } catch (RuntimeException e) {
            throw failure(column, e);
        }
    }

    @Override
    public final <T> T require(int column, ValueType<T> type, T unfetched) {
        if (positions[column - 1] <= 0) {
            return unfetched;
        }
        T value = get(column, type);
        if (value == null) {
            throw nullIntoPrimitive(column);
        }
        return value;
    }

    @Override
    public final <T> @Nullable T nonNull(int column, @Nullable T value) {
        if (value == null && positions[column - 1] > 0) {
            throw failure(column, ValueException.nullIntoNonNull());
        }
        return value;
    }

    public final ValueException nullIntoPrimitive(int column) {
        return failure(
                column,
                new ValueException("it is NULL, which a primitive cannot hold. Use the boxed type or an Optional"));
    }

    @Override
    public final ValueException failure(int column, Exception cause) {
        try {
            return ValueFailures.reading(label(column), cause);
        } catch (SQLException e) {
            cause.addSuppressed(e);
            return ValueFailures.reading("of the result", cause);
        }
    }
}
