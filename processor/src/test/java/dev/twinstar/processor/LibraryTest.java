package dev.twinstar.processor;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Records and base interfaces that come as class files. */
class LibraryTest {
    @TempDir
    Path classes;

    private Compiler withLibrary(JavaFileObject... sources) throws IOException {
        for (JavaFileObject file : Compiler.javac().compile(sources).generatedFiles()) {
            Path target = classes.resolve(file.toUri().getPath().replace("/CLASS_OUTPUT/", ""));
            Files.createDirectories(target.getParent());
            try (InputStream bytes = file.openInputStream()) {
                Files.copy(bytes, target);
            }
        }
        return Sources.javac("-cp", classes + File.pathSeparator + System.getProperty("java.class.path"));
    }

    @Test
    void annotationsAndNullnessSurviveInClassFiles() throws IOException {
        Compiler compiler = withLibrary(
                Sources.file(
                        "lib.Pet",
                        "public record Pet(@Id(generated = true) long id, @Column(\"called\") String name) { public String name() { return name; } }"),
                Sources.file("lib.Base", """
                public interface Base<T> {
                    @Query("SELECT ** FROM t WHERE id = :id") @Nullable T find(@Param("id") long id);
                    @Update("INSERT INTO t (**) VALUES (:**)") void add(T row);
                }"""));

        Compilation compilation = Sources.check(compiler, "@Queries interface Pets extends lib.Base<lib.Pet> {}");

        assertThat(Sources.generated(compilation, "app.PetsImpl"))
                .contains(
                        "SELECT id, called FROM t",
                        "INSERT INTO t (called) VALUES (?)",
                        "return call.oneOrNull(PET_ROW)");
    }

    @Test
    void aBaseInterfaceForManyTablesWorksFromAClassFile() throws IOException {
        Compiler compiler = withLibrary(
                Sources.file("lib.Pet", "@Table(\"zoo.pet\") public record Pet(@Id long tag, String name) {}"),
                Sources.file("lib.Live", """
                public interface Live<R, K> extends Crud<R, K> {
                    @Override @Update("UPDATE ${R} SET gone = TRUE WHERE ${R.id} = :id") boolean delete(@Param("id") K id);
                    @Query("SELECT ** FROM ${R} WHERE NOT gone [[ AND ${R.id} = :id ]]") @Nullable R live(@Param("id") @Nullable K id);
                }"""));

        Compilation compilation = Sources.check(compiler, "@Queries interface Pets extends lib.Live<lib.Pet, Long> {}");

        assertThat(Sources.generated(compilation, "app.PetsImpl"))
                .contains(
                        "SELECT tag, name FROM zoo.pet WHERE tag = ?",
                        "UPDATE zoo.pet SET gone = TRUE WHERE tag = ?",
                        "draft.optional(\"id\", id != null)",
                        ".oneOrNull(PET_ROW)")
                .doesNotContain("DELETE FROM");
    }

    @Test
    void versionsAndTheNullnessOfChangesSurviveInClassFiles() throws IOException {
        Compiler compiler = withLibrary(Sources.file("lib.Patch", """
                @org.jspecify.annotations.NullMarked
                public record Patch(@Id long id, @Version int version, Change<String> name, Change<@Nullable String> note) {}"""));

        Compilation compilation = Sources.check(
                compiler,
                "@Queries interface Pets { @Update(\"UPDATE t SET ** = :** WHERE ** = :**\") void patch(lib.Patch patch); }");

        assertThat(Sources.generated(compilation, "app.PetsImpl"))
                .contains(
                        "UPDATE t SET version = version + 1, name = ?, note = ? WHERE id = ? AND version = ?",
                        "draft.replacement(\"patch.name\"",
                        "draft.change(\"patch.note\"");
    }

    @Test
    void namesThatTheClassFileLacksAreExplained() throws IOException {
        Compiler compiler = withLibrary(
                Sources.file("lib.Base", "public interface Base { @Query(\"SELECT :id\") int find(long id); }"));

        Sources.check(compiler, "@Queries interface Pets extends lib.Base {} //! [UnknownParameter] add @Param");
    }
}
