package dev.twinstar.spark;

import static dev.twinstar.spark.Sparks.same;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.runtime.RuleException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SparkTest {
    @TempDir
    static Path folder;

    private static SparkSession spark;

    private final Cases cases = new CasesImpl();
    private final Dataset<Row> readings = Data.readings(spark);
    private final Dataset<Row> sensors = Data.sensors(spark);

    @BeforeAll
    static void start() {
        spark = Sparks.builder("local[2]", folder)
                .config("spark.sql.datetime.java8API.enabled", true)
                .config("spark.sql.ansi.enabled", false)
                .getOrCreate();
    }

    @AfterAll
    static void stop() {
        spark.stop();
    }

    @Test
    void bothBackEndsGiveTheSameRows() {
        same(cases.summarise(Data.READINGS, Data.SENSORS, 2), cases.summariseOnSpark(readings, sensors, 2));
        same(cases.activity(Data.READINGS, Data.SENSORS), cases.activityOnSpark(readings, sensors));
        same(cases.neverHot(Data.READINGS, Data.SENSORS), cases.neverHotOnSpark(readings, sensors));
        same(cases.full(Data.READINGS, Data.SENSORS), cases.fullOnSpark(readings, sensors));
        same(cases.totals(Data.READINGS, Data.SENSORS, true), cases.totalsOnSpark(readings, sensors, true));
        same(cases.totals(Data.READINGS, Data.SENSORS, false), cases.totalsOnSpark(readings, sensors, false));
        same(cases.words(Data.READINGS, Data.SENSORS), cases.wordsOnSpark(readings, sensors));
        same(cases.computedKeys(Data.READINGS, Data.SENSORS), cases.computedKeysOnSpark(readings, sensors));
        same(List.of(2L), cases.counted(readings, sensors, 2));
    }

    @Test
    void aScanReadsOnlyTheBoundColumnsAndAggregatesCombineBeforeTheShuffle() {
        readings.write().parquet(folder.resolve("readings").toString());
        sensors.select("id", "site", "price")
                .write()
                .parquet(folder.resolve("sensors").toString());

        Dataset<Row> summary = cases.summariseOnSpark(
                spark.read().parquet(folder.resolve("readings").toString()),
                spark.read().parquet(folder.resolve("sensors").toString()),
                2);

        assertThat(summary.queryExecution().executedPlan().toString())
                .contains("ReadSchema: struct<sensor_id:bigint,value:string>", "ReadSchema: struct<id:int,site:string>")
                .containsPattern(
                        "Exchange hashpartitioning\\(place.*\\R.*HashAggregate.*partial_count.*partial_try_sum");
        assertThat(summary.columns()).containsExactly("place", "mean", "count");
        assertThat(Sparks.texts(summary)).containsExactly("[NORTH, 105.0, 2]");
    }

    @Test
    void whatCannotBeSentOrReadIsRefusedAtTheCall() {
        assertThatThrownBy(() -> cases.sum(spark.range(3).toDF(), n -> true))
                .hasMessageStartingWith("Cases.sum: the parameter keep cannot be sent to executors");
        assertThatThrownBy(() -> cases.summariseOnSpark(readings.drop("value"), sensors, 0))
                .hasMessage("Cases.summariseOnSpark: readings needs one column named value, but has [sensor_id, note]");
        assertThatThrownBy(() -> cases.summariseOnSpark(readings.selectExpr("1.5D AS sensorId", "value"), sensors, 0))
                .hasMessageContaining("has the column sensorId as double, where its record wants bigint");
    }

    @Test
    void nothingOverflowsOrIsRoundedInSilence() {
        Predicate<Long> all = (Predicate<Long> & Serializable) n -> true;
        Dataset<Row> price = spark.sql("SELECT 1.25");

        assertThat(Sparks.texts(cases.shifted(price, 16))).containsExactly("[0.000000000000000125]");
        same(List.of(7L), cases.sum(spark.sql("SELECT cast(7 AS DECIMAL(19, 0))"), all));
        assertThatThrownBy(() -> cases.sum(spark.sql("SELECT 9999999999999999999 AS n"), all)
                        .collectAsList())
                .hasMessageContaining("Cases.sum: numbers.n has a value that does not fit bigint");
        assertThatThrownBy(() -> cases.shifted(price, 17).collectAsList())
                .rootCause()
                .hasMessageContaining("does not fit Spark's decimal(38,18)");
        assertThatThrownBy(() -> cases.sum(
                                spark.range(Long.MAX_VALUE - 2, Long.MAX_VALUE).toDF(), all)
                        .collectAsList())
                .hasCauseInstanceOf(RuleException.class)
                .hasMessageContaining("Predicate: [sum ?n :> ?result]");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aComputedWholeNumberThatADoubleWouldRoundFailsAsInLoops(boolean summed) {
        Function<List<Long>, List<?>> byLoops = summed ? cases::sumOfNext : cases::next;
        UnaryOperator<Dataset<Row>> onSpark = summed ? cases::sumOfNextOnSpark : cases::nextOnSpark;
        String predicate = summed ? "Predicate: [sum ?n + 1 :> ?result]" : "Predicate: ?n + 1 :> ?next";
        List<Long> exact = List.of((1L << 53) - 1);
        List<Long> rounded = List.of(1L << 53);

        same(byLoops.apply(exact), onSpark.apply(Sparks.dataset(spark, "n BIGINT", exact)));
        assertThatThrownBy(() -> byLoops.apply(rounded)).hasMessageContainingAll("would round", predicate);
        assertThatThrownBy(() -> onSpark.apply(Sparks.dataset(spark, "n BIGINT", rounded))
                        .collectAsList())
                .hasMessageContainingAll("would round", predicate);
    }

    @Test
    void keysAreComparedByValueOrNotAtAll() {
        Dataset<Row> fine =
                spark.sql("SELECT cast(explode AS DECIMAL(38, 18)) FROM (SELECT explode(array(1.004, 1)) AS explode)");
        Dataset<Row> id = spark.sql("SELECT '0000000A-0000-0000-0000-000000000000' AS id");

        assertThat(Sparks.texts(cases.commonPrices(fine, spark.sql("SELECT 1.00"))))
                .containsExactly("[1]");
        assertThatThrownBy(() -> cases.commonPrices(fine, spark.sql("SELECT cast(1 AS DECIMAL(38, 2))")))
                .hasMessageContaining("cannot compare exactly");
        assertThat(Sparks.texts(cases.commonIds(id, id.selectExpr("lower(id)"), spark.sql("SELECT 2"))))
                .containsExactly("[0000000a-0000-0000-0000-000000000000=2.0]");
        assertThatThrownBy(() -> cases.commonIds(id, id, spark.sql("SELECT 2L")))
                .hasMessageContaining("as bigint, where its record wants double");
    }

    @Test
    void onlyANumberIsCastAndOnlyToAWiderOne() {
        List<String> columns = List.of(("boolean;tinyint;smallint;int;bigint;float;double;decimal(4,0);decimal(18,0);"
                        + "decimal(19,0);decimal(4,2);string;binary;date;timestamp;timestamp_ntz;interval day;interval year;"
                        + "array<int>;array<timestamp>")
                .split(";"));
        Map<SparkType, String> accepted = Map.ofEntries(
                entry(SparkType.BOOLEAN, "boolean"),
                entry(SparkType.SHORT, "tinyint smallint decimal(4,0)"),
                entry(SparkType.INT, "tinyint smallint int decimal(4,0)"),
                entry(SparkType.LONG, "tinyint smallint int bigint decimal(4,0) decimal(18,0) decimal(19,0)"),
                entry(SparkType.FLOAT, "tinyint smallint float"),
                entry(SparkType.DOUBLE, "tinyint smallint int float double"),
                entry(
                        SparkType.DECIMAL,
                        "tinyint smallint int bigint decimal(4,0) decimal(18,0) decimal(19,0) decimal(4,2)"),
                entry(SparkType.STRING, "string"),
                entry(SparkType.UUID, "string"),
                entry(SparkType.BYTES, "binary"),
                entry(SparkType.DATE, "date"),
                entry(SparkType.DATE_TIME, "timestamp_ntz"),
                entry(SparkType.INSTANT, "timestamp"),
                entry(SparkType.LONG.list(), "array<int>"));

        assertThat(accepted)
                .allSatisfy((type, expected) -> assertThat(columns.stream()
                                .filter(name -> type.is(DataType.fromDDL(name)) || type.widens(DataType.fromDDL(name)))
                                .collect(Collectors.joining(" ")))
                        .isEqualTo(expected));
        assertThatThrownBy(() -> cases.summariseOnSpark(readings.selectExpr("now() AS sensorId", "value"), sensors, 0))
                .hasMessageContaining("has the column sensorId as timestamp, where its record wants bigint");
    }

    @Test
    void aComputedDecimalKeepsItsScaleThroughJoinsAndAggregates() {
        List<Cases.Texts> texts = Stream.of("a=1.00", "a=1.0", "a=2.5", "a=2.500", "b=1E+2", "b=7")
                .map(pair -> new Cases.Texts(pair.substring(0, 1), pair.substring(2)))
                .toList();
        List<Cases.Texts> others = List.of(new Cases.Texts("a", "2.50"), new Cases.Texts("b", "7"));
        Dataset<Row> rows = Sparks.dataset(spark, "a STRING, b STRING", texts);
        Dataset<Row> otherRows = Sparks.dataset(spark, "a STRING, b STRING", others);

        assertThat(cases.thirds(texts, others)).contains("0.33 of [1.00]");
        same(cases.thirds(texts, others), cases.thirdsOnSpark(rows, otherRows));
        same(cases.decimalKeys(texts, others), cases.decimalKeysOnSpark(rows, otherRows));
        same(cases.decimalTotals(texts), cases.decimalTotalsOnSpark(rows));
        same(cases.decimalGroups(texts), cases.decimalGroupsOnSpark(rows));
    }

    @Test
    void aPaddedEnumNameIsTheSameKey() {
        same(List.of(Cases.Size.SMALL), cases.commonSizes(spark.sql("SELECT 'SMALL  '"), spark.sql("SELECT 'SMALL'")));
    }

    @Test
    void textIsOrderedAsInJava() {
        List<String> lines = List.of("\uFF21", "\uD83D\uDE00");

        same(cases.textRange(lines), cases.textRangeOnSpark(Sparks.dataset(spark, "line STRING", lines)));
    }

    @Test
    void theSmallExamplesAgreeToo() {
        List<Cases.Texts> texts = List.of(new Cases.Texts("1", "10"), new Cases.Texts("2", "20"));
        List<Cases.Pair> pairs = List.of(
                new Cases.Pair(1, 10),
                new Cases.Pair(2, 20),
                new Cases.Pair(3, 30),
                new Cases.Pair(1, 11),
                new Cases.Pair(2, 15));
        List<String> lines = List.of("the McCoy and the hat", "the end");

        same(cases.ratio(texts), cases.ratioOnSpark(Sparks.dataset(spark, "a STRING, b STRING", texts)));
        same(cases.sums(pairs), cases.sumsOnSpark(Sparks.dataset(spark, "a INT, b INT", pairs)));
        same(cases.wordCount(lines), cases.wordCountOnSpark(Sparks.dataset(spark, "line STRING", lines)));
    }
}
