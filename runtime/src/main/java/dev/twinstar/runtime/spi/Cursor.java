package dev.twinstar.runtime.spi;

/** A record's columns in a result that is being read. */
public interface Cursor {
    Row row();

    /** The columns of a nested record, whose first is this one's {@code column}. */
    Cursor at(int column);

    boolean allNull(int... columns);

    /** False for a column that a narrowed call has left out. */
    boolean isFetched(int column);
}
