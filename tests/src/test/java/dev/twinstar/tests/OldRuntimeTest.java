package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.runtime.spi.SpiLevel;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** A generated class that finds an older runtime than it was made for says so. */
class OldRuntimeTest {
    @Queries
    interface Numbers {
        @Query("SELECT 1")
        int one();
    }

    private static final String GENERATED = "dev.twinstar.tests.OldRuntimeTest_NumbersImpl";

    @Test
    void theLevelRisesWithEveryAdditionToWhatGeneratedCodeCalls() throws IOException {
        assertThat(Files.readAllLines(Path.of("../runtime/api.txt")))
                .as("SpiLevel.CURRENT must be the number of these lines")
                .filteredOn(line -> line.startsWith("runtime.spi."))
                .hasSize(SpiLevel.CURRENT);
        assertThatThrownBy(() -> SpiLevel.require(SpiLevel.CURRENT + 1)).isInstanceOf(LinkageError.class);
    }

    @Test
    void theFirstReleaseHasNoLevelAtAll() throws IOException {
        URL[] tests = {
            OldRuntimeTest.class.getProtectionDomain().getCodeSource().getLocation()
        };
        try (URLClassLoader withoutLevel = new URLClassLoader(tests, ClassLoader.getPlatformClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                if (name.equals(SpiLevel.class.getName())) {
                    throw new ClassNotFoundException(name);
                }
                return name.startsWith("dev.twinstar.tests.") ? super.findClass(name) : Class.forName(name);
            }
        }) {
            assertThatThrownBy(() -> Class.forName(GENERATED, true, withoutLevel))
                    .cause()
                    .hasMessageStartingWith("OldRuntimeTest_NumbersImpl needs a twinstar-runtime at least as new");
        }
    }
}
