package dev.twinstar.runtime;

import java.util.Objects;
import java.util.Optional;

/**
 * Which rows a query that returns a {@link Window} is asked for. In the statement it is a condition, <code>${after}</code>.
 *
 * @param text what {@link Window#next} gave; empty for the first window
 * @param size the most rows in the window, from 1 to {@link Paging#MAX_SIZE}
 */
public record Keyset(Optional<String> text, int size) {
    /** The most characters that a keyset's text has. */
    public static final int MAX_LENGTH = 4096;

    /** Throws an {@link IllegalArgumentException} for a size out of range, or a text that is too long. */
    public Keyset {
        if (size < 1 || size > Paging.MAX_SIZE) {
            throw new IllegalArgumentException(
                    "A window has 1 to " + Paging.MAX_SIZE + " rows, but the size is " + size + ".");
        }
        if (text.isPresent() && text.get().length() > MAX_LENGTH) {
            throw new IllegalArgumentException("The keyset is longer than " + MAX_LENGTH + " characters.");
        }
    }

    /** The first {@code size} rows. */
    public static Keyset first(int size) {
        return new Keyset(Optional.empty(), size);
    }

    /**
     * The {@code size} rows that follow a window, given its {@link Window#next}. The text may come from a request: the query
     * throws an {@link IllegalArgumentException} if it is damaged, or was made under another sort.
     */
    public static Keyset after(String text, int size) {
        return new Keyset(Optional.of(Objects.requireNonNull(text, "text")), size);
    }

    /** The text is left out, since it holds a row's values and may come from anywhere. */
    @Override
    public String toString() {
        return (text.isEmpty() ? "the first " : "the next ") + size;
    }
}
