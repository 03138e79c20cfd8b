package dev.twinstar;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Names the table of a record or class. In a statement, <code>${T}</code> is the table of the row type or type variable
 * {@code T}, and <code>${T.id}</code> its {@link Id} columns. Both are filled in at compile time.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Table {
    /**
     * The name, after any schema and a dot. A plain name means what it would mean unquoted, even if it is a reserved word;
     * one in double quotes is exact.
     */
    String value();
}
