package dev.twinstar;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A statement that is run for its effect. The method returns {@code void}, the number of rows affected as {@code int}
 * or {@code long}, or whether there were any as {@code boolean}; or else its {@link #keys}, or a copy of the row that it
 * writes, with the generated id and the new version. A write with {@code RETURNING} is a {@link Query}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Update {
    /**
     * The SQL, in which {@code :name} binds a parameter. {@code (**) VALUES (:**)} and {@code SET ** = :**} write a
     * record or class parameter.
     */
    String value();

    /** The marker of this statement; by default the interface's. */
    String marker() default "";

    /** The generated columns to return, in place of the count: one as a value, or several as a row. */
    String[] keys() default {};

    /** The seconds that the statement may take; by default the {@code Database}'s timeout. */
    int timeout() default 0;
}
