package dev.twinstar;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Sets how a record's columns are named, and has the processor write {@code <Name>RowType}, whose {@code INSTANCE}
 * gives the columns and a mapper for plain JDBC. A record needs no annotation to be a row.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Projected {
    /** The rule for components without a name from {@link Column}. */
    Naming naming() default Naming.SNAKE_CASE;

    /** Converters for this record's components, ahead of those of any interface. */
    Class<? extends Converter<?, ?>>[] converters() default {};
}
