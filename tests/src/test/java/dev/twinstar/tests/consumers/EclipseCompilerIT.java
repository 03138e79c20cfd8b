package dev.twinstar.tests.consumers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinstar.tests.support.Command;
import dev.twinstar.tests.support.Jars;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Eclipse's compiler runs the processor, but has no hook for narrowing. */
class EclipseCompilerIT {
    private static final String RESOURCES = "data/src/main/resources";

    @Test
    void everyCallFetchesAllColumnsAndGivesTheRightResult(@TempDir Path folder) throws Exception {
        PeopleProject project = new PeopleProject(folder.resolve("people"));

        assertThat(compile(project).succeeded().output()).contains("This compiler is not javac");
        assertThat(project.run(List.of("out", RESOURCES), "app.Main").output()).isEqualTo("""
                SELECT id, first_name, last_name FROM person WHERE id = ?
                Person[id=1, firstName=Ada, lastName=Lovelace]
                SELECT id, first_name, last_name FROM person WHERE id = ?
                Lovelace
                SELECT id, first_name, last_name FROM person WHERE id = ?
                Ada
                SELECT id, first_name, last_name FROM person WHERE id = ?
                Hello, Ada
                """);
        assertThat(project.run(List.of("out", RESOURCES), "app.Search", "z").output())
                .endsWith("LIKE ?\nnull\n");
    }

    @Test
    void theSchemaIsChecked(@TempDir Path folder) throws Exception {
        PeopleProject project = new PeopleProject(folder.resolve("people"));
        project.editRecord();
        project.dropColumn();

        assertThat(compile(project).failed().output()).contains(PeopleProject.DROPPED_COLUMN);
    }

    private static Command.Outcome compile(PeopleProject project) throws Exception {
        return Command.ofJdk(project.root(), "java")
                .with(
                        "-jar",
                        Jars.of(org.eclipse.jdt.core.compiler.batch.BatchCompiler.class),
                        "-17",
                        "-d",
                        "out",
                        "-s",
                        "out")
                .with("-cp", Jars.library(), "-processorpath", Jars.processorPath())
                .with("-Atwinstar.report=true", "-Atwinstar.resources=" + RESOURCES)
                .run("data/src/main/java", "app/src/main/java");
    }
}
