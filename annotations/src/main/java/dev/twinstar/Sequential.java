package dev.twinstar;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a method a plan whose steps run in the order listed and share nothing: each evaluates its inputs again, and so
 * sees what the steps before it wrote.
 *
 * <p>Steps, inputs and results are as for {@link Ordered}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Sequential {
    /** The methods to run. Those that the components of a returned record name come last, unless they are listed. */
    String[] value() default {};
}
