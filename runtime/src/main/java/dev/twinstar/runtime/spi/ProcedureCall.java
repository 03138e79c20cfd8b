package dev.twinstar.runtime.spi;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One run of a stored procedure whose values are bound. The method first says what it takes, with its result sets in order,
 * and then calls {@link #run}. The suppliers give what was read once that has begun to make the result.
 *
 * <p>An {@code argument} is the position of an OUT or INOUT argument, from 1. For rows it is that of their cursor, or else
 * 0 for the next result set. A {@code name} is what messages use, and on PostgreSQL the cursor that stands for a result set.
 */
public interface ProcedureCall {
    <T extends @Nullable Object> Supplier<T> value(int argument, String name, RowReader<T> reader, ValueType<?> type);

    <T extends @Nullable Object> Supplier<T> one(int argument, String name, RowReader<T> reader);

    <T extends @Nullable Object> Supplier<@Nullable T> oneOrNull(int argument, String name, RowReader<T> reader);

    <T extends @Nullable Object> Supplier<List<T>> list(int argument, String name, RowReader<T> reader);

    /** Runs the procedure, reads all its results, and makes the method's result before anything is committed. */
    <R extends @Nullable Object> R run(Supplier<R> result);

    /** Runs a procedure of which nothing is taken. */
    default void run() {
        run(() -> true);
    }
}
