package dev.twinstar.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.runtime.RuleException;
import dev.twinstar.spark.Cases.Size;
import dev.twinstar.spark.Forms.Item;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkFormsTest {
    private static final List<Item> ITEMS = List.of(
            item(1, "\uFF21", Size.SMALL, new UUID(1, 1), 0.0, "1.50"),
            item(2, "\uD83D\uDE00", Size.SMALL, new UUID(1, -1), -0.0, "1.50"),
            item(3, null, Size.SMALL, new UUID(-1, 0), 0.0, "7.00"),
            item(4, "a", Size.LARGE, new UUID(0, 0), Double.NaN, "2.25"),
            item(5, "B", Size.LARGE, new UUID(0, 1), null, "9.25"),
            item(6, "a", null, new UUID(0, 2), Double.POSITIVE_INFINITY, "7.00"),
            item(7, "", Size.MEDIUM, new UUID(0, 3), Double.NaN, "1.50"));

    @TempDir
    static Path folder;

    private static SparkSession spark;
    private static Dataset<Row> items;

    private final Forms forms = new FormsImpl();

    private static Item item(int id, String code, Size size, UUID key, Double weight, String price) {
        return new Item(id, code == null ? null : new Cases.Code(code), size, key, weight, new BigDecimal(price));
    }

    @BeforeAll
    static void start() {
        spark = Sparks.builder("local[2]", folder).getOrCreate();
        List<Object[]> rows = ITEMS.stream()
                .map(item -> new Object[] {
                    item.id(),
                    item.code() == null ? null : item.code().text(),
                    item.size(),
                    item.key().toString(),
                    item.weight(),
                    item.price()
                })
                .toList();
        items = Sparks.distributed(Sparks.dataset(
                spark, "id INT, code STRING, size STRING, key STRING, weight DOUBLE, price DECIMAL(5, 2)", rows));
    }

    @AfterAll
    static void stop() {
        spark.stop();
    }

    private static void inOrder(List<Integer> byLoops, Dataset<Row> onSpark) {
        assertThat(onSpark.collectAsList())
                .map(row -> row.getInt(0))
                .isNotEmpty()
                .isEqualTo(byLoops);
    }

    @Test
    void theOrderIsJavas() {
        inOrder(forms.bySizeAndCode(ITEMS), forms.bySizeAndCodeOnSpark(items));
        inOrder(forms.byWeightAndKey(ITEMS, 4), forms.byWeightAndKeyOnSpark(items, 4));
        inOrder(forms.byWeightAndKey(ITEMS, Long.MAX_VALUE), forms.byWeightAndKeyOnSpark(items, Long.MAX_VALUE));
        inOrder(forms.dearest(ITEMS), forms.dearestOnSpark(items));
    }

    @Test
    void whatHasNoPlaceInTheOrderFails() {
        assertThatThrownBy(() -> forms.byWeightAndKeyOnSpark(items, -1))
                .isInstanceOf(RuleException.class)
                .hasRootCauseMessage("The count of rows is negative");
        assertThatThrownBy(() -> forms.byWeightAndKeyOnSpark(items, 1L << 32))
                .rootCause()
                .hasMessageContaining("Spark counts rows in an int");
        assertThatThrownBy(() -> forms.bySizeAndCodeOnSpark(
                                items.withColumn("size", functions.concat(items.col("size"), functions.lit("ER"))))
                        .collectAsList())
                .hasMessageContaining("size has a name that is none of [SMALL, MEDIUM, LARGE]");
    }

    @Test
    void sortingRunsNoPredicateAgain() {
        Filters.CALLS.set(0);

        inOrder(List.of(7, 6, 5, 4, 3, 2, 1), forms.descending(items));
        assertThat(Filters.CALLS).hasValue(ITEMS.size());
    }

    @Test
    void distinctValuesAreThoseOfLoops() {
        Sparks.same(forms.counts(ITEMS), forms.countsOnSpark(items));
    }

    @Test
    void aUnionKeepsDuplicatesAndRoundsNothing() {
        assertThat(Sparks.texts(forms.allPrices(items, spark.sql("SELECT explode(array(9.25, 0.001))"))))
                .containsExactlyInAnyOrder("[9.25]", "[9.25]", "[0.001]");
        assertThatThrownBy(() -> forms.allPrices(items, spark.sql("SELECT cast(1 AS DECIMAL(38, 0))")))
                .hasMessageContaining("Cast a source's column to fewer digits");
    }

    @Test
    void aMapOfTheOtherSideRunsOnceForEachOfItsRowsAndFailsOnlyForAMatch() {
        Dataset<Row> pairs = Sparks.dataset(spark, "a INT, b INT", List.of(new Cases.Pair(1, 4), new Cases.Pair(2, 0)));
        Filters.CALLS.set(0);

        assertThat(Sparks.texts(forms.quotients(spark.sql("SELECT explode(array(1, 1, 1))"), pairs)))
                .containsExactly("[3]", "[3]", "[3]");
        assertThat(Filters.CALLS).hasValue(2);
        assertThatThrownBy(() -> forms.quotients(spark.sql("SELECT 2"), pairs).collectAsList())
                .hasCauseInstanceOf(RuleException.class)
                .hasRootCauseInstanceOf(ArithmeticException.class)
                .hasMessageContaining("Predicate: 12 / Filters.counted(?b) :> ?result");
    }
}
