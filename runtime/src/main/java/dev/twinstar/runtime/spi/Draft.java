package dev.twinstar.runtime.spi;

import dev.twinstar.runtime.Change;
import dev.twinstar.runtime.Sort;
import dev.twinstar.runtime.Sql;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One call of a statement that is finished at run time. It is offered all that the text may ask for, in the same order
 * on every call, and evaluates only the values that the finished text does ask for.
 */
public interface Draft {
    <T> void value(String name, ValueType<T> type, Supplier<@Nullable T> value);

    /** The form that a value takes in an IN list. */
    <T> void list(String name, ValueType<T> type, Supplier<@Nullable T> values);

    /** The form that a value takes when the marker writes it, if that is another. */
    <T> void column(String name, ValueType<T> type, Supplier<@Nullable T> value);

    /** A column of a patch, which the marker leaves out if it is kept. */
    <T> void change(String name, ValueType<T> type, Supplier<@Nullable Change<? extends @Nullable T>> change);

    /** A change that may not set its column to NULL. */
    <T> void replacement(String name, ValueType<T> type, Supplier<@Nullable Change<? extends @Nullable T>> change);

    /** A name that decides the fragments in which it stands. */
    void optional(String name, boolean present);

    void identifier(String name, @Nullable String identifier);

    void identifier(String name, @Nullable Enum<?> identifier);

    void sort(String name, @Nullable Sort<?> sort);

    void sql(String name, @Nullable Sql sql);

    /** The call, with its values bound. */
    Call finish();

    /** The same, with the marker standing for this reader's columns. */
    Call finish(RowReader<?> result);
}
