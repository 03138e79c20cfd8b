package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinstar.tests.support.Command;
import dev.twinstar.tests.support.Jars;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A user's own builds, against the packaged jars and nothing else of this one. */
class ConsumerIT {

    private static final String LIBRARY = Jars.library();
    private static final String PRINTED = """
            SELECT id, first_name FROM (SELECT 1 AS id, 'Ada' AS first_name) p WHERE id = ?
            Person[id=1, firstName=Ada]
            SELECT first_name FROM (SELECT 1 AS id, 'Ada' AS first_name) p WHERE id = ?
            Ada
            """;

    @TempDir
    Path project;

    @BeforeEach
    void writeSource() throws IOException {
        write("People", """
                package data;

                import dev.twinstar.*;

                @Queries
                public interface People {
                    @Projected
                    record Person(long id, String firstName) {}

                    @Query("SELECT ** FROM (SELECT 1 AS id, 'Ada' AS first_name) p WHERE id = :id")
                    Person find(long id);
                }
                """);
        write("Main", """
                package app;

                import data.*;
                import dev.twinstar.runtime.Database;
                import java.sql.*;

                public final class Main {
                    private Main() {}

                    public static void main(String[] args) throws SQLException {
                        try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:")) {
                            Database database = Database.builder(connection).listener(e -> System.out.println(e.sql())).build();
                            People people = new PeopleImpl(database);
                            System.out.println(people.find(1));
                            System.out.println(people.find(1).firstName());
                        }
                    }
                }
                """);
    }

    private void write(String name, String source) throws IOException {
        Files.writeString(project.resolve(name + ".java"), source);
    }

    @Test
    void plainJavacNeedsOnlyTheThreeJars() throws Exception {
        compile("out", "-cp", LIBRARY, "Main.java", "People.java");

        assertPrinted("-cp", path("out", LIBRARY, h2()), "app.Main");
    }

    @Test
    void aModuleNeedsToRequireOnlyTheRuntime() throws Exception {
        write("module-info", "module app { requires dev.twinstar.runtime; }");
        compile("out", "-p", LIBRARY, "Main.java", "People.java", "module-info.java");

        assertPrinted("-p", path("out", LIBRARY, h2()), "-m", "app/app.Main");
    }

    @Test
    void aCallerIsNarrowedAgainstQueriesInAnotherModulesJar() throws Exception {
        write("module-info", "module data { requires transitive dev.twinstar.runtime; exports data; }");
        compile("data", "-p", LIBRARY, "People.java", "module-info.java");
        run("jar", "cf", "data.jar", "-C", "data", ".");
        write("module-info", "module app { requires data; }");
        compile("out", "-p", path("data.jar", LIBRARY), "Main.java", "module-info.java");
        run("jar", "cf", "app.jar", "-C", "out", ".");

        assertPrinted("-p", path("app.jar", "data.jar", LIBRARY, h2()), "-m", "app/app.Main");
        assertPrinted(
                "-javaagent:" + Jars.of(org.jacoco.agent.rt.RT.class),
                "-cp",
                path("app.jar", "data.jar", LIBRARY, h2()),
                "app.Main");
        assertThat(project.resolve("jacoco.exec")).isNotEmptyFile();
    }

    @Test
    void modulesThatAreCompiledTogetherAreNarrowed() throws Exception {
        for (String module : List.of("data", "app")) {
            Files.createDirectories(project.resolve("src/" + module + "/" + module));
        }
        write("src/data/module-info", "module data { requires transitive dev.twinstar.runtime; exports data; }");
        write("src/app/module-info", "module app { requires data; }");
        Files.move(project.resolve("People.java"), project.resolve("src/data/data/People.java"));
        Files.move(project.resolve("Main.java"), project.resolve("src/app/app/Main.java"));
        compile("out", "-p", LIBRARY, "--module-source-path", "src", "-m", "data,app");

        assertPrinted("-p", path("out", LIBRARY, h2()), "-m", "app/app.Main");
    }

    /** Gradle does this to an interface whose generated class alone is out of date. */
    @Test
    void aModulesInterfaceThatIsProcessedAgainFromItsClassFileKeepsItsNullness() throws Exception {
        write("module-info", "module app { requires dev.twinstar.runtime; }");
        write("Names", """
                package data;

                import java.lang.annotation.*;

                @dev.twinstar.Queries
                interface Names {
                    @Target(ElementType.TYPE_USE)
                    @interface Nullable {}

                    @dev.twinstar.Query("SELECT name FROM person WHERE id = :id")
                    @Nullable String find(long id);
                }
                """);
        compile("out", "-parameters", "-p", LIBRARY, "Names.java", "module-info.java");
        Path generated = project.resolve("out/data/NamesImpl.java");
        Files.delete(generated);
        Files.delete(project.resolve("out/data/NamesImpl.class"));

        compile("out", "-parameters", "-p", LIBRARY, "module-info.java", "app/data.Names");

        assertThat(generated).content().contains("call.oneOrNull(");
    }

    private void assertPrinted(String... arguments) throws Exception {
        assertThat(run("java", arguments)).isEqualToNormalizingNewlines(PRINTED);
    }

    private static String path(String... entries) {
        return String.join(File.pathSeparator, entries);
    }

    private void compile(String output, String... arguments) throws Exception {
        Stream<String> usual =
                Stream.of("-Xlint:all,-processing", "-Werror", "-d", output, "-processorpath", Jars.processorPath());
        assertThat(run("javac", Stream.concat(usual, Stream.of(arguments)).toArray(String[]::new)))
                .isEmpty();
    }

    private String run(String tool, String... arguments) throws Exception {
        return Command.ofJdk(project, tool).run(arguments).succeeded().output();
    }

    private static String h2() {
        return Jars.of(org.h2.Driver.class);
    }
}
