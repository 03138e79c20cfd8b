package dev.twinstar.spark;

import dev.twinstar.Queries;
import dev.twinstar.RowsOf;
import dev.twinstar.Rule;
import dev.twinstar.Scalar;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Each rule twice, from one text: over lists, and on Spark. */
@Queries
interface Cases {
    enum Size {
        SMALL,
        MEDIUM,
        LARGE
    }

    @Scalar
    record Code(String text) {}

    record Reading(long sensorId, String value, String note) {}

    record Sensor(int id, String site, Optional<LocalDate> retired, Size size, BigDecimal price, Instant seen) {}

    record Name(String first, String last) {}

    record Summary(String place, double mean, long count) {}

    String SUMMARISE = """
            [readings :> ?s ?value _];
            [sensors :> id=?s site=?site];
            ?#value >= minimum && !?site.isBlank();
            ?site.strip().toUpperCase(Locale.ROOT) :> ?place;
            [avg ?#value :> ?mean];
            [count :> ?count];
            """;

    @Rule(SUMMARISE)
    List<Summary> summarise(List<Reading> readings, List<Sensor> sensors, double minimum);

    @Rule(SUMMARISE)
    @RowsOf(Summary.class)
    Dataset<Row> summariseOnSpark(
            @RowsOf(Reading.class) Dataset<Row> readings, @RowsOf(Sensor.class) Dataset<Row> sensors, double minimum);

    record Activity(int id, Optional<LocalDate> retired, long count, Optional<Double> highest, List<String> all) {}

    String ACTIVITY = """
            [sensors :> id=?id retired=!retired]; [readings :> sensorId=?id value=!!value];
            [count !!value :> ?count]; [max !!#value :> !highest];
            [collect(Collectors.collectingAndThen(Collectors.toList(), list -> list.stream().sorted().toList())) !!value :> ?all]""";

    @Rule(ACTIVITY)
    List<Activity> activity(List<Reading> readings, List<Sensor> sensors);

    @Rule(ACTIVITY)
    @RowsOf(Activity.class)
    Dataset<Row> activityOnSpark(
            @RowsOf(Reading.class) Dataset<Row> readings, @RowsOf(Sensor.class) Dataset<Row> sensors);

    String NEVER_HOT =
            "[sensors :> id=?id site=?result price=?price]; [not readings :> ?id ?value _]; ?#value > 5; ?#value > ?price.doubleValue()";

    @Rule(NEVER_HOT)
    List<String> neverHot(List<Reading> readings, List<Sensor> sensors);

    @Rule(NEVER_HOT)
    @RowsOf(String.class)
    Dataset<Row> neverHotOnSpark(
            @RowsOf(Reading.class) Dataset<Row> readings, @RowsOf(Sensor.class) Dataset<Row> sensors);

    record Pairing(long id, String site, String value) {}

    String FULL = "[sensors :> id=?id site=!!site size=SMALL]; [readings :> ?id !!value null]";

    @Rule(FULL)
    List<Pairing> full(List<Reading> readings, List<Sensor> sensors);

    @Rule(FULL)
    @RowsOf(Pairing.class)
    Dataset<Row> fullOnSpark(@RowsOf(Reading.class) Dataset<Row> readings, @RowsOf(Sensor.class) Dataset<Row> sensors);

    record Totals(
            BigDecimal sum, BigDecimal mean, Size smallest, Instant latest, LocalDate first, long twice, long n) {}

    String TOTALS = """
            [sensors :> ?id _ !retired ?size ?price ?seen]; [readings :> ?id _ _]; wanted;
            [sum ?price :> ?sum]; [avg ?price :> !mean]; [min ?size :> !smallest]; [max ?seen.plusSeconds(1) :> !latest];
            [min !retired :> !first]; [sum ?id * 2 :> ?twice]; [count :> ?n]""";

    @Rule(TOTALS)
    List<Totals> totals(List<Reading> readings, List<Sensor> sensors, boolean wanted);

    @Rule(TOTALS)
    @RowsOf(Totals.class)
    Dataset<Row> totalsOnSpark(
            @RowsOf(Reading.class) Dataset<Row> readings, @RowsOf(Sensor.class) Dataset<Row> sensors, boolean wanted);

    static Name split(String text) {
        int space = text.indexOf(' ');
        return space < 0 ? null : new Name(text.substring(0, space), text.substring(space + 1));
    }

    default String initial(String name, String after) {
        return name.charAt(0) + after;
    }

    record Cited(String text, long n, long count, int base) {}

    String WORDS = """
            [readings :> note=?note]; split(?note) :> Name ?first ?last; ?last.split("-") :>* ?part;
            ?first |> initial(".") |>> String.join(" ", ?part) |> (s -> s + s.length()) :> ?text;
            List.of(1, 2) :>* ?n; 40 + 2 :> ?base; [count :> ?count]; ?count < ?base; [sensors :> id=?count]""";

    @Rule(value = WORDS, crossJoin = true)
    List<Cited> words(List<Reading> readings, List<Sensor> sensors);

    @Rule(value = WORDS, crossJoin = true)
    @RowsOf(Cited.class)
    Dataset<Row> wordsOnSpark(@RowsOf(Reading.class) Dataset<Row> readings, @RowsOf(Sensor.class) Dataset<Row> sensors);

    record Match(String site, String note) {}

    String COMPUTED_KEYS = """
            [sensors :> id=?id site=?site]; [readings :> note=?note]; ?id + 5 :> ?later; [not readings :> sensorId=?later];
            new Code(?site.strip().toLowerCase(Locale.ROOT)) :> Code ?key; new Code(?note.split(" ")[0].toLowerCase(Locale.ROOT)) :> ?key""";

    @Rule(COMPUTED_KEYS)
    List<Match> computedKeys(List<Reading> readings, List<Sensor> sensors);

    @Rule(COMPUTED_KEYS)
    @RowsOf(Match.class)
    Dataset<Row> computedKeysOnSpark(
            @RowsOf(Reading.class) Dataset<Row> readings, @RowsOf(Sensor.class) Dataset<Row> sensors);

    @Rule("[summariseOnSpark :> count=?n]; [sum ?n :> ?result]")
    @RowsOf(Long.class)
    Dataset<Row> counted(Dataset<Row> readings, Dataset<Row> sensors, double minimum);

    @Rule("[numbers :> ?n]; keep.test(?n); [sum ?n :> ?result]")
    @RowsOf(Long.class)
    Dataset<Row> sum(@RowsOf(Long.class) Dataset<Row> numbers, Predicate<Long> keep);

    @Rule("[prices :> ?price]; ?price.movePointLeft(places) :> ?result")
    @RowsOf(BigDecimal.class)
    Dataset<Row> shifted(@RowsOf(BigDecimal.class) Dataset<Row> prices, int places);

    @Rule("[left :> ?result]; [right :> ?result]")
    @RowsOf(BigDecimal.class)
    Dataset<Row> commonPrices(
            @RowsOf(BigDecimal.class) Dataset<Row> left, @RowsOf(BigDecimal.class) Dataset<Row> right);

    @Rule(value = "[left :> ?id]; [right :> ?id]; [sizes :> ?size]; ?id + \"=\" + ?size :> ?result", crossJoin = true)
    @RowsOf(String.class)
    Dataset<Row> commonIds(
            @RowsOf(UUID.class) Dataset<Row> left,
            @RowsOf(UUID.class) Dataset<Row> right,
            @RowsOf(Double.class) Dataset<Row> sizes);

    record Texts(String a, String b) {}

    String THIRDS = """
            [texts :> ?key ?text]; new BigDecimal(?text) :> BigDecimal ?amount; List.of(?amount) :> List<BigDecimal> ?amounts;
            [others :> ?key _]; [not others :> ?key ?other]; ?other.equals(?amount.toString());
            ?amount.divide(BigDecimal.valueOf(3), RoundingMode.HALF_UP) + " of " + ?amounts :> ?result""";

    @Rule(THIRDS)
    List<String> thirds(List<Texts> texts, List<Texts> others);

    @Rule(THIRDS)
    @RowsOf(String.class)
    Dataset<Row> thirdsOnSpark(@RowsOf(Texts.class) Dataset<Row> texts, @RowsOf(Texts.class) Dataset<Row> others);

    String DECIMAL_KEYS = """
            [texts :> _ ?text]; new BigDecimal(?text) :> BigDecimal ?amount;
            [others :> _ ?other]; new BigDecimal(?other) :> ?amount; ?amount.toString() :> ?result""";

    @Rule(DECIMAL_KEYS)
    List<String> decimalKeys(List<Texts> texts, List<Texts> others);

    @Rule(DECIMAL_KEYS)
    @RowsOf(String.class)
    Dataset<Row> decimalKeysOnSpark(@RowsOf(Texts.class) Dataset<Row> texts, @RowsOf(Texts.class) Dataset<Row> others);

    record Printed(String key, String text) {}

    String DECIMAL_TOTALS = """
            [texts :> ?key ?b]; new BigDecimal(?b) :> BigDecimal ?amount;
            [sum ?amount :> ?sum]; [min ?amount :> ?least]; [max ?amount :> ?most];
            [collect(Collectors.mapping(BigDecimal::toString, Collectors.toCollection(TreeSet::new))) ?amount :> Set<String> ?all];
            ?sum + " " + ?least + " " + ?most + " " + ?all :> ?text""";

    @Rule(DECIMAL_TOTALS)
    List<Printed> decimalTotals(List<Texts> texts);

    @Rule(DECIMAL_TOTALS)
    @RowsOf(Printed.class)
    Dataset<Row> decimalTotalsOnSpark(@RowsOf(Texts.class) Dataset<Row> texts);

    String DECIMAL_GROUPS =
            "[texts :> _ ?b]; new BigDecimal(?b) :> BigDecimal ?amount; [count :> ?n]; ?amount + \"x\" + ?n :> ?result";

    @Rule(DECIMAL_GROUPS)
    List<String> decimalGroups(List<Texts> texts);

    @Rule(DECIMAL_GROUPS)
    @RowsOf(String.class)
    Dataset<Row> decimalGroupsOnSpark(@RowsOf(Texts.class) Dataset<Row> texts);

    @Rule("[left :> ?result]; [right :> ?result]")
    @RowsOf(Size.class)
    Dataset<Row> commonSizes(@RowsOf(Size.class) Dataset<Row> left, @RowsOf(Size.class) Dataset<Row> right);

    String TEXT_RANGE = "[lines :> ?line]; [min ?line :> ?a]; [max ?line :> ?b]";

    @Rule(TEXT_RANGE)
    List<Texts> textRange(List<String> lines);

    @Rule(TEXT_RANGE)
    @RowsOf(Texts.class)
    Dataset<Row> textRangeOnSpark(@RowsOf(String.class) Dataset<Row> lines);

    record Next(Optional<Double> next) {}

    String NEXT = "[numbers :> ?n]; ?n + 1 :> ?next";

    @Rule(NEXT)
    List<Next> next(List<Long> numbers);

    @Rule(NEXT)
    @RowsOf(Next.class)
    Dataset<Row> nextOnSpark(@RowsOf(Long.class) Dataset<Row> numbers);

    String SUM_OF_NEXT = "[numbers :> ?n]; [sum ?n + 1 :> ?result]";

    @Rule(SUM_OF_NEXT)
    List<Double> sumOfNext(List<Long> numbers);

    @Rule(SUM_OF_NEXT)
    @RowsOf(Double.class)
    Dataset<Row> sumOfNextOnSpark(@RowsOf(Long.class) Dataset<Row> numbers);

    record Pair(int a, int b) {}

    record Ratio(double c, boolean fun) {}

    record Sums(int a, long sum, long count) {}

    record Word(String word, int x, long count) {}

    String RATIO =
            "[rows :> ?a ?b]; ?#a > 1 && ?#a < 5; ?#a * 10 / ?#b :> ?c; Math.sqrt(?#b) * 2.0 < 4.0 || ?#a > 1 :> ?fun";

    @Rule(RATIO)
    List<Ratio> ratio(List<Texts> rows);

    @Rule(RATIO)
    @RowsOf(Ratio.class)
    Dataset<Row> ratioOnSpark(@RowsOf(Texts.class) Dataset<Row> rows);

    String SUMS = "[pairs :> ?a ?b]; [sum ?b :> ?sum]; [count :> ?count]";

    @Rule(SUMS)
    List<Sums> sums(List<Pair> pairs);

    @Rule(SUMS)
    @RowsOf(Sums.class)
    Dataset<Row> sumsOnSpark(@RowsOf(Pair.class) Dataset<Row> pairs);

    String WORD_COUNT = "[lines :> ?line]; ?line.split(\" \") :>* ?word; ?word.indexOf(\"M\") :> ?x; [count :> ?count]";

    @Rule(WORD_COUNT)
    List<Word> wordCount(List<String> lines);

    @Rule(WORD_COUNT)
    @RowsOf(Word.class)
    Dataset<Row> wordCountOnSpark(@RowsOf(String.class) Dataset<Row> lines);
}
