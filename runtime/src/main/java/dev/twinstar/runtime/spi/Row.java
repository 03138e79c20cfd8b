package dev.twinstar.runtime.spi;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** The current row. Columns count from 1, in the order in which the reader names them, wherever the result has them. One
 * that a narrowed call has not fetched gives null, zero or false. */
public interface Row {
    boolean getBoolean(int column);

    int getInt(int column);

    long getLong(int column);

    double getDouble(int column);

    @Nullable
    Boolean getBooleanOrNull(int column);

    @Nullable
    Double getDoubleOrNull(int column);

    @Nullable
    Integer getIntOrNull(int column);

    @Nullable
    Long getLongOrNull(int column);

    @Nullable
    String getString(int column);

    @Nullable
    BigDecimal getBigDecimal(int column);

    @Nullable
    LocalDate getLocalDate(int column);

    @Nullable
    LocalDateTime getLocalDateTime(int column);

    /** Converts what a getter has read from a column, unless that is null. If the conversion fails, the error names the column. */
    <S, T extends @Nullable Object> @Nullable T convert(int column, @Nullable S stored, Function<S, T> conversion);

    /** The same for a long, whose box would be allocated for each row. */
    <T> @Nullable T convertLong(int column, long stored, LongFunction<T> conversion);

    /** Reads any type. The commonest have getters of their own, which are faster. */
    <T> @Nullable T get(int column, ValueType<T> type);

    /** Like {@link #get}, for a primitive: NULL is an error. */
    <T> T require(int column, ValueType<T> type, T unfetched);

    /** Passes on what was read from a column, for a non-null type of Kotlin: null is an error if the column was fetched. */
    <T> @Nullable T nonNull(int column, @Nullable T value);
}
