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
                    @Scalar record Code(String text) implements Comparable<Code> {
                        public int compareTo(Code other) { return text.compareToIgnoreCase(other.text); }
                    }
                    @Rule("[a :> ?result]; [order ?result]") @RowsOf(Code.class) Dataset<Row> ownOrder(@RowsOf(Code.class) Dataset<Row> a);
                    @Rule("[a :> _ ?n]; [count distinct ?n.strip() :> ?result]")
                    @RowsOf(Long.class) Dataset<Row> unseen(@RowsOf(In.class) Dataset<Row> a);
                    @KeyedBy("id") @Rule("[a :> ?id ?name]") @RowsOf(In.class) Dataset<Row> keyed(@RowsOf(In.class) Dataset<Row> a);
                    @Rule("[a :> ?result _]") @Rule("[again :> ?id]; ?id / 2 :> ?result")
                    @RowsOf(Long.class) Dataset<Row> again(@RowsOf(In.class) Dataset<Row> a);
                    @RowsOf(In.class) default Dataset<Row> some(long id) { return null; }
                    @Rule("[a :> ?id _]; [some(?id) :> _ ?result]")
                    @RowsOf(String.class) Dataset<Row> looksUp(@RowsOf(In.class) Dataset<Row> a);
                    default void rejected(RuntimeException failure) {}
                    @Rule(value = "[a :> _ ?n]; Long.parseLong(?n) :> ?result", trap = "rejected")
                    @RowsOf(Long.class) Dataset<Row> traps(@RowsOf(In.class) Dataset<Row> a);
                }""";

        assertThatThrownBy(() -> new Project(folder).compile(Map.of("Jobs", source)))
                .hasMessageContainingAll(
                        "[NotOnSpark] A Dataset does not say what its columns are. Put @RowsOf on noResult",
                        "Put @RowsOf on rows",
                        "[NotOnSpark] rows is a List<In>",
                        "[NotOnSpark] rows is a Dataset<Row>",
                        "[NotOnSpark] The rule has no Dataset",
                        "[NotOnSpark] ?b is a StringBuilder",
                        "whose order Spark does not know",
                        "[TypeNeeded] Spark must store the distinct values",
                        "[NotOnSpark] A rule on Spark returns a Dataset<Row>, which has no keys",
                        "a rule cannot recur on Spark",
                        "[NotOnSpark] On Spark, a source takes no arguments",
                        "[NotOnSpark] A rule on Spark has no trap");
    }
}
