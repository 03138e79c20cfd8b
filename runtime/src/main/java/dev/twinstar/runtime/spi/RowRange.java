package dev.twinstar.runtime.spi;

import dev.twinstar.runtime.Paging;
import java.util.Objects;

/**
 * The rows that a page is asked for. Unlike a {@link Paging} it may begin at any row, as Spring Data's {@code Pageable} may.
 *
 * @param offset the number of rows to skip
 * @param size the most rows to give
 */
public record RowRange(int offset, int size) {
    /** All rows. A slice fetches one more than its size, which must still be an int. */
    public static final RowRange ALL = new RowRange(0, Integer.MAX_VALUE - 1);

    /** Throws an {@link IllegalArgumentException} beyond the bounds that a {@link Paging} has. */
    public static RowRange of(long offset, int size) {
        RowRange first = of(Paging.of(0, size));
        if (offset < 0 || offset >= Integer.MAX_VALUE - size) {
            throw new IllegalArgumentException(
                    "A page of " + size + " rows cannot begin at the offset " + offset + ".");
        }
        return new RowRange((int) offset, first.size);
    }

    public static RowRange of(Paging paging) {
        Objects.requireNonNull(paging, "The Paging is null");
        return new RowRange(paging.offset(), paging.size());
    }

    /** The number of the page in which the range begins. */
    public int page() {
        return offset / size;
    }

    /** This range. Throws an {@link IllegalArgumentException} unless these are the rows of a numbered page. */
    public RowRange numbered() {
        if (equals(ALL) || offset % size != 0) {
            throw new IllegalArgumentException("The Pageable "
                    + (equals(ALL) ? "is unpaged" : "has the offset " + offset + " and the size " + size)
                    + ", but Twinstar's Page and Slice are numbered pages. Return Spring Data's.");
        }
        return this;
    }
}
