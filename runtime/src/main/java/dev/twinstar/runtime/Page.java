package dev.twinstar.runtime;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One page of a query's rows, and how many rows the query has in all.
 *
 * @param items the rows of this page
 * @param total the number of rows on all pages
 * @param page this page's number, counted from 0
 * @param size the size that was asked for; the last page may have fewer items
 */
public record Page<T extends @Nullable Object>(List<T> items, long total, int page, int size) {
    /** Throws an {@link IllegalArgumentException} if a number is negative, or the size is 0. */
    public Page {
        Objects.requireNonNull(items, "items");
        Items.checkPosition(page, size);
        if (total < 0) {
            throw new IllegalArgumentException("The total cannot be negative, but is " + total + ".");
        }
    }

    /** Whether a later page has rows. */
    public boolean hasNext() {
        return (page + 1L) * size < total;
    }

    /** The number of pages that have rows. */
    public long totalPages() {
        return total / size + (total % size == 0 ? 0 : 1);
    }

    /** The same page, with each item replaced by what the function makes of it. */
    public <U extends @Nullable Object> Page<U> map(Function<? super T, ? extends U> function) {
        return new Page<>(Items.map(items, function), total, page, size);
    }
}
