package dev.twinstar.runtime.spi;

import org.jspecify.annotations.Nullable;

/**
 * A step that runs once for each element of a collection.
 *
 * @param plan the interface and method of the plan that lists it
 * @param step the name of the method
 * @param source the name of the collection
 * @param elements an {@code Iterable} or an array, whose elements are of type {@code E}
 * @param turns null unless the plan bounds how many steps run at once
 */
public record Each<E extends @Nullable Object, R extends @Nullable Object>(
        String plan,
        String step,
        String source,
        @Nullable Object elements,
        @Nullable Turns turns,
        Work<E, R> work) {
    /** The binding by which a call {@linkplain Plan#passingAll passes} the element on. No parameter has this name. */
    public static final String ELEMENT = "*";

    /** Makes the call for one element. */
    @FunctionalInterface
    public interface Work<E extends @Nullable Object, R extends @Nullable Object> {
        R run(Plan step, E element) throws Throwable;
    }
}
