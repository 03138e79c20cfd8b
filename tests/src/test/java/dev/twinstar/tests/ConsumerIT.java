package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinstar.tests.support.Jars;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A user's own builds, against the packaged jars and nothing else of this one. */
class ConsumerIT {

    private static final Path JDK = Path.of(System.getProperty("java.home"), "bin");
    private static final String LIBRARY = Jars.library();
    private static final String PRINTED =
            "SELECT id, first_name FROM (SELECT 1 AS id, 'Ada' AS first_name) p WHERE id = ?\nPerson[id=1, firstName=Ada]\n";

    @TempDir
    Path project;

    @BeforeEach
    void writeSource() throws IOException {
        Files.writeString(project.resolve("Main.java"), """
            package app;

            import dev.twinstar.*;
            import dev.twinstar.runtime.Database;
            import java.sql.*;

            public class Main {
                @Projected
                public record Person(long id, String firstName) {}

                @Queries
                public interface People {
                    @Query("SELECT ** FROM (SELECT 1 AS id, 'Ada' AS first_name) p WHERE id = :id")
                    Person find(long id);
                }

                public static void main(String[] args) throws SQLException {
                    try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:")) {
                        Database database = Database.builder(connection).listener(e -> System.out.println(e.sql())).build();
                        System.out.println(new Main_PeopleImpl(database).find(1));
                    }
                }
            }
            """);
    }

    @Test
    void plainJavacNeedsOnlyTheThreeJars() throws Exception {
        compile("-cp", LIBRARY, "Main.java");

        assertThat(run("java", "-cp", String.join(File.pathSeparator, "out", LIBRARY, h2()), "app.Main"))
                .isEqualToNormalizingNewlines(PRINTED);
    }

    @Test
    void aModuleNeedsToRequireOnlyTheRuntime() throws Exception {
        Files.writeString(project.resolve("module-info.java"), "module app { requires dev.twinstar.runtime; }");

        compile("-p", LIBRARY, "Main.java", "module-info.java");

        assertThat(run("java", "-p", String.join(File.pathSeparator, "out", LIBRARY, h2()), "-m", "app/app.Main"))
                .isEqualToNormalizingNewlines(PRINTED);
    }

    private void compile(String... arguments) throws Exception {
        Stream<String> usual =
                Stream.of("-Xlint:all,-processing", "-Werror", "-d", "out", "-processorpath", Jars.processorPath());
        assertThat(run("javac", Stream.concat(usual, Stream.of(arguments)).toArray(String[]::new)))
                .isEmpty();
    }

    private String run(String tool, String... arguments) throws Exception {
        Process process = new ProcessBuilder(
                        Stream.concat(Stream.of(JDK.resolve(tool).toString()), Stream.of(arguments))
                                .toList())
                .directory(project.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    private static String h2() throws URISyntaxException {
        return Path.of(org.h2.Driver.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toURI())
                .toString();
    }
}
