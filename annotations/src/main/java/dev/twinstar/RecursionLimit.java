package dev.twinstar;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Sets how far a recursive {@link Rule} may go before it throws a {@code RecursionLimitException}. Where rules read each
 * other, the limits are those of the one that is called.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface RecursionLimit {
    /** The rounds of a rule that does not set them. */
    int DEFAULT_ROUNDS = 100_000;

    /** The rows of a rule that does not set them. */
    int DEFAULT_ROWS = 10_000_000;

    /** The most rounds. Each takes the rows that the one before it found, so a tree needs one for each level. */
    int rounds() default DEFAULT_ROUNDS;

    /** The most distinct rows, counted over all the rules that read each other. */
    int rows() default DEFAULT_ROWS;
}
