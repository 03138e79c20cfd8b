package dev.twinstar;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Sets how the columns of a record or class are named, and has the processor write {@code <Name>RowType}, whose {@code INSTANCE}
 * gives the columns and a mapper for plain JDBC. Neither needs an annotation to be a row, but a class that
 * has this one is a nested row wherever it is a property.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Projected {
    /** The rule for components without a name from {@link Column}. */
    Naming naming() default Naming.SNAKE_CASE;

    /** Converters for this row's properties, ahead of those of any interface. */
    Class<? extends Converter<?, ?>>[] converters() default {};
}
