package dev.twinstar.peers.contenders;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.util.Objects;
import javax.sql.DataSource;

/**
 * Defines the baseline's class a second time. The JIT profiles and compiles the copy apart, so its distance from the
 * original is the noise; and unlike a second source file it cannot drift.
 */
final class JdbcCopy {
    private JdbcCopy() {}

    static Contender<?> open(DataSource pool) {
        String file = JdbcContender.class.getSimpleName() + ".class";
        try (InputStream bytes = Objects.requireNonNull(JdbcContender.class.getResourceAsStream(file))) {
            Class<?> copy = MethodHandles.lookup()
                    .defineHiddenClass(bytes.readAllBytes(), true)
                    .lookupClass();
            return (Contender<?>) copy.getDeclaredConstructor(DataSource.class).newInstance(pool);
        } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalStateException("The baseline could not be copied", e);
        }
    }
}
