package dev.twinstar;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a method a plan whose steps run in any order, at once where possible. An input that several need is evaluated
 * once. Inside a transaction, or on a single connection, the steps run on the calling thread.
 *
 * <p>Steps, inputs and results are as for {@link Ordered}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Parallel {
    /** The methods to run. Those that the components of a returned record name need not be listed. */
    String[] value() default {};

    /**
     * Sends the plain queries among the steps to PostgreSQL together, on one connection, where they would have taken a
     * thread and a connection each. That is faster for small queries. Other databases ignore it.
     */
    boolean oneTrip() default false;

    /**
     * The most steps that run at once, counting each element of an {@code each} and the steps of plans that are nested in
     * place. With 0, all steps start at once, and an {@code each} runs 16 elements at a time.
     */
    int atOnce() default 0;
}
