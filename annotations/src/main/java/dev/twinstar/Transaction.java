package dev.twinstar;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Runs a statement, a plan or a default method in a transaction, which is committed if it returns and rolled back if it
 * throws. Every call that the thread makes on the same {@code Database} joins it. Inside another transaction it
 * takes a savepoint.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Transaction {
    /** The least isolation that will do. The call fails if the database, or an outer transaction, has less. */
    Isolation isolation() default Isolation.DEFAULT;

    /** Whether statements that write are refused. */
    boolean readOnly() default false;

    /** How often the method is run again after a deadlock or serialization failure, if its transaction is outermost. */
    int retries() default 0;
}
