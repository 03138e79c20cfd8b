package dev.twinstar.runtime.spi.link;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Tells the narrowing pass about a generated method that returns records. */
@Retention(RetentionPolicy.CLASS)
@java.lang.annotation.Target(ElementType.METHOD)
public @interface Narrowable {
    Class<?> row() default void.class;

    /** Each component's path, with a colon and its label if that differs. */
    String columns() default "";

    /** Whether the method returns the record itself, and not a container of it. */
    boolean single() default false;

    /** The components that are fetched whatever is read. */
    String kept() default "";

    /** Why all columns are always fetched, if they are. */
    String refusal() default "";
}
