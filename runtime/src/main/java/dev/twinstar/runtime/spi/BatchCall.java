package dev.twinstar.runtime.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run of a batch. Nothing is read or sent until one of these methods runs it. */
public interface BatchCall {
    void run();

    /** Returns the number of rows affected. */
    long total();

    /** Returns each element's key. The columns are in the form that {@code @Column} takes. */
    <K extends @Nullable Object> List<K> keys(RowReader<K> reader, String... columns);
}
