package dev.twinstar;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A statement that runs once for each element of the method's {@code Iterable} or {@code Stream} parameter, all or
 * nothing. In the SQL, that parameter's name means the element. The method returns {@code void}, the total of rows
 * affected as {@code int} or {@code long}, or a {@code List} of {@link #keys} or of copies of the rows.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Batch {
    /** The SQL, as for an {@link Update}. The other parameters are the same for every element. */
    String value();

    /** The marker of this statement; by default the interface's. */
    String marker() default "";

    /** The generated columns to return for each element, which must then affect exactly one row. */
    String[] keys() default {};

    /** The seconds that each trip to the database may take; by default the {@code Database}'s timeout. */
    int timeout() default 0;
}
