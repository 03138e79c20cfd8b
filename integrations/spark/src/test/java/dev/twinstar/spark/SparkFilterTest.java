package dev.twinstar.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.runtime.RuleException;
import dev.twinstar.runtime.spi.rule.RuleText;
import dev.twinstar.spark.Cases.Size;
import dev.twinstar.spark.Filters.Sale;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkFilterTest {
    private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");
    private static final LocalDate DAY = LocalDate.of(2026, 3, 1);

    private static final List<Sale> SALES = List.of(
            sale(1, "north", Size.SMALL, -0.0, "1.00", DAY, false),
            sale(2, "north", Size.SMALL, 0.0, "9.99", DAY.plusDays(1), true),
            sale(3, "North", Size.SMALL, Double.NaN, "2.00", DAY.plusDays(1), false),
            sale(4, "north", Size.LARGE, 1.5, "-3.00", DAY.plusDays(2), true),
            sale(5, "north", Size.SMALL, -1.0, "10.00", LocalDate.of(1582, 10, 10), false),
            sale(6, null, null, Double.POSITIVE_INFINITY, "999.99", DAY.plusDays(3), true),
            sale(8, "?", Size.MEDIUM, 2.0, "0.00", DAY.minusDays(1), true));

    /** What each operator says of the sign of a comparison. */
    private static final Map<String, IntPredicate> OPERATORS = Map.of(
            "<", sign -> sign < 0,
            "<=", sign -> sign <= 0,
            ">", sign -> sign > 0,
            ">=", sign -> sign >= 0,
            "==", sign -> sign == 0,
            "!=", sign -> sign != 0);

    @TempDir
    static Path folder;

    private static SparkSession spark;
    private static Dataset<Row> sales;

    private final Filters filters = new FiltersImpl();

    private static Sale sale(int id, String shop, Size size, double weight, String price, LocalDate day, boolean gift) {
        Instant paid = NOON.plusNanos(1000L * id);
        return new Sale(
                id,
                shop,
                size,
                weight,
                new BigDecimal(price),
                day,
                paid,
                LocalDateTime.ofInstant(paid, ZoneOffset.UTC),
                gift);
    }

    @BeforeAll
    static void start() {
        spark = Sparks.builder("local[2]", folder)
                .config("spark.sql.datetime.java8API.enabled", true)
                .config("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED")
                .config("spark.sql.maxMetadataStringLength", 2000)
                .getOrCreate();
        sales = parquet(
                "sales",
                Sparks.dataset(
                        spark,
                        "id INT, shop STRING, size STRING, weight DOUBLE, price DECIMAL(5, 2), day DATE, paid TIMESTAMP,"
                                + " packed TIMESTAMP_NTZ, gift BOOLEAN",
                        SALES));
    }

    @AfterAll
    static void stop() {
        spark.stop();
    }

    private static Dataset<Row> parquet(String name, Dataset<Row> rows) {
        rows.write().parquet(folder.resolve(name).toString());
        return spark.read().parquet(folder.resolve(name).toString());
    }

    private static String pushed(Dataset<Row> rows) {
        return rows.queryExecution()
                .executedPlan()
                .toString()
                .replaceAll("(?s).*PushedFilters: (.*?), ReadSchema.*", "$1");
    }

    @Test
    void constantsAndPlainComparisonsReachTheScan() {
        Dataset<Row> recent = filters.recentOnSpark(sales, DAY, 2);

        assertThat(pushed(recent))
                .contains(
                        "EqualTo(shop,north)",
                        "StringStartsWith(size,SMALL)",
                        "GreaterThan(day,2026-03-01)",
                        "LessThan(price,10.00)",
                        "GreaterThanOrEqual(id,2)");
        Sparks.same(filters.recent(SALES, DAY, 2), recent);
        assertThat(pushed(filters.mixedOnSpark(sales, null))).contains("GreaterThanOrEqual(weight,-0.0)");
        Sparks.same(filters.mixed(SALES, null), filters.mixedOnSpark(sales, null));
        Sparks.same(filters.mixed(SALES, "north"), filters.mixedOnSpark(sales, "north"));
        Sparks.same(filters.lookalikes(SALES), filters.lookalikesOnSpark(sales));
    }

    @Test
    void aNullValueFailsOnlyWhereJavaWouldReachIt() {
        assertThat(filters.guarded(sales, null).collectAsList()).isEmpty();
        assertThatThrownBy(() -> filters.recentOnSpark(sales, null, 0).collectAsList())
                .hasCauseInstanceOf(RuleException.class)
                .hasRootCauseInstanceOf(NullPointerException.class)
                .hasMessageContaining("?day.isAfter(from)");
    }

    @Test
    void everyOperatorGivesJavasAnswerAtTheEdges() {
        compare(
                "weight",
                Sale::weight,
                (a, b) -> a.isNaN() || b.isNaN() ? null : Double.compare(a + 0.0, b + 0.0),
                List.of(0.0, -0.0, Double.NaN, 1.5, Double.POSITIVE_INFINITY));
        compare("id", sale -> (long) sale.id(), Long::compareTo, List.of(3L, (1L << 32) + 3, Long.MIN_VALUE));
        compare(
                "price",
                Sale::price,
                BigDecimal::compareTo,
                Stream.of("1", "9.985", "-3.001", "999.991", "-1E+50", "1E-50")
                        .map(BigDecimal::new)
                        .toList());
        compare("day", Sale::day, LocalDate::compareTo, List.of(DAY, LocalDate.of(1582, 10, 10), LocalDate.MAX));
        compare(
                "paid",
                Sale::paid,
                Instant::compareTo,
                List.of(
                        NOON.plusNanos(2000),
                        NOON.plusNanos(2001),
                        Instant.MIN,
                        Instant.parse("1500-01-01T00:00:00Z")));
        compare(
                "packed",
                Sale::packed,
                LocalDateTime::compareTo,
                List.of(SALES.get(2).packed(), SALES.get(2).packed().minusNanos(1), LocalDateTime.MAX));
    }

    /** {@code order} gives null for values that have none. */
    private static <T> void compare(
            String name, Function<Sale, T> column, BiFunction<T, T, Integer> order, List<T> values) {
        List<Column> answers = new ArrayList<>();
        values.forEach(value ->
                OPERATORS.keySet().forEach(operator -> answers.add(SparkFilter.of(sales, name, operator, value))));
        List<Row> rows = sales.orderBy("id")
                .select(functions.array(answers.toArray(Column[]::new)))
                .collectAsList();
        for (int i = 0; i < SALES.size(); i++) {
            T own = column.apply(SALES.get(i));
            List<Boolean> expected = new ArrayList<>();
            for (T value : values) {
                Integer sign = order.apply(own, value);
                OPERATORS.forEach(
                        (operator, test) -> expected.add(sign == null ? operator.equals("!=") : test.test(sign)));
            }
            assertThat(rows.get(i).<Boolean>getList(0)).as("%s %s", name, own).isEqualTo(expected);
        }
    }

    @Test
    void parquetSkipsNoZeroForItsSign() {
        Dataset<Row> zeros = parquet(
                "zeros", spark.range(0, 200, 1, 2).selectExpr("if(id < 100, double('-0.0'), double('0.0')) AS weight"));

        for (String operator : List.of("<=", "==", ">=")) {
            for (double zero : new double[] {0.0, -0.0}) {
                assertThat(zeros.where(SparkFilter.of(zeros, "weight", operator, zero))
                                .count())
                        .as("%s %s", operator, zero)
                        .isEqualTo(200);
            }
        }
    }

    @Test
    void textIsComparedExactlyWhateverItsColumnSays() {
        Dataset<Row> caseless = sales.withColumn("shop", functions.expr("collate(shop, 'UTF8_LCASE')"));
        spark.sql("CREATE TABLE padded (shop CHAR(7)) USING parquet");
        spark.sql("INSERT INTO padded VALUES ('north')");
        Dataset<Row> padded = spark.table("padded");

        Sparks.same(filters.recent(SALES, DAY, 2), filters.recentOnSpark(caseless, DAY, 2));
        assertThat(padded.where(SparkFilter.of(padded, "shop", "same", "north")).count())
                .isZero();
        assertThat(sales.where(SparkFilter.of(sales, "shop", "same", "\uD83D")).count())
                .isZero();
    }

    @Test
    void javaSeesOnlyTheColumnsThatItUsesAndEachRowOnce() {
        Dataset<Row> shares = filters.shares(sales);
        Filters.CALLS.set(0);

        assertThat(shares.queryExecution().executedPlan().toString()).containsPattern("UDF\\(id#\\d+\\)");
        assertThat(Sparks.texts(shares.where("share > 2 AND twice > 2")))
                .containsExactlyInAnyOrder("[north, 12, 24]", "[north, 12, 24]", "[?, 12, 24]");
        assertThat(Filters.CALLS).hasValue(3);
    }

    @Test
    void theConditionOfAJoinRunsOnlyOnMatches() {
        Filters.CALLS.set(0);

        assertThat(Sparks.texts(filters.unmatched(spark.sql("SELECT explode(array(1, 5, 7))"), sales)))
                .containsExactlyInAnyOrder("[5]", "[7]");
        assertThat(Filters.CALLS).hasValue(2);
    }

    @Test
    void aStageOfTheFirstReleaseGivesAllItsColumnsAndAnyNumberOfRows() {
        List<SparkColumn> id = List.of(SparkType.INT.named("id").required());

        Dataset<Row> rows = new SparkRun(RuleText.of("old").start(), sales).stage(sales, id, id, (task, in, out) -> {
            for (int i = 0; i < in.getInt(0) - 5; i++) {
                out.add(new Object[] {i});
            }
        });

        assertThat(Sparks.texts(rows)).containsExactlyInAnyOrder("[0]", "[0]", "[1]", "[2]");
    }
}
