package dev.twinstar;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Changes the prefix of a nested row's columns, which is otherwise {@code home_} for {@code Address home}. It also makes a
 * property whose type is a class a nested row.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD, ElementType.METHOD, ElementType.PARAMETER})
public @interface Embedded {
    /** What comes before each column's name; by default nothing. */
    String prefix() default "";
}
