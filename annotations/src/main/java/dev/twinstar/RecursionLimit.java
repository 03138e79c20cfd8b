package dev.twinstar;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Sets how far a recursive {@link Rule} may go before it throws a {@code RecursionLimitException}. Where rules read each
 * other, the limits are those of the one that is called. A rule without this annotation has its defaults.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface RecursionLimit {
    /** The most rounds. Each takes the rows that the one before it found, so a tree needs one for each level. */
    int rounds() default 100_000;

    /** The most distinct rows, counted over all the rules that read each other. */
    int rows() default 10_000_000;
}
