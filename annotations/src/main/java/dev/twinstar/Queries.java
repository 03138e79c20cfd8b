package dev.twinstar;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks an interface of SQL statements. The processor writes {@code <Name>Impl} beside it, or {@code Outer_NameImpl}
 * for a nested one, whose constructor takes a {@code Database}, or an {@code Engine} if the dialect says so.
 *
 * <p>Each abstract method is a statement ({@link Query}, {@link Update}, {@link Batch}), a plan ({@link Parallel},
 * {@link Ordered}, {@link Sequential}) or a {@link Rule}, or returns another such interface. Default methods keep their
 * bodies. The class is thread-safe.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Queries {
    /** How the statements are lexed and their column names quoted. */
    Dialect dialect() default Dialect.DEFAULT;

    /** The text that stands for a row's columns. Behind a colon, it stands for the values of a row parameter. */
    String marker() default "**";

    /** DDL files or migration folders among the resources, read in this order, against which the SQL is checked. */
    String[] schema() default {};

    /** Converters that apply wherever their Java type is bound or read. */
    Class<? extends Converter<?, ?>>[] converters() default {};

    /** Classes that {@code :{...}} expressions and rules may name without their package. */
    Class<?>[] imports() default {};
}
