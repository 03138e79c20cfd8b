package dev.twinstar.runtime;

import dev.twinstar.runtime.internal.deferred.SortOrder;
import java.util.List;

/**
 * An ORDER BY list for <code>${...}</code>. Its keys are components of {@code R}, such as {@code lastName} or {@code
 * home.city}; a call refuses any other. It is immutable. The interface is not for implementing, and may gain methods.
 */
public interface Sort<R> {
    /** Sorts by a component, smallest first. */
    static <R> Sort<R> asc(String component) {
        return new SortOrder<Object>(List.of()).thenAsc(component);
    }

    /** Sorts by a component, largest first. */
    static <R> Sort<R> desc(String component) {
        return new SortOrder<Object>(List.of()).thenDesc(component);
    }

    /**
     * Reads a list such as {@code lastName,-born:nullsLast,id}, where a minus sorts largest first, and {@code :nullsFirst}
     * or {@code :nullsLast} places NULLs. It is safe for a request's text.
     */
    static <R> Sort<R> parse(String keys) {
        return SortOrder.parse(keys);
    }

    /** Breaks ties by a component, smallest first. {@code S} lets Java infer the record for a chain of calls. */
    <S extends R> Sort<S> thenAsc(String component);

    /** Breaks ties by a component, largest first. */
    <S extends R> Sort<S> thenDesc(String component);

    /** Puts the rows where the last key is NULL before the others, in either direction and on every database. */
    <S extends R> Sort<S> nullsFirst();

    /** Puts the rows where the last key is NULL after the others, in either direction and on every database. */
    <S extends R> Sort<S> nullsLast();
}
