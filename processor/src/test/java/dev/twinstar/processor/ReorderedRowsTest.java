package dev.twinstar.processor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A row changes in its own project, and the project that has the queries is not recompiled. */
class ReorderedRowsTest {
    private static final List<String> ROWS = List.of("Pair", "Value", "Made");

    @TempDir
    Path folder;

    @Test
    void aQueryRefusesToLoadOnceParametersOfOneTypeHaveChangedPlaces() throws Exception {
        Project model = new Project(folder.resolve("model"));
        Project queries = new Project(folder.resolve("queries"));
        compile(model, "a", "b");
        queries.dependOn(model);
        queries.compile(Map.of("Main", """
                class Main {
                    @Queries interface OfPair { @Query("SELECT ** FROM t") Pair one(); }
                    @Queries interface OfValue { @Query("SELECT ** FROM t") Value one(); }
                    @Queries interface OfMade { @Query("SELECT ** FROM t") Made one(); }
                    @Queries interface OfWrites { @Update("INSERT INTO t (**) VALUES (:**)") void add(Pair pair); }
                }"""));
        for (String row : ROWS) {
            assertThat(load(row, model, queries)).isNotNull();
        }

        compile(model, "b", "a");
        for (String row : ROWS) {
            assertThatThrownBy(() -> load(row, model, queries))
                    .rootCause()
                    .hasMessageContaining("app." + row + " took [a, b], but it now takes [b, a]");
        }
        assertThat(load("Writes", model, queries)).isNotNull();

        compile(model, "a", "renamed");
        for (String row : ROWS) {
            assertThat(load(row, model, queries)).isNotNull();
        }
    }

    private static void compile(Project model, String first, String second) throws Exception {
        model.compile(Map.of("Model", """
                record Pair(String %1$s, String %2$s) {}
                class Value { final String %1$s, %2$s; Value(String %1$s, String %2$s) { this.%1$s = %1$s; this.%2$s = %2$s; } }
                class Made { String %1$s, %2$s; @RowConstructor static Made of(String %1$s, String %2$s) { return new Made(); } }
                """.formatted(first, second)), "-parameters");
    }

    private Class<?> load(String row, Project model, Project queries) throws Exception {
        URL[] path = {queries.classes.toUri().toURL(), model.classes.toUri().toURL()};
        try (URLClassLoader loader = new URLClassLoader(path, getClass().getClassLoader())) {
            return Class.forName("app.Main_Of" + row + "Impl", true, loader);
        }
    }
}
