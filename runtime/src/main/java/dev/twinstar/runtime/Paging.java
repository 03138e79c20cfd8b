package dev.twinstar.runtime;

/**
 * Which rows a query that returns a {@link Page} or {@link Slice} is asked for.
 *
 * @param page the page's number, counted from 0
 * @param size the most rows on a page, from 1 to {@link #MAX_SIZE}
 */
public record Paging(int page, int size) {
    /** The largest size, so that a number from a request cannot ask for a whole table. */
    public static final int MAX_SIZE = 100_000;

    /** Throws an {@link IllegalArgumentException} for a negative page, a size out of range, or too great an offset. */
    public Paging {
        if (page < 0) {
            throw new IllegalArgumentException("Pages are counted from 0, but the page is " + page + ".");
        }
        if (size < 1 || size > MAX_SIZE) {
            throw new IllegalArgumentException("A page has 1 to " + MAX_SIZE + " rows, but the size is " + size + ".");
        }
        // Some databases count the rows to skip and to fetch in one int. A slice fetches one row more than its size.
        if ((page + 1L) * size >= Integer.MAX_VALUE) {
            throw new IllegalArgumentException(
                    "Page " + page + " of size " + size + " ends beyond the last row that an offset can reach.");
        }
    }

    /** The page of this number, counted from 0, where each has {@code size} rows. */
    public static Paging of(int page, int size) {
        return new Paging(page, size);
    }

    /** The number of rows before this page. */
    public int offset() {
        return page * size;
    }
}
