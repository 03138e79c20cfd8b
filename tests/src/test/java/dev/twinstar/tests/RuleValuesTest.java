package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.Queries;
import dev.twinstar.Rule;
import dev.twinstar.runtime.RuleException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Comparisons and conversions that plain Java would get wrong without a word. */
class RuleValuesTest {
    record Pair(String a, String b) {}

    record Measure(Optional<Double> value) {}

    @Queries
    interface Rules {
        @Rule("[words :> ?result]; ?result.trim() :> ?t; ?t == \"a\"")
        List<String> computed(List<String> words);

        @Rule("[words :> ?result]; \"a\" != ?result.trim() && ?result.trim() != unwanted")
        List<String> others(List<String> words, String unwanted);

        @Rule("[pairs :> ?a ?b]; parse.apply(?a) == parse.apply(?b) :> ?result")
        List<Boolean> same(List<Pair> pairs, Function<String, Object> parse);

        @Rule("[pairs :> ?a ?b]; (?a.trim() == ?b ? ?a + 1 : ?b) == \" a1\" == true :> ?result")
        List<Boolean> nested(List<Pair> pairs);

        @Rule(
                "[pairs :> ?a ?b]; ?a.charAt(0) == Long.parseLong(?b) || ?a.length() == Double.parseDouble(?b) :> ?result")
        List<Boolean> primitives(List<Pair> pairs);

        @Rule("[words :> ?result]; Map.<String, Integer>of().size() == ?result.length()")
        List<String> empty(List<String> words);

        @Rule("[ints :> ?k]; [longs :> ?k]; names.get((int) ?k) :> ?result")
        List<String> named(List<Integer> ints, List<Long> longs, Map<Integer, String> names);

        @Rule("[numbers :> ?result]")
        List<Double> bound(List<Long> numbers);

        @Rule("[numbers :> ?n]; ?n + 0 :> ?result")
        List<Double> mapped(List<Long> numbers);

        @Rule("[numbers :> ?n]; ?n + 0 :> ?result; ?result > 0")
        List<Double> filtered(List<Long> numbers);

        @Rule("[numbers :> ?n]; [max ?n + 0 :> ?result]")
        List<Double> greatest(List<Long> numbers);

        @Rule("[numbers :> !value]")
        List<Measure> optional(List<Long> numbers);

        @Rule("[numbers :> ?result]")
        List<Float> floats(List<Integer> numbers);

        @Rule("[numbers :> ?n]; ?n :> double ?result")
        List<Double> rounded(List<Long> numbers);

        @Rule("[numbers :> ?n]; [sum ?n * ?n :> ?result]")
        long squares(List<Integer> numbers);

        @Rule("[numbers :> ?n]; [avg (?n + ?n) / 4 :> ?result]")
        double meanHalf(List<Integer> numbers);
    }

    private final Rules rules = new RuleValuesTest_RulesImpl();

    @Test
    void computedStringsAreComparedByValue() {
        assertThat(rules.computed(List.of(" a ", " b "))).containsExactly(" a ");
        assertThat(rules.others(List.of(" a ", " b ", " c "), "b")).containsExactly(" c ");
        assertThat(rules.nested(List.of(new Pair(" a", "a"), new Pair(" a", "b"))))
                .containsExactly(true, false);
    }

    @Test
    void soAreBoxesDecimalsAndDatesButNotOtherObjects() {
        List<Pair> numbers = List.of(new Pair("1000", "1000"), new Pair("1000", "1001"));

        assertThat(rules.same(numbers, Integer::valueOf)).containsExactly(true, false);
        assertThat(rules.same(numbers, Double::valueOf)).containsExactly(true, false);
        assertThat(rules.same(numbers, text -> LocalDate.ofEpochDay(Long.parseLong(text))))
                .containsExactly(true, false);
        assertThat(rules.same(List.of(new Pair("5.0", "5.00")), BigDecimal::new))
                .containsExactly(true);
        assertThat(rules.same(numbers, Arrays::asList)).containsExactly(false, false);
    }

    @Test
    void primitivesAreComparedAsInJava() {
        assertThat(rules.primitives(List.of(new Pair("a", "97"), new Pair("a", "1"), new Pair("a", "2"))))
                .containsExactly(true, true, false);
        assertThat(rules.same(List.of(new Pair("NaN", "NaN"), new Pair("0", "-0")), Double::valueOf))
                .containsExactly(false, true);
        assertThat(rules.empty(List.of("", "a"))).containsExactly("");
    }

    @Test
    void aWidenedKeyIsFoundOnceItIsCast() {
        assertThat(rules.named(List.of(1), List.of(1L), Map.of(1, "one"))).containsExactly("one");
    }

    @Test
    void aWholeNumberIsNotRoundedIntoTheResult() {
        long exact = 1L << 53;
        for (Function<List<Long>, List<Double>> rule : List.<Function<List<Long>, List<Double>>>of(
                rules::bound,
                rules::mapped,
                rules::filtered,
                rules::greatest,
                numbers -> rules.optional(numbers).get(0).value().stream().toList())) {
            assertThat(rule.apply(List.of(exact))).containsExactly(0x1p53);
            for (long inexact : List.of(exact + 1, Long.MAX_VALUE)) {
                assertThatThrownBy(() -> rule.apply(List.of(inexact)))
                        .isInstanceOf(RuleException.class)
                        .hasMessageContaining("double would round a whole number");
            }
        }
        assertThatThrownBy(() -> rules.floats(List.of((1 << 24) + 1))).hasMessageContaining("float would round");
        assertThat(rules.optional(Arrays.asList((Long) null))).containsExactly(new Measure(Optional.empty()));
        assertThat(rules.rounded(List.of(exact + 1))).containsExactly(0x1p53);
    }

    @Test
    void arithmeticInsideASumDoesNotWrap() {
        assertThat(rules.squares(List.of(50_000))).isEqualTo(2_500_000_000L);
        assertThat(rules.meanHalf(List.of(2_000_000_001))).isEqualTo(1_000_000_000);
    }
}
