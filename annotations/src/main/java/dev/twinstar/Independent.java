package dev.twinstar;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a plan's input run once in a call of the outermost plan, on first use, even across {@link Sequential}. If it
 * fails, every use sees that failure; if the transaction that it ran in is rolled back, it is forgotten. A write can be
 * an input only with this.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Independent {}
