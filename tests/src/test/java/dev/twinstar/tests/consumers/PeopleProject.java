package dev.twinstar.tests.consumers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinstar.tests.support.Command;
import dev.twinstar.tests.support.Jars;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A copy of {@code consumers/people}, the edits that are made to it, and what it then prints. */
final class PeopleProject {
    static final String FIRST_QUERY = """
            SELECT id, first_name, last_name FROM person WHERE id = ?
            Person[id=1, firstName=Ada, lastName=Lovelace]
            SELECT last_name FROM person WHERE id = ?
            Lovelace
            """;

    static final String AS_WRITTEN = FIRST_QUERY + """
            SELECT first_name FROM person WHERE id = ?
            Ada
            SELECT first_name FROM person WHERE id = ?
            Hello, Ada
            """;

    static final String AFTER_RECORD_EDIT = """
            SELECT id, first_name, last_name, city FROM person WHERE id = ?
            Person[id=1, firstName=Ada, lastName=Lovelace, city=London]
            SELECT last_name, city FROM person WHERE id = ?
            Lovelace of London
            SELECT first_name FROM person WHERE id = ?
            Ada
            SELECT first_name FROM person WHERE id = ?
            Hello, Ada
            """;

    static final String DROPPED_COLUMN = "[UnknownColumn] The marker gives the column city, which is not in person";

    private static final Path ORIGINAL = Path.of("consumers/people");

    private final Path root;

    PeopleProject(Path root) throws IOException {
        this.root = root;
        try (Stream<Path> files = Files.walk(ORIGINAL)) {
            for (Path file : files.toList()) {
                Files.copy(file, root.resolve(ORIGINAL.relativize(file)));
            }
        }
    }

    Path root() {
        return root;
    }

    /** A new component, which an accessor that callers already use now reads. */
    void editRecord() throws IOException {
        replace("data/src/main/java/data/Person.java", "String lastName) {}", """
                String lastName, String city) {
                    @Override
                    public String lastName() {
                        return lastName + " of " + city;
                    }
                }""");
    }

    /** It reads another column, and its signature stays. */
    void editHelper() throws IOException {
        replace("data/src/main/java/data/Names.java", "person.firstName()", "person.city()");
    }

    void dropColumn() throws IOException {
        appendToSchema("ALTER TABLE person DROP COLUMN city;");
    }

    void appendToSchema(String statement) throws IOException {
        replace("data/src/main/resources/db/schema.sql", "'London');", "'London');\n" + statement);
    }

    void replace(String file, String old, String replacement) throws IOException {
        String text = Files.readString(root.resolve(file));
        assertThat(text).containsOnlyOnce(old);
        Files.writeString(root.resolve(file), text.replace(old, replacement));
    }

    /** Runs a main class from what a build made, with no more than the two jars and the driver beside it. */
    Command.Outcome run(List<String> built, String... mainAndArguments) throws IOException, InterruptedException {
        String classPath = String.join(
                File.pathSeparator,
                String.join(File.pathSeparator, built),
                Jars.library(),
                Jars.of(org.h2.Driver.class));
        return Command.ofJdk(root, "java")
                .with("-cp", classPath)
                .run(mainAndArguments)
                .succeeded();
    }
}
