package dev.twinstar.runtime.internal.value;

import dev.twinstar.runtime.spi.Row;
import dev.twinstar.runtime.spi.Values;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** A row with no getter that is faster than the general one. */
public interface PlainRow extends Row {
    @Override
    default boolean getBoolean(int column) {
        return require(column, Values.BOOLEAN, false);
    }

    @Override
    default int getInt(int column) {
        return require(column, Values.INT, 0);
    }

    @Override
    default long getLong(int column) {
        return require(column, Values.LONG, 0L);
    }

    @Override
    default double getDouble(int column) {
        return require(column, Values.DOUBLE, 0.0);
    }

    /** The failure of a conversion, with the column's name. */
    RuntimeException failure(int column, Exception cause);

    @Override
    default <S, T extends @Nullable Object> @Nullable T convert(
            int column, @Nullable S stored, Function<S, T> conversion) {
        try {
            return stored == null ? null : conversion.apply(stored);
        } catch (RuntimeException e) {
            throw failure(column, e);
        }
    }

    @Override
    default <T> @Nullable T convertLong(int column, long stored, LongFunction<T> conversion) {
        try {
            return conversion.apply(stored);
        } catch (RuntimeException e) {
            throw failure(column, e);
        }
    }

    @Override
    default @Nullable Boolean getBooleanOrNull(int column) {
        return get(column, Values.BOOLEAN);
    }

    @Override
    default @Nullable Double getDoubleOrNull(int column) {
        return get(column, Values.DOUBLE);
    }

    @Override
    default @Nullable Integer getIntOrNull(int column) {
        return get(column, Values.INT);
    }

    @Override
    default @Nullable Long getLongOrNull(int column) {
        return get(column, Values.LONG);
    }

    @Override
    default @Nullable String getString(int column) {
        return get(column, Values.STRING);
    }

    @Override
    default @Nullable BigDecimal getBigDecimal(int column) {
        return get(column, Values.BIG_DECIMAL);
    }

    @Override
    default @Nullable LocalDate getLocalDate(int column) {
        return get(column, Values.LOCAL_DATE);
    }

    @Override
    default @Nullable LocalDateTime getLocalDateTime(int column) {
        return get(column, Values.LOCAL_DATE_TIME);
    }
}
