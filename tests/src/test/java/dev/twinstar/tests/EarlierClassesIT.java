package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinstar.tests.support.Jars;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the sample as an earlier processor generated and narrowed it, on today's runtime. The jars in {@code releases} are
 * never built again: a failure here is a break of users' programs.
 */
class EarlierClassesIT {
    /** Release 0.1.0 sent this, which H2 can run twice. The same rows go by the ordinary statement. */
    private static final String BULK_INSERT_ON_H2 = "  sent .* VALUES \\(\\?, \\?\\), \\.{3}\\R";

    static Stream<Path> jars() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("releases"))) {
            return files.filter(file -> file.toString().endsWith(".jar")).toList().stream();
        }
    }

    @ParameterizedTest
    @MethodSource("jars")
    void itSendsTheSameSqlAndGetsTheSameResults(Path jar) throws Exception {
        List<URL> path = new ArrayList<>(List.of(
                jar.toUri().toURL(),
                org.h2.Driver.class.getProtectionDomain().getCodeSource().getLocation()));
        for (String library : Jars.library().split(File.pathSeparator, -1)) {
            path.add(Path.of(library).toUri().toURL());
        }
        ByteArrayOutputStream printed = new ByteArrayOutputStream();

        try (URLClassLoader loader =
                new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            // DriverManager gives a class only the drivers of its own loader.
            Class.forName("org.h2.Driver", true, loader);
            loader.loadClass("dev.twinstar.sample.Main")
                    .getMethod("run", String.class, PrintStream.class)
                    .invoke(null, "jdbc:h2:mem:shop", new PrintStream(printed, true, StandardCharsets.UTF_8));
        }

        assertThat(printed.toString(StandardCharsets.UTF_8))
                .contains("sent     SELECT name FROM product")
                .isEqualToNormalizingNewlines(
                        Files.readString(Path.of(jar.toString().replace(".jar", ".txt")))
                                .replaceAll(BULK_INSERT_ON_H2, ""));
    }
}
