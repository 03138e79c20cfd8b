package dev.twinstar.spark;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.processor.Project;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkDiagnosticsTest {
    @Test
    void whatSparkCannotRunIsACompileError(@TempDir Path folder) {
        String source = """
                import org.apache.spark.sql.*;
                @Queries interface Jobs {
                    record In(long id, String name) {}
                    @Rule("[rows :> ?result _]") Dataset<Row> noResult(@RowsOf(In.class) Dataset<Row> rows);
                    @Rule("[rows :> ?result _]") @RowsOf(Long.class) Dataset<Row> noSource(Dataset<Row> rows);
                    @Rule("[rows :> ?result _]") @RowsOf(Long.class) Dataset<Row> list(List<In> rows);
                    @Rule("[rows :> ?result _]") List<Long> collects(@RowsOf(In.class) Dataset<Row> rows);
                    @Rule("List.of(1L) :>* ?result") @RowsOf(Long.class) Dataset<Row> nothing();
                    @Rule("[a :> _ ?n]; new StringBuilder(?n) :> StringBuilder ?b; ?b.length() :> ?id; [a :> ?id ?m]; ?b + ?m :> ?result")
                    @RowsOf(String.class) Dataset<Row> crosses(@RowsOf(In.class) Dataset<Row> a);
                }""";

        assertThatThrownBy(() -> new Project(folder).compile(Map.of("Jobs", source)))
                .hasMessageContainingAll(
                        "[NotOnSpark] A Dataset does not say what its columns are. Put @RowsOf on noResult",
                        "Put @RowsOf on rows",
                        "[NotOnSpark] rows is a List<In>",
                        "[NotOnSpark] rows is a Dataset<Row>",
                        "[NotOnSpark] The rule has no Dataset",
                        "[NotOnSpark] ?b is a StringBuilder");
    }
}
