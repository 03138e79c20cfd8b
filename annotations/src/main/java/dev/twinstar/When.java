package dev.twinstar;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Names methods to run around each call of a statement, plan, rule or default method. Their parameters are bound by
 * name, like those of a plan's steps.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface When {
    /** Run first. If one fails, the call is not made. */
    String[] before() default {};

    /**
     * Run once the call has returned and the outermost transaction has committed. A parameter named {@code result} gets
     * what was returned. A failure is logged.
     */
    String[] success() default {};

    /**
     * Run once the call has failed and its own transaction is rolled back. A parameter of type {@link Throwable} gets the
     * exception, which is then thrown. A failure is added to it as suppressed.
     */
    String[] failure() default {};

    /** Run beside the call, which waits for them. A failure is logged. */
    String[] parallel() default {};
}
