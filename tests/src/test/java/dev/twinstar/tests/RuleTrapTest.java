package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.twinstar.Queries;
import dev.twinstar.Rule;
import dev.twinstar.runtime.RuleException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What becomes of a row whose predicate throws. */
class RuleTrapTest {
    record Total(String sku, long count, long units) {}

    record Line(int number, String text) {}

    record Half(long value, long half) {}

    record Share(String sku, long share) {}

    @Queries
    interface Loads {
        @Rule(trap = "rejected", value = """
                [lines :> ?line];
                ?line.split(",")[0] :> ?sku;
                [count :> ?count];
                [sum Integer.parseInt(?line.split(",")[1]) :> ?units];
                """)
        List<Total> units(Stream<String> lines, List<String> log);

        @Rule(trap = "rejected", value = "[lines :> ?line]; Integer.parseInt(?line) :> ?result")
        Stream<Integer> numbers(Stream<String> lines, List<String> log);

        default void rejected(String line, RuleException failure, List<String> log) {
            log.add(line + ": " + failure.getCause().getClass().getSimpleName());
        }

        @Rule(
                trap = "badWord",
                value =
                        "[lines :> ?number ?text]; ?text.split(\" \") :>* String ?word; Integer.parseInt(?word) :> ?result")
        List<Integer> words(List<Line> lines, List<String> log);

        @Rule(
                trap = "badWord",
                value =
                        "[lines :> ?number ?text]; Stream.of(?text.split(\" \")).map(Integer::valueOf).map(String::valueOf) :>* String ?word; [count ?word :> ?result]; ?number > 0")
        long wholeLines(List<Line> lines, List<String> log);

        @Rule(trap = "badText", crossJoin = true, value = "[numbers :> ?n]; [lines :> ?k ?text]; ?k / ?n :> ?result")
        @Rule(trap = "badText", value = "[numbers :> ?n]; [lines :> ?n ?text]; ?text.length() / ?n :> ?result")
        List<Integer> joined(List<Integer> numbers, List<Line> lines, List<String> log);

        static void badText(String text, List<String> log) {
            log.add(text);
        }

        static void badWord(long number, String word, List<String> log) {
            log.add(number + " " + word);
        }

        @Rule(trap = "any", value = "[steps :> ?step]; run(?step) :> ?result")
        List<Integer> ran(List<Runnable> steps, List<String> log);

        static int run(Runnable step) {
            step.run();
            return 1;
        }

        @Rule(trap = "any", value = "[values :> ?v]; [count :> ?n]; [sum ?v :> ?s]; ?s + ?n :> ?result")
        long overflowing(List<Long> values, List<String> log);

        @Rule(trap = "any", value = "[skus :> ?sku]; [count :> ?n]; 10 / (?n - 1) :> ?share")
        List<Share> shares(List<String> skus, List<String> log);

        @Rule(trap = "any", value = "Integer.parseInt(text) :> int ?k; [values :> ?v]; ?v + ?k :> ?result")
        List<Long> shifted(String text, List<Long> values, List<String> log);

        @Rule(trap = "any", value = "[values :> ?v]; [half(?v) :> ?h]; 6 / ?h :> ?result")
        List<Long> looked(List<Long> values, List<String> log);

        default long half(long value) {
            if (value < 0) {
                throw new IllegalStateException("the source");
            }
            return value / 2;
        }

        @Rule(trap = "any", value = "[values :> ?v]; [known(?v) :> ?v ?h]; 6 / ?h :> ?result")
        List<Long> chunked(List<Long> values, List<String> log);

        default List<Half> known(List<Long> asked) {
            if (asked.contains(-1L)) {
                throw new IllegalStateException("the source");
            }
            return asked.stream().map(value -> new Half(value, value / 2)).toList();
        }

        @Rule(trap = "any", value = "[values :> ?result]; [exists halves :> ?result ?h]; ?result / ?h > 0")
        List<Long> matched(List<Long> values, List<Half> halves, List<String> log);

        @Rule(trap = "any", value = "[values :> ?v]; [halves :> ?v !!result if ?v / !!result > 0]")
        List<Long> outer(List<Long> values, List<Half> halves, List<String> log);

        default void any(Exception failure, List<String> log) {
            log.add(((RuleException) failure).variables().toString());
        }

        @Rule("[lines :> ?number ?text]; ?text.strip() :> ?bare; ?number / ?bare.length() :> ?result")
        Stream<Integer> untrapped(Stream<Line> lines);

        @Rule("[values :> ?v]; [known(?v) :> ?v ?h]; 6 / ?h :> ?result")
        List<Long> untrappedChunk(List<Long> values);
    }

    private final Loads loads = new RuleTrapTest_LoadsImpl();
    private final List<String> log = new ArrayList<>();

    @Test
    void theRuleGoesOn() {
        assertThat(loads.numbers(Stream.of("1", "x", "3"), log)).containsExactly(1, 3);
        assertThat(log).containsExactly("x: NumberFormatException");
    }

    @Test
    void aTrappedRowLeavesNothingInAnyGroup() {
        assertThat(loads.units(Stream.of("a,1", "a,x", "b", "a,2"), log)).containsExactly(new Total("a", 2, 3));
        assertThat(log).containsExactly("a,x: NumberFormatException", "b: ArrayIndexOutOfBoundsException");
    }

    @Test
    void eachElementIsARowOfItsOwn() {
        assertThat(loads.words(List.of(new Line(7, "1 x 3"), new Line(8, "4")), log))
                .containsExactly(1, 3, 4);
        assertThat(log).containsExactly("7 x");
    }

    @Test
    void elementsThatFailHalfWayAreAllLeftOut() {
        assertThat(loads.wholeLines(List.of(new Line(7, "1 x 3"), new Line(8, "4")), log))
                .isEqualTo(1);
        assertThat(log).containsExactly("7 null");
    }

    @Test
    void eachBranchHasItsTrapAndAJoinKeepsWhatThatTakes() {
        assertThat(loads.joined(List.of(0, 1), List.of(new Line(0, "zero"), new Line(1, "one")), log))
                .containsExactly(0, 1, 3);
        assertThat(log).containsExactly("zero", "one", "zero");
    }

    @Test
    void aPairWhoseConditionIsTrappedIsNoMatch() {
        List<Half> halves = List.of(new Half(4, 0), new Half(4, 2), new Half(5, 0));

        assertThat(loads.matched(List.of(4L, 5L), halves, log)).containsExactly(4L);
        assertThat(log).containsExactly("{h=0, result=4}", "{h=0, result=5}");
        assertThat(loads.outer(List.of(4L, 5L), halves, log)).containsExactly(2L, null);
    }

    @Test
    void aGroupIsTrappedAsARowIs() {
        assertThat(loads.shares(List.of("a", "b", "b"), log)).containsExactly(new Share("b", 10));
        assertThat(log).containsExactly("{n=1, sku=a}");
    }

    @Test
    void rowsAreTrappedAfterASourceWithArguments() {
        assertThat(loads.looked(List.of(1L, 4L), log)).containsExactly(3L);
        assertThat(loads.chunked(List.of(4L, 0L, 6L), log)).containsExactly(3L, 2L);
        assertThat(log).containsExactly("{h=0, v=1}", "{h=0, v=0}");
    }

    @Test
    void whatIsNotTheFaultOfARowEndsTheRule() {
        Stream<String> broken = Stream.of("1", "2").peek(line -> {
            if (line.equals("2")) {
                throw new IllegalStateException("the source");
            }
        });
        assertThatThrownBy(() -> loads.numbers(broken, log).toList()).hasMessage("the source");
        assertThatThrownBy(() -> loads.looked(List.of(4L, -1L), log)).hasMessage("the source");
        assertThatThrownBy(() -> loads.chunked(Collections.nCopies(1500, -1L), log))
                .hasMessage("the source");
        assertThatThrownBy(() -> loads.shifted("x", List.of(1L), log)).isInstanceOf(RuleException.class);
        assertThatThrownBy(() -> loads.overflowing(List.of(Long.MAX_VALUE, 1L), log))
                .hasCauseInstanceOf(ArithmeticException.class);
        assertThatThrownBy(() -> ran(() -> {
                    throw new StackOverflowError();
                }))
                .isInstanceOf(StackOverflowError.class);
        assertThatThrownBy(() -> ran(() -> {
                    throw new CancellationException();
                }))
                .isInstanceOf(CancellationException.class);
        assertThatThrownBy(() -> ran(() -> {
                    throw new CompletionException(new CancellationException());
                }))
                .hasRootCauseInstanceOf(CancellationException.class);
        assertThat(log).isEmpty();
    }

    private void ran(Runnable step) {
        loads.ran(List.of(step), log);
    }

    @Test
    void aTrapThatThrowsEndsTheRuleWithItsOwnException() {
        assertThatThrownBy(() -> loads.words(List.of(new Line(7, "1 x 3")), List.of()))
                .isExactlyInstanceOf(UnsupportedOperationException.class);
    }

    @Test
    void theExceptionHasTheVariablesAndItsMessageDoesNot() {
        RuleException failure = catchThrowableOfType(
                RuleException.class,
                () -> loads.untrapped(Stream.of(new Line(1, "a"), new Line(4711, " ")))
                        .toList());

        assertThat(failure.variables()).isEqualTo(Map.of("number", 4711, "text", " ", "bare", ""));
        assertThat(failure.getMessage()).doesNotContain("4711");
    }

    @Test
    void theVariablesAreNotThoseOfTheRowThatFilledTheChunk() {
        List<Long> values = LongStream.range(0, 1500).boxed().toList();

        assertThat(catchThrowableOfType(RuleException.class, () -> loads.untrappedChunk(values))
                        .variables())
                .isEqualTo(Map.of("v", 0L, "h", 0L));
    }
}
