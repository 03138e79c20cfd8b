package dev.twinstar;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The component or property counts the updates of its row. The marker adds one to it in a SET list, and compares it,
 * beside the ids, in {@code WHERE ** = :**}. It is a {@code short}, {@code int} or {@code long}. If it is boxed, null is
 * inserted as zero.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD, ElementType.METHOD, ElementType.PARAMETER})
public @interface Version {}
