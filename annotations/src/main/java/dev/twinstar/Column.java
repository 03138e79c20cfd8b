package dev.twinstar;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Names a record component's column, and says whether the marker writes it. */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD, ElementType.METHOD, ElementType.PARAMETER})
public @interface Column {
    /**
     * The name, which by default follows the record's {@link Naming}. A plain one means what it would mean unquoted; one
     * in double quotes is exact.
     */
    String value() default "";

    /** Whether the marker includes the column in an INSERT. */
    boolean insertable() default true;

    /** Whether the marker includes the column in a SET list. */
    boolean updatable() default true;

    /**
     * Whether a statement without the marker may lack the column, which then gives null or an empty {@code Optional}. On a
     * nested row or a gathered collection, the statement may lack all of its columns.
     */
    boolean optional() default false;
}
