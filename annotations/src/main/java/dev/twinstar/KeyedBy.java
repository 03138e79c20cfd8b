package dev.twinstar;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The method returns its rows in a {@code Map}, in their order. In a {@code Map<K, T>} a repeated key is an error, and a
 * {@code Map<K, List<T>>} groups the rows that share one. A null key is an error in both.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface KeyedBy {
    /** The name of the row's component that is the key. */
    String value();
}
