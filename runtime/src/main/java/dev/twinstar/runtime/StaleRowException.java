package dev.twinstar.runtime;

import java.util.OptionalLong;

/** A write with {@code WHERE ** = :**} found no row: since it was read, the row has got another version or been deleted. */
public final class StaleRowException extends DatabaseException {
    private static final long serialVersionUID = 1;
    private static final String ADVICE = "It may have been changed or deleted since it was read";

    private final long index;

    /** Makes the exception for a method and its statement. */
    public StaleRowException(String method, String sql) {
        super("found no row to write. " + ADVICE, method, sql, null);
        this.index = -1;
    }

    /** Makes the exception for the element of a batch at this index. */
    public StaleRowException(String method, String sql, long index) {
        super(
                "found no row for the element at index " + index + ", so the batch is rolled back. " + ADVICE,
                method,
                sql,
                null);
        this.index = index;
    }

    /** In a batch, the index of the first stale element, counted from 0. */
    public OptionalLong index() {
        return index < 0 ? OptionalLong.empty() : OptionalLong.of(index);
    }
}
