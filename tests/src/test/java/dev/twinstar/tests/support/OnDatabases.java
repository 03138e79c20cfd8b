package dev.twinstar.tests.support;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/** Runs a test once on each database, or on those listed. It and its {@code @BeforeEach} can take a {@link TestDb}. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@Tag("database")
@TestTemplate
@ExtendWith(DatabaseRuns.class)
public @interface OnDatabases {
    Db[] value() default {};
}
