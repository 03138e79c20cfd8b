package dev.twinstar.runtime;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A component of a patch, which either keeps its column as it is or gives it a value. The marker leaves out the columns
 * that are kept. Changes are equal if both keep, or if their values are equal.
 *
 * @param <T> the column's type. Under {@code @NullMarked}, a column can be set to NULL only if this is {@code @Nullable}
 */
public sealed interface Change<T extends @Nullable Object> permits ColumnChange {
    /** Leaves the column as it is. */
    static <T extends @Nullable Object> Change<T> keep() {
        return ColumnChange.kept();
    }

    /** Sets the column to the value, which is NULL for null. */
    static <T extends @Nullable Object> Change<T> to(T value) {
        return ColumnChange.of(value);
    }

    /** Whether this is {@link #keep()}. */
    boolean keeps();

    /**
     * The new value.
     *
     * @throws java.util.NoSuchElementException if this keeps the column
     */
    T value();

    /** The new value, or {@code current} if this keeps the column. */
    default T orElse(T current) {
        return keeps() ? current : value();
    }

    /** A change to what the function makes of the new value, even if that is null. A kept column stays kept. */
    default <R extends @Nullable Object> Change<R> map(Function<? super T, ? extends R> function) {
        return keeps() ? Change.<R>keep() : Change.<R>to(function.apply(value()));
    }
}
