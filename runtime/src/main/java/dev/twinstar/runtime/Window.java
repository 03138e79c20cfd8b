package dev.twinstar.runtime;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a query that follow a keyset.
 *
 * @param items the rows of this window
 * @param next the keyset of the next window, as text that is safe in a URL; empty if no rows follow
 */
public record Window<T extends @Nullable Object>(List<T> items, Optional<String> next) {
    /** Neither part may be null. */
    public Window {
        Objects.requireNonNull(items, "items");
        Objects.requireNonNull(next, "next");
    }

    /** The same window, with each item replaced by what the function makes of it. */
    public <U extends @Nullable Object> Window<U> map(Function<? super T, ? extends U> function) {
        return new Window<>(Items.map(items, function), next);
    }
}
