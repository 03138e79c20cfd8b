package dev.twinstar;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a method a plan whose steps run in the order listed. An input that several need is evaluated once, before its
 * first use.
 *
 * <p>A step is another method of the interface. Each of its parameters takes the plan's parameter of the same name, or
 * else the result of the method of that name, which is an <em>input</em>. The plan returns {@code void}, or a record
 * whose components are named after methods.
 *
 * <p>A step may be given arguments, as in {@code load('extra.csv')}, or run for each element of a collection, as in
 * {@code load(each files)}. It may also be a plan nested in place, as in {@code parallel(a, b)}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Ordered {
    /** The methods to run. Those that the components of a returned record name come last, unless they are listed. */
    String[] value() default {};
}
