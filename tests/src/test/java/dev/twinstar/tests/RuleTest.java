package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.Queries;
import dev.twinstar.Rule;
import dev.twinstar.Scalar;
import dev.twinstar.runtime.NoRowException;
import dev.twinstar.runtime.RuleException;
import dev.twinstar.runtime.TooManyRowsException;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The language, over values in memory. */
class RuleTest {
    record Texts(String a, String b) {}

    record Pair(int a, int b) {}

    record Totals(int a, long sum, long count) {}

    record WordCount(String word, long count) {}

    record Reading(long sensorId, String value, String note) {}

    record Sensor(int id, String site, Optional<LocalDate> retired) {}

    record Summary(String place, double mean, long count) {}

    record Name(String first, String last) {}

    enum Kind {
        SALE,
        REFUND
    }

    record Entry(Kind kind, BigDecimal amount, float rate, Integer code) {}

    @Queries
    interface Rules {
        @Rule("[rows :> ?a ?b]; ?#a > 1 && ?#a < 5; ?#a * 10 / ?#b :> ?c")
        List<C> ratio(List<Texts> rows);

        record C(double c) {}

        @Rule("[pairs :> ?a ?b]; [sum ?b :> ?sum]; [count :> ?count]")
        List<Totals> totals(Pair[] pairs);

        @Rule("[rows :> ?a ?text]; ?#text :> ?b; Math.sqrt(?b) * 2.0 < 4.0 || ?#a > 1 :> ?fun")
        List<Fun> fun(Iterable<Texts> rows);

        record Fun(String a, boolean fun) {}

        @Rule("[names :> ?name]; ?name.indexOf(\"M\") :> ?x; ?name.substring(?x + 1) :> ?rest")
        List<Found> found(List<String> names);

        record Found(long x, String rest) {}

        @Rule("""
                [lines :> ?line];
                ?line.toLowerCase(Locale.ROOT).split(" ") :>* ?word;
                !?word.isEmpty();
                [count :> ?count];
                """)
        List<WordCount> countWords(Stream<String> lines);

        @Rule("""
                [readings :> ?s ?value _];
                [sensors :> id=?s site=?site];
                ?#value >= minimum && !?site.isBlank();
                ?site.strip().toUpperCase(Locale.ROOT) :> ?place;
                [avg ?#value :> ?mean];
                [count :> ?count];
                """)
        List<Summary> summarise(List<Reading> readings, List<Sensor> sensors, double minimum);

        @Rule("""
                [sensors :> id=?id site=?result];
                [not readings :> sensorId=?id value=?value];
                ?#value > 100;
                """)
        Set<String> neverHot(List<Sensor> sensors, List<Reading> readings);

        @Rule("""
                [sensors :> id=?id retired=!retired];
                [readings :> sensorId=?id value=!!value];
                [count !!value :> ?count];
                [max !!#value :> !highest];
                [collect(Collectors.joining("/")) !!value :> ?all];
                """)
        List<Activity> activity(List<Sensor> sensors, List<Reading> readings);

        record Activity(int id, Optional<LocalDate> retired, long count, Optional<Double> highest, String all) {}

        @Rule("[ours :> ?a !!left]; [theirs :> ?a !!right]; !Objects.equals(!!left, !!right)")
        Stream<Difference> differences(Stream<Pair> ours, List<Pair> theirs);

        record Difference(int a, Integer left, Integer right) {}

        static Name split(String text) {
            int space = text.indexOf(' ');
            return space < 0 ? null : new Name(text.substring(0, space), text.substring(space + 1));
        }

        default String initial(String name, String after) {
            return name.charAt(0) + after;
        }

        @Rule("""
                [names :> ?name];
                split(?name) :> Name ?first ?last;
                ?first |> initial(".") |>> String.join(" ", ?last) |> (s -> s + s.length()) :> ?result;
                """)
        List<String> cited(List<String> names);

        @Rule("[names :> ?name]; split(?name) :> Name !first _; [count !first :> ?sum]; [count :> ?count]; 0 :> ?a")
        Stream<Totals> countNamed(Stream<String> names);

        @Rule(
                "[entries :> kind=SALE amount=?amount rate=0.1 code=code]; [sum ?amount :> ?sum]; [avg ?amount :> !mean]; [min ?amount :> !least]; [count :> ?n]")
        Money money(List<Entry> entries, int code);

        record Money(BigDecimal sum, BigDecimal mean, BigDecimal least, long n) {}

        @Rule("[left :> ?result]; [right :> ?result]")
        List<BigDecimal> common(List<BigDecimal> left, List<BigDecimal> right);

        @Rule("[entries :> amount=?amount code=null]; [count :> ?n]; ?amount + \":\" + ?n :> ?result")
        List<String> byAmount(List<Entry> entries);

        @Scalar
        record Price(BigDecimal value) {}

        @Rule("[texts :> ?text]; new Price(new BigDecimal(?text)) :> ?price; [prices :> ?price]; [count :> ?result]")
        double priced(List<String> texts, List<Price> prices);

        @Rule("[pairs :> wanted ?result]")
        List<Integer> lookUp(List<Pair> pairs, int wanted);

        @Rule("[numbers :> ?n]; [sum ?n :> ?result]")
        long sum(LongStream numbers);

        @Rule("[numbers :> ?n]; ?n > 2; ?n :> ?result")
        Optional<Long> above(long[] numbers);

        @Rule("[texts :> ?text]; ?#text :> ?result")
        double number(List<String> texts);

        @Rule("[texts :> ?text]; ?#text * 2 :> ?result; !?text.isBlank(); ?text.equals(\"n/a\") ? false : ?#text > 0")
        List<Double> guarded(List<String> texts);

        @Rule(value = "List.of(1000, 2000) :>* ?a; IntStream.of(1000, 3) :>* ?b; ?a == ?b || ?b < 5", crossJoin = true)
        List<Pair> crossed();

        @Rule("[pairs :> ?a _]; wide(?b) :> ?a; [keys :> ?b]")
        List<Pair> computedKey(List<Pair> pairs, List<Integer> keys);

        default long wide(int n) {
            return n == 2 ? (1L << 32) + 1 : n;
        }

        @SuppressWarnings("twinstar:RunsOnce")
        @Rule("wanted; calls.incrementAndGet() :> ?once; [numbers :> ?n]; ?n + ?once :> ?result")
        Stream<Integer> constant(boolean wanted, AtomicInteger calls, Stream<Integer> numbers);

        @Rule("[pairs :> ?a ?b]; [pairs :> ?b ?a]; ?a < ?b")
        List<Pair> mutual(Stream<Pair> pairs);

        @Rule("[pairs :> ?a _]; [count :> ?n]; [sizes :> ?n ?b]; [not pairs :> ?b _]")
        List<Pair> sized(List<Pair> pairs, List<Pair> sizes);

        @Rule(
                "[things :> ?thing]; ?thing instanceof String s && !s.isEmpty(); ?thing instanceof CharSequence s && s.length() < 3; ?thing :> ?result")
        <T> List<T> shortTexts(List<? extends T> things);

        @Rule("[paths :> ?path]; read(?path) :>* ?result")
        Stream<String> readAll(Stream<String> paths);

        default Stream<String> read(String path) throws IOException {
            throw new IOException(path);
        }

        @Rule("[paths :> ?path]; open.apply(?path) :>* ?result; !?result.isEmpty() && ?result.charAt(1) > 0")
        List<String> lines(Stream<String> paths, Function<String, Stream<String>> open);
    }

    private final Rules rules = new RuleTest_RulesImpl();
    private final List<Sensor> sensors = List.of(
            new Sensor(1, " north", Optional.empty()),
            new Sensor(2, "North ", Optional.of(LocalDate.EPOCH)),
            new Sensor(3, " ", Optional.empty()),
            new Sensor(4, "south", Optional.empty()));
    private final List<Reading> readings = List.of(
            new Reading(1, "010", null),
            new Reading(1, " 1.5", null),
            new Reading(2, "200", null),
            new Reading(3, "7", null),
            new Reading(9, "?", null),
            new Reading(1, null, null));

    @Test
    void textIsReadAsNumbers() {
        List<Texts> rows = List.of(new Texts("1", "10"), new Texts("2", "20"));

        assertThat(rules.ratio(rows)).containsExactly(new Rules.C(1));
        assertThat(rules.fun(rows)).containsExactly(new Rules.Fun("1", false), new Rules.Fun("2", true));
    }

    @Test
    void theOtherVariablesAreTheKeyOfTheGroups() {
        Pair[] pairs = {new Pair(1, 10), new Pair(2, 20), new Pair(3, 30), new Pair(1, 11), new Pair(2, 15)};

        assertThat(rules.totals(pairs))
                .containsExactlyInAnyOrder(new Totals(1, 21, 2), new Totals(2, 35, 2), new Totals(3, 30, 1));
        assertThat(rules.totals(new Pair[0])).isEmpty();
        assertThat(rules.countWords(Stream.of("The cat  and the hat", "", "the end")))
                .containsExactlyInAnyOrder(
                        new WordCount("the", 3),
                        new WordCount("cat", 1),
                        new WordCount("and", 1),
                        new WordCount("hat", 1),
                        new WordCount("end", 1));
    }

    @Test
    void expressionsAreJava() {
        assertThat(rules.found(List.of("Ada McCoy", "Lu")))
                .containsExactly(new Rules.Found(4, "cCoy"), new Rules.Found(-1, "Lu"));
        assertThat(rules.cited(List.of("Ada Lovelace", "Plato"))).containsExactly("Lovelace A.11");
        assertThat(rules.<Object>shortTexts(List.of(1, "", "ab", "abc"))).containsExactly("ab");
        assertThat(rules.crossed())
                .containsExactlyInAnyOrder(new Pair(1000, 1000), new Pair(1000, 3), new Pair(2000, 3));
    }

    @Test
    void joinsNegationsAndOuterJoins() {
        List<Reading> sound =
                readings.stream().filter(reading -> reading.sensorId() != 9).toList();

        assertThat(rules.summarise(readings, sensors, 2)).containsExactly(new Summary("NORTH", 105, 2));
        assertThat(rules.neverHot(sensors, sound)).containsExactlyInAnyOrder(" north", " ", "south");
        assertThat(rules.activity(sensors, readings))
                .contains(
                        new Rules.Activity(1, Optional.empty(), 2, Optional.of(10.0), "010/ 1.5"),
                        new Rules.Activity(2, Optional.of(LocalDate.EPOCH), 1, Optional.of(200.0), "200"),
                        new Rules.Activity(4, Optional.empty(), 0, Optional.empty(), ""));
        assertThat(rules.differences(
                        Stream.of(new Pair(1, 1000), new Pair(2, 5), new Pair(3, 5)),
                        List.of(new Pair(1, 1000), new Pair(2, 6), new Pair(4, 7))))
                .containsExactlyInAnyOrder(
                        new Rules.Difference(2, 5, 6),
                        new Rules.Difference(3, 5, null),
                        new Rules.Difference(4, null, 7));
    }

    @Test
    void aStreamCanBeJoinedToItselfAndGroupsToAGenerator() {
        List<Pair> pairs = List.of(new Pair(1, 2), new Pair(2, 1), new Pair(1, 3));

        assertThat(rules.mutual(pairs.stream())).containsExactly(new Pair(1, 2));
        assertThat(rules.sized(pairs, List.of(new Pair(2, 70), new Pair(1, 80), new Pair(1, 2))))
                .containsExactlyInAnyOrder(new Pair(1, 70), new Pair(2, 80));
    }

    @Test
    void aComputedKeyThatOverflowsMatchesNothing() {
        assertThat(rules.computedKey(List.of(new Pair(1, 0)), List.of(1, 2))).containsExactly(new Pair(1, 1));
    }

    private static Entry sale(String amount, Integer code) {
        return new Entry(Kind.SALE, amount == null ? null : new BigDecimal(amount), 0.1f, code);
    }

    @Test
    void decimalsStayExactAndMeetAcrossScales() {
        List<Entry> entries = List.of(
                sale("0.1", 1000),
                sale("0.10", 1000),
                sale("0.4", 1000),
                sale(null, 1000),
                sale("9", 1),
                new Entry(Kind.REFUND, BigDecimal.ONE, 0.1f, 1000));
        List<BigDecimal> coarse = List.of(new BigDecimal("1.5"), new BigDecimal("0"));
        List<BigDecimal> fine = List.of(new BigDecimal("1.50"), new BigDecimal("0.00"), BigDecimal.TEN);

        assertThat(rules.money(entries, 1000)).hasToString("Money[sum=0.60, mean=0.20, least=0.10, n=3]");
        assertThat(rules.money(entries, 7)).hasToString("Money[sum=0, mean=null, least=null, n=0]");
        assertThat(rules.common(coarse, fine))
                .isEqualTo(rules.common(fine, coarse))
                .hasToString("[1.50, 0.00]");
        assertThat(rules.byAmount(List.of(sale("2", null), sale("2.0", null), sale("2", 1))))
                .containsExactly("2.0:2");
    }

    @Test
    void aScalarMeetsAnotherByItsContentAndAParameterCanStandFirst() {
        assertThat(rules.priced(List.of("1.5", "1.500", "2"), List.of(new Rules.Price(new BigDecimal("1.50")))))
                .isEqualTo(2);
        assertThat(rules.lookUp(List.of(new Pair(1, 10), new Pair(2, 20)), 2)).containsExactly(20);
    }

    @Test
    void aSumIsExactOrFails() {
        assertThat(rules.sum(LongStream.of(Long.MAX_VALUE - 1, 1))).isEqualTo(Long.MAX_VALUE);
        assertThat(rules.sum(LongStream.empty())).isZero();
        assertThatThrownBy(() -> rules.sum(LongStream.of(Long.MAX_VALUE, 1)))
                .isInstanceOf(RuleException.class)
                .hasMessage(
                        "Rules.sum: java.lang.ArithmeticException: long overflow\n  Predicate: [sum ?n :> ?result]");
    }

    @Test
    void oneRowMeansOne() {
        assertThat(rules.above(new long[] {1, 3})).contains(3L);
        assertThat(rules.above(new long[] {1})).isEmpty();
        assertThatThrownBy(() -> rules.above(new long[] {3, 4})).isInstanceOf(TooManyRowsException.class);
        assertThatThrownBy(() -> rules.number(List.of())).isInstanceOf(NoRowException.class);
        assertThatThrownBy(() -> rules.number(null))
                .isInstanceOf(NullPointerException.class)
                .hasMessage("texts");
    }

    @Test
    void onlyPlainDecimalsAreNumbers() {
        Random random = new Random(1);
        Stream<String> generated = Stream.generate(
                        () -> BigDecimal.valueOf(random.nextLong() >> random.nextInt(12, 64), random.nextInt(20))
                                .toPlainString())
                .limit(5000);
        Stream.concat(
                        generated,
                        Stream.of(
                                "010",
                                " +2.50\t",
                                ".5",
                                "5.",
                                "9007199254740992",
                                "1e3",
                                "-1.0E-5",
                                "1.0E23",
                                "+.5e+2",
                                "0E99999999999",
                                String.valueOf(2e23),
                                String.valueOf(Double.MAX_VALUE),
                                String.valueOf(Double.MIN_VALUE),
                                "0.1234567890123456789",
                                "18014398509481984.00"))
                .forEach(
                        text -> assertThat(rules.number(List.of(text))).as(text).isEqualTo(Double.parseDouble(text)));
        for (String text : List.of(
                "",
                " ",
                ".",
                "-",
                "1e",
                "e3",
                "1e3.5",
                "1e3d",
                "1e999",
                "1e-999",
                "9.007199254740993E15",
                "0x10",
                "1,5",
                "1.2.3",
                "NaN",
                "1d",
                "1 000",
                "١",
                "9007199254740993",
                "9007199254740993.0",
                "9".repeat(400) + ".5")) {
            assertThatThrownBy(() -> rules.number(List.of(text)))
                    .as(text)
                    .isInstanceOf(RuleException.class)
                    .hasMessageContaining("?#text is \"");
        }
        assertThat(rules.guarded(List.of(" ", "n/a", "-1", "4"))).containsExactly(8.0);
    }

    @Test
    void aStreamIsLazyAndWhatHasNoVariablesRunsOnce() {
        AtomicInteger calls = new AtomicInteger();
        AtomicInteger pulled = new AtomicInteger();
        AtomicInteger closed = new AtomicInteger();

        try (Stream<Integer> endless = rules.constant(
                true, calls, Stream.generate(pulled::incrementAndGet).onClose(closed::incrementAndGet))) {
            assertThat(pulled).hasValue(0);
            assertThat(endless.parallel().limit(3).sequential().toList()).containsExactly(2, 3, 4);
            assertThat(closed).hasValue(0);
        }
        assertThat(rules.constant(false, calls, Stream.of(1).onClose(closed::incrementAndGet))
                        .toList())
                .isEmpty();

        assertThat(List.of(calls.get(), pulled.get(), closed.get())).containsExactly(1, 3, 2);
    }

    @Test
    void groupsAreMadeWhenTheFirstIsAskedFor() {
        List<String> pulled = new ArrayList<>();
        Stream<Totals> totals =
                rules.countNamed(Stream.of("Ada Lovelace", "Plato").peek(pulled::add));

        assertThat(pulled).isEmpty();
        assertThat(totals).containsExactly(new Totals(0, 1, 2));
    }

    @Test
    void aPredicatesExceptionQuotesItAndEveryStreamIsClosed() {
        List<String> closed = new ArrayList<>();
        Function<String, Stream<String>> open = path -> Stream.of(path).onClose(() -> closed.add(path));

        assertThatThrownBy(() -> rules.lines(Stream.of("ab", "c", "de").onClose(() -> closed.add("paths")), open))
                .isInstanceOfSatisfying(
                        RuleException.class,
                        e -> assertThat(e.predicate()).isEqualTo("!?result.isEmpty() && ?result.charAt(1) > 0"))
                .hasCauseInstanceOf(StringIndexOutOfBoundsException.class);
        assertThatThrownBy(() -> rules.readAll(Stream.of("x").onClose(() -> closed.add("lazy")))
                        .toList())
                .isInstanceOf(RuleException.class)
                .hasCauseInstanceOf(IOException.class);

        assertThat(closed).containsExactlyInAnyOrder("ab", "c", "paths", "lazy");
    }

    @Test
    void theExceptionsOfSourcesAndOfConsumersStayAsTheyAre() {
        IllegalStateException failure = new IllegalStateException();
        UnaryOperator<Integer> second = n -> {
            if (n == 2) {
                throw failure;
            }
            return n;
        };

        assertThatThrownBy(() -> rules.constant(
                                true, new AtomicInteger(), Stream.of(1, 2).map(second))
                        .toList())
                .isSameAs(failure);
        assertThatThrownBy(() -> rules.constant(true, new AtomicInteger(), Stream.of(1))
                        .map(second)
                        .toList())
                .isSameAs(failure);
        assertThatThrownBy(() -> rules.countWords(Stream.of(1, 2).map(second).map(String::valueOf)))
                .isSameAs(failure);
    }
}
