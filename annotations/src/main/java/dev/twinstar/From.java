package dev.twinstar;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The component's columns come from another table of a join. They have no prefix, and the marker never writes them. A
 * {@code List} of records is gathered from the join's rows, for which both records need an {@link Id}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD, ElementType.METHOD, ElementType.PARAMETER})
public @interface From {
    /** The table's alias in the statement, in the form that {@link Column} takes. */
    String value();

    /**
     * Whether the component is a {@code Set} of the values that one column has in the join's rows. Otherwise a collection of
     * values is read from an array column.
     */
    boolean gather() default false;
}
