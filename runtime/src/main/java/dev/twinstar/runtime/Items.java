package dev.twinstar.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What pages, slices and windows have in common. */
final class Items {
    private Items() {}

    static <T extends @Nullable Object, U extends @Nullable Object> List<U> map(
            List<T> items, Function<? super T, ? extends U> function) {
        List<U> mapped = new ArrayList<>(items.size());
        for (T item : items) {
            mapped.add(function.apply(item));
        }
        return mapped;
    }

    static void checkPosition(int page, int size) {
        if (page < 0 || size < 1) {
            throw new IllegalArgumentException(
                    "The page must be at least 0 and the size at least 1, but they are " + page + " and " + size + ".");
        }
    }
}
