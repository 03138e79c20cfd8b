package dev.twinstar.runtime.spi;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** The lists of one record, which grow with each later row that has its id. */
public interface Gathering {
    /** Reads a record that has lists. It is made only when they are complete, since its constructor may copy them. */
    interface Gatherer<T> {
        Supplier<T> gather(Cursor cursor, Gathering gathering);
    }

    <E> Supplier<List<E>> list(Cursor cursor, Identity identity, Function<Cursor, E> mapper);

    /** A list whose elements have lists of their own. */
    <E> Supplier<List<E>> listOfParents(Cursor cursor, Identity identity, Gatherer<E> gatherer);
}
