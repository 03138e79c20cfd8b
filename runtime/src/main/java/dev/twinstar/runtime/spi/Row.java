package dev.twinstar.runtime.spi;

import org.jspecify.annotations.Nullable;

/** The current row. Columns count from 1, in the order in which the reader names them, wherever the result has them. */
public interface Row {
    boolean getBoolean(int column);

    short getShort(int column);

    int getInt(int column);

    long getLong(int column);

    float getFloat(int column);

    double getDouble(int column);

    <T> @Nullable T get(int column, ValueType<T> type);

    /** Like {@link #get}, for a primitive: NULL is an error. */
    <T> T require(int column, ValueType<T> type);
}
