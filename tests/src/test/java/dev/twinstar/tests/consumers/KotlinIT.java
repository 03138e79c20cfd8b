package dev.twinstar.tests.consumers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinstar.tests.support.Command;
import dev.twinstar.tests.support.Jars;
import dev.twinstar.tests.support.StagedRepository;
import dev.twinstar.tests.support.WithBuildTool;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A Kotlin user's Maven build. kapt is slow, so it runs once, and javac alone is given what must fail. */
@WithBuildTool
class KotlinIT {
    private static final Path ORIGINAL = Path.of("consumers", "kotlin");

    private static Path project;
    private static String classPath;
    private static String built;
    private static String printed;

    @BeforeAll
    static void build(@TempDir Path folder) throws Exception {
        project = folder.resolve("pets");
        try (Stream<Path> files = Files.walk(ORIGINAL)) {
            for (Path file : files.toList()) {
                Files.copy(file, project.resolve(ORIGINAL.relativize(file)));
            }
        }
        try (StagedRepository repository = new StagedRepository(folder.resolve("repository"), Path.of(".."))) {
            built = repository.maven(project).run("compile").succeeded().output();
        }
        String version = Files.readString(project.resolve("pom.xml")).split("</?kotlin.version>", -1)[1];
        Path standardLibrary = Path.of(System.getProperty("maven.repository"), "org/jetbrains/kotlin/kotlin-stdlib")
                .resolve(version + "/kotlin-stdlib-" + version + ".jar");
        classPath = String.join(
                File.pathSeparator,
                "target/classes",
                "target/legacy",
                "out",
                standardLibrary.toString(),
                Jars.library(),
                Jars.of(org.h2.Driver.class));
        printed = run("pets.MainKt");
    }

    @Test
    void theBuildIsQuiet() {
        assertThat(built).doesNotContain("[WARNING]", "[Narrowing]");
    }

    @Test
    void queriesTakeKotlinsParametersAndNullability() {
        assertThat(printed).startsWith("""
                Rex
                sql: SELECT id, pet_name, born FROM pet WHERE id = ?
                absent: null
                sorted: [2, 1]
                filtered: [Pet(id=2, name=Tom, born=2020-01-02)]
                keyword: stray
                in Java: Pet(id=1, name=Rex, born=null)
                """);
    }

    @Test
    void aFunctionWithABodyRollsBackAlsoForACheckedException() {
        assertThat(printed).contains("thrown: undeclared\ncount: 2\n");
    }

    @Test
    void dataClassesAreNestedAndGathered() {
        assertThat(printed).contains("""
                owner: Owner(id=1, name=Ada, home=Home(city=London), pets=[Pet(id=1, name=Rex, born=null)])
                owner: Owner(id=2, name=Alan, home=null, pets=[])
                """);
    }

    @Test
    void everyStoredPropertyHasItsColumnAndNoOtherHasOne() {
        assertThat(printed).contains("""
                insert: INSERT INTO toy (id, label, is_active, kind, suits, price, colour, note) VALUES (?, ?, ?, ?, ?, ?, ?, ?)
                toy: [[true, chewed, BALL]]
                defaults: Defaults(id=7, name=Ball, isActive=true)
                overloads: Overloads(id=7, label=Ball, note=chewed)
                bean: [7, Ball, true, chewed]
                """);
    }

    @Test
    void nullForANonNullTypeNamesTheColumn() {
        assertThat(printed.lines().filter(line -> line.startsWith("null ")))
                .hasSize(4)
                .allSatisfy(line ->
                        assertThat(line).containsIgnoringCase("pet_name").contains("Add ? to the type"));
        assertThat(printed).contains("nullable list: [null]\n");
    }

    @Test
    void javaInAnotherModuleUsesKotlinsClassFilesAndIsNarrowed() throws Exception {
        javac("java/Caller.java").succeeded();

        assertThat(run("Caller")).isEqualTo("""
                legacy: [Name(id=1, text=Rex), Name(id=2, text=Tom)]
                SELECT pet_name, born FROM pet WHERE id = ?
                2020-01-02
                SELECT pet_name FROM pet WHERE id = ?
                Rex
                SELECT id, pet_name, born FROM pet WHERE id = ?
                Pet(id=1, name=Rex, born=2020-01-02)
                SELECT id, pet_name, born FROM pet WHERE id = ?
                REX
                SELECT id, pet_name, born FROM pet WHERE id = ?
                2020
                """);
    }

    @Test
    void whatCannotWorkIsAnError() throws Exception {
        assertThat(javac("java/Mistakes.java").failed().output())
                .contains(
                        "later is a suspend function",
                        "byValue takes or returns a value class",
                        "highest takes or returns a value class",
                        "hidden takes or returns a value class",
                        "cannot use the name `all pets`",
                        "cannot use the name `default`",
                        "WithValue.id is a value class",
                        "ValueInBody.id is a value class",
                        "PetId is a value class",
                        "Unassigned(long) does not take visits",
                        "Initialised(long) does not take name",
                        "takes views, which is transient",
                        "the column pet_name, which is not in owner",
                        "[NullableColumn]");
    }

    private static Command.Outcome javac(String file) throws Exception {
        return Command.ofJdk(project, "javac")
                .with("-J-XX:TieredStopAtLevel=1", "-Atwinstar.resources=src/main/resources")
                .run("-d", "out", "-cp", classPath, "-processorpath", Jars.processorPath(), file);
    }

    private static String run(String main) throws Exception {
        return Command.ofJdk(project, "java")
                .run("-cp", classPath, main)
                .succeeded()
                .output();
    }
}
