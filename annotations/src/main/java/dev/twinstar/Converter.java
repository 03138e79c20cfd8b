package dev.twinstar;

/**
 * Adds a type, by turning it into one that Twinstar knows. Neither method is called with null. One instance is shared
 * by all threads.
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
