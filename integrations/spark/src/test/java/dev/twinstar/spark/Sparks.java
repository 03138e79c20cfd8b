package dev.twinstar.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** Sessions on the loopback address, and rows to and from them. */
final class Sparks {
    private Sparks() {}

    static SparkSession.Builder builder(String master, Path folder) {
        return SparkSession.builder()
                .master(master)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .config("spark.sql.shuffle.partitions", 2)
                .config("spark.sql.warehouse.dir", folder.resolve("warehouse").toString())
                .config("spark.log.level", "OFF");
    }

    /** The columns are as in {@code a INT, b STRING}. */
    static Dataset<Row> dataset(SparkSession spark, String columns, List<?> rows) {
        return spark.createDataFrame(
                rows.stream()
                        .map(row -> RowFactory.create(values(row).stream()
                                .map(value -> value instanceof Enum<?> ? value.toString() : value)
                                .toArray()))
                        .toList(),
                StructType.fromDDL(columns));
    }

    /** The same rows in two partitions, which Spark cannot read while it plans. */
    static Dataset<Row> distributed(Dataset<Row> rows) {
        return rows.sparkSession().createDataFrame(rows.rdd(), rows.schema());
    }

    /** The components of a record, the elements of an array, or a plain value. */
    static List<Object> values(Object row) {
        if (!(row instanceof Record)) {
            return Arrays.asList(row instanceof Object[] array ? array : new Object[] {row});
        }
        List<Object> values = new ArrayList<>();
        for (RecordComponent component : row.getClass().getRecordComponents()) {
            try {
                component.getAccessor().setAccessible(true);
                Object value = component.getAccessor().invoke(row);
                values.add(value instanceof Optional<?> optional ? optional.orElse(null) : value);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }
        return values;
    }

    /** Asserts that there are rows, and that both back ends give the same ones. */
    static void same(List<?> byLoops, Dataset<Row> onSpark) {
        assertThat(texts(onSpark))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(texts(byLoops.stream().map(Sparks::values)));
    }

    /** Rows as text, with decimals by value. */
    static List<String> texts(Stream<List<Object>> rows) {
        return rows.map(row -> row.stream()
                        .map(value -> value instanceof BigDecimal decimal
                                ? decimal.stripTrailingZeros().toPlainString()
                                : value)
                        .toList()
                        .toString())
                .toList();
    }

    static List<String> texts(Dataset<Row> rows) {
        return texts(rows.collectAsList().stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(i -> row.get(i) instanceof scala.collection.Seq<?> ? row.getList(i) : row.get(i))
                        .toList()));
    }
}
