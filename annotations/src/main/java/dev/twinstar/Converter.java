package dev.twinstar;

/**
 * Adds a type, by turning it into one that Twinstar knows. Neither method is called with null. One instance is shared
 * by all threads, and is made by a constructor without parameters. Name the class in {@link Convert},
 * {@link Projected#converters} or {@link Queries#converters}; the first of those that applies wins.
 *
 * @param <J> the type in the program
 * @param <D> the type that is bound and read
 */
public interface Converter<J, D> {
    /** The value to bind. */
    D toDatabase(J value);

    /** The value that was read. */
    J fromDatabase(D value);
}
