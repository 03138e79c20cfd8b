package dev.twinstar;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A statement that returns rows. The return type says how many: exactly one for {@code T}, at most one for
 * {@code Optional<T>} or {@code @Nullable T}, and any number for a {@code List}, {@code Collection}, {@code Set}
 * or {@code Stream}. Any annotation named {@code Nullable} will do. A row is a record, a class, a single value or a
 * {@code Map<String, Object>}. A {@code Stream} holds a connection until it is closed or drained. A {@code Page} or
 * {@code Slice} has the rows that the method's {@code Paging} asks for.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Query {
    /** The SQL, in which {@code :name} binds a parameter, and the marker stands for the columns of the returned row. */
    String value();

    /**
     * The SQL that gives the total of a {@code Page}, as one number. It names parameters as the statement does. By default it
     * is derived from the statement.
     */
    String count() default "";

    /** The marker of this statement; by default the interface's. */
    String marker() default "";

    /** The seconds that the statement may take; by default the {@code Database}'s timeout. */
    int timeout() default 0;

    /** Whether a call may fetch only the columns that its caller reads. */
    boolean narrow() default true;

    /**
     * A class that implements {@code RowType.Mapper}, and reads each row from the {@code ResultSet} itself. One instance serves
     * all threads. It names no columns, so the statement cannot select the marker.
     */
    Class<?> mapper() default void.class;
}
