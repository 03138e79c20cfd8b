package dev.twinstar.runtime;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One page of a query's rows, and whether more follow. Unlike a {@link Page}, it needs no count.
 *
 * @param items the rows of this page
 * @param hasNext whether a later page has rows
 * @param page this page's number, counted from 0
 * @param size the size that was asked for; the last page may have fewer items
 */
public record Slice<T extends @Nullable Object>(List<T> items, boolean hasNext, int page, int size) {
    /** Throws an {@link IllegalArgumentException} if a number is negative, or the size is 0. */
    public Slice {
        Objects.requireNonNull(items, "items");
        Items.checkPosition(page, size);
    }

    /** The same slice, with each item replaced by what the function makes of it. */
    public <U extends @Nullable Object> Slice<U> map(Function<? super T, ? extends U> function) {
        return new Slice<>(Items.map(items, function), hasNext, page, size);
    }
}
