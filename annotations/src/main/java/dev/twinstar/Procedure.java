package dev.twinstar;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A call of a stored procedure. The method returns {@code void}, the only OUT value, the rows of the only result set, or a
 * record or class that has a component for each OUT value and a {@code List} for each result set.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Procedure {
    /** The procedure's name and arguments, as in {@code archive(:authorId, OUT moved, INOUT :left)}. */
    String value();

    /** The seconds that each trip to the database may take; by default the {@code Database}'s timeout. */
    int timeout() default 0;
}
