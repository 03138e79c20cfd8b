package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.KeyedBy;
import dev.twinstar.Queries;
import dev.twinstar.Rule;
import dev.twinstar.Scalar;
import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.RuleException;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A rule's order, limit and top, and its result as a map. */
class RuleOrderTest {
    record Employee(String name, String dept, int pay) {}

    record Cost(String dept, long total) {}

    record Scored(String name, double score) {}

    record Pair(int value, int rank) {}

    @Scalar
    record Id(long value) {}

    record Mixed(int n, Id id, BigDecimal price, DayOfWeek day, LocalDate date, Double real, boolean flag) {}

    record Counted(int n) {
        static final AtomicInteger BUILT = new AtomicInteger();

        Counted {
            BUILT.incrementAndGet();
        }
    }

    record Fragile(int n) implements Comparable<Fragile> {
        @Override
        public int compareTo(Fragile other) {
            throw new IllegalStateException("no order");
        }
    }

    @Queries
    interface Rules {
        int FEW = 2;

        @Rule("[staff :> dept=?dept pay=?pay]; [sum ?pay :> ?total]; [order ?total desc ?dept]; [limit count]")
        List<Cost> dearest(List<Employee> staff, int count);

        @KeyedBy("dept")
        @Rule("[staff :> ?name ?dept ?pay]; [top 2 per ?dept by ?pay desc ?name]; [order ?dept]")
        Map<String, List<Employee>> bestPaid(List<Employee> staff);

        @KeyedBy("name")
        @Rule("[staff :> !name ?dept ?pay]; [order ?pay]")
        Map<String, Employee> byName(List<Employee> staff);

        @Rule("[staff :> ?result ?dept ?pay]; [top n per ?dept by ?pay desc]; [order ?pay]; [limit FEW]")
        Stream<String> cheapestHeads(Stream<Employee> staff, Long n);

        @Rule("[staff :> ?result _ ?pay]; [order ?pay desc]; [limit 1]")
        Optional<String> richest(List<Employee> staff);

        @Rule("[staff :> _ ?dept ?pay]; -?dept.length() :> int ?size; [sum ?pay :> ?total]; [order ?size]")
        List<Cost> longestName(List<Employee> staff);

        @Rule("[staff :> ?name _ ?pay]; ?pay * 2 :> ?score; [order ?score desc]; [limit 1]")
        Scored untyped(List<Employee> staff);

        @Rule("[texts :> ?result]; [order ?#result]")
        List<String> numeric(List<String> texts);

        @Rule("[values :> !result]; [order !result desc]")
        <T extends Comparable<T>> List<T> descending(List<T> values);

        @Rule("[rows :> n=?result id=!id]; [order !id desc]")
        List<Integer> byId(List<Mixed> rows);

        @Rule("[rows :> n=?result price=!price flag=?flag]; [order !price ?flag]")
        List<Integer> byPrice(List<Mixed> rows);

        @Rule("[rows :> n=?result day=!day date=!date]; [order !day !date desc]")
        List<Integer> byDay(List<Mixed> rows);

        @Rule("[rows :> n=?result real=!real]; [order !real ?result]")
        List<Integer> byReal(List<Mixed> rows);

        @Rule("[rows :> n=?result price=!price]; [top 1 per !price by ?result desc]; [order ?result]")
        List<Integer> lastOfEachPrice(List<Mixed> rows);

        @Rule("[numbers :> ?n]; [limit count]")
        List<Counted> first(Stream<Integer> numbers, long count);

        @Rule("[numbers :> ?n]; [order ?n desc]; [limit 3]")
        List<Counted> greatest(Stream<Integer> numbers);

        @Rule("[numbers :> ?n]; ?n / 3 :> ?result; [limit 3]")
        Set<Integer> firstDistinct(Stream<Integer> numbers);

        @Rule("[numbers :> ?n]; more.skip(?n) :>* ?result; [limit 3]")
        Stream<Integer> endless(Stream<Integer> numbers, Stream<Integer> more);

        @Rule("[numbers :> ?n]; [others :> ?n]; 6 / ?n :> ?result; [limit 2]")
        List<Integer> joined(List<Integer> numbers, List<Integer> others);

        @Rule("[pairs :> ?result ?rank]; [order ?rank]; [limit count]")
        List<Integer> ranked(List<Pair> pairs, int count);

        @Rule("[pairs :> ?result ?rank]; [order ?rank]; [limit count]")
        Set<Integer> rankedDistinct(List<Pair> pairs, int count);

        @Rule("[numbers :> ?result]; ?result % 2 :> int ?odd; [top 2 per ?odd by ?result]")
        Set<Integer> topDistinct(List<Integer> numbers);

        @Rule(
                trap = "note",
                value = "[numbers :> ?result]; new Fragile(?result) :> Fragile ?key; [order ?key]; [limit 1]")
        List<Integer> fragile(List<Integer> numbers, List<Exception> log);

        @Rule(trap = "note", value = "[numbers :> ?n]; 6 / ?n :> ?result; [order ?n]; [limit 2]")
        List<Integer> quotients(List<Integer> numbers, List<Exception> log);

        default void note(RuleException failure, List<Exception> log) {
            log.add(failure);
        }

        @Rule("[numbers :> ?n]; [halves(?n) :> ?n ?result]; [order ?n desc]; [limit 2]")
        Stream<Integer> lastHalves(Stream<Integer> numbers);

        @Rule("[numbers :> ?n]; [halves(?n) :> ?n ?result]; [limit 3]")
        List<Integer> firstHalves(Stream<Integer> numbers);

        default List<Pair> halves(List<Integer> values) {
            return values.stream().map(n -> new Pair(n, n / 2)).toList();
        }

        @Rule("[order :> ?result]; [limit :> ?result]; [not top :> ?result]")
        List<Integer> sourcesWithTheseNames(List<Integer> order, List<Integer> limit, List<Integer> top);
    }

    private static final Employee ANN = new Employee("Ann", "sales", 30);
    private static final Employee BOB = new Employee("Bob", "it", 50);
    private static final Employee CY = new Employee("Cy", "sales", 40);
    private static final Employee DEE = new Employee("Dee", "sales", 30);
    private static final Employee EVE = new Employee("Eve", "accounts", 10);
    private static final List<Employee> STAFF = List.of(DEE, BOB, CY, ANN, EVE);

    private final Rules rules = new RuleOrderTest_RulesImpl();
    private final List<Integer> read = new ArrayList<>();
    private final AtomicInteger closed = new AtomicInteger();

    private Stream<Integer> naturals() {
        return Stream.iterate(0, n -> n + 1).peek(read::add).onClose(closed::incrementAndGet);
    }

    @Test
    void theyApplyToTheGroups() {
        assertThat(rules.dearest(STAFF, 2)).containsExactly(new Cost("sales", 100), new Cost("it", 50));
        assertThat(rules.dearest(STAFF, 0)).isEmpty();
        assertThat(rules.longestName(STAFF))
                .containsExactly(new Cost("accounts", 10), new Cost("sales", 100), new Cost("it", 50));
    }

    @Test
    void theTopComesBeforeTheOrderAndTheLimit() {
        assertThat(rules.cheapestHeads(STAFF.stream(), 1L)).containsExactly("Eve", "Cy");
        assertThat(rules.cheapestHeads(STAFF.stream(), 0L)).isEmpty();
    }

    @Test
    void aLimitOfOneSuitsASingleResult() {
        assertThat(rules.richest(STAFF)).contains("Bob");
        assertThat(rules.richest(List.of())).isEmpty();
        assertThat(rules.untyped(STAFF)).isEqualTo(new Scored("Bob", 100));
    }

    @Test
    void eachKindOfValueHasItsOrderAndNullsComeLast() {
        LocalDate date = LocalDate.of(2020, 1, 1);
        List<Mixed> rows = List.of(
                new Mixed(0, null, null, null, null, null, false),
                new Mixed(1, new Id(9), new BigDecimal("1.5"), DayOfWeek.FRIDAY, date, 0.0, true),
                new Mixed(2, new Id(10), new BigDecimal("10"), DayOfWeek.MONDAY, date, Double.NaN, false),
                new Mixed(3, new Id(-1), new BigDecimal("1.50"), DayOfWeek.FRIDAY, date.plusDays(1), -0.0, false));

        assertThat(rules.byId(rows)).containsExactly(2, 1, 3, 0);
        assertThat(rules.byPrice(rows)).containsExactly(3, 1, 2, 0);
        assertThat(rules.byDay(rows)).containsExactly(2, 3, 1, 0);
        assertThat(rules.byReal(rows)).containsExactly(1, 3, 2, 0);
        assertThat(rules.lastOfEachPrice(rows)).containsExactly(0, 2, 3);
        assertThat(rules.numeric(List.of("10", "9", "-1"))).containsExactly("-1", "9", "10");
        assertThat(rules.descending(Arrays.asList("B", null, "a"))).containsExactly("a", "B", null);
    }

    @Test
    void aLimitAloneStopsReadingAndClosesTheStream() {
        assertThat(rules.first(naturals(), 0)).isEmpty();
        assertThat(read).isEmpty();
        assertThat(rules.first(naturals(), 2)).map(Counted::n).containsExactly(0, 1);
        assertThat(read).containsExactly(0, 1);
        assertThat(closed).hasValue(2);
    }

    @Test
    void itEndsInnerLoopsToo() {
        assertThat(rules.endless(Stream.of(1, 2), naturals()).toList()).containsExactly(1, 2, 3);
        assertThat(read).containsExactly(0, 1, 2, 3);
        assertThat(closed).hasValue(1);
        assertThat(rules.joined(List.of(1, 0), List.of(1, 1, 1))).containsExactly(6, 6);
    }

    @Test
    void aNegativeCountFailsAndClosesTheStream() {
        assertThatThrownBy(() -> rules.first(naturals(), -1))
                .isInstanceOf(RuleException.class)
                .hasMessageContaining("[limit count]")
                .hasRootCauseMessage("The count of rows is negative");
        assertThatThrownBy(() -> rules.cheapestHeads(Stream.<Employee>of().onClose(closed::incrementAndGet), -1L))
                .hasMessageContaining("[top n per");
        assertThat(closed).hasValue(2);
    }

    @Test
    void aRowThatIsCutIsNotBuilt() {
        Counted.BUILT.set(0);

        assertThat(rules.greatest(IntStream.range(0, 100).boxed()))
                .map(Counted::n)
                .containsExactly(99, 98, 97);
        assertThat(Counted.BUILT).hasValue(3);
    }

    @Test
    void aSetCountsDistinctRows() {
        assertThat(rules.firstDistinct(naturals())).containsExactly(0, 1, 2);
        assertThat(read).hasSize(7);
        assertThat(rules.topDistinct(List.of(1, 1, 1, 1, 5, 3, 2, 2))).containsExactlyInAnyOrder(1, 3, 2);
    }

    @Test
    void keepingTheLeadersGivesWhatAFullSortGives() {
        Random random = new Random(1);
        for (int count : new int[] {1, 2, 7, 60, 700, Integer.MAX_VALUE}) {
            List<Pair> pairs = Stream.generate(() -> new Pair(random.nextInt(100), random.nextInt(500)))
                    .limit(3000)
                    .toList();
            List<Integer> sorted = pairs.stream()
                    .sorted(Comparator.comparingInt(Pair::rank))
                    .map(Pair::value)
                    .toList();

            assertThat(rules.ranked(pairs, count))
                    .isEqualTo(sorted.stream().limit(count).toList());
            assertThat(List.copyOf(rules.rankedDistinct(pairs, count)))
                    .isEqualTo(sorted.stream().distinct().limit(count).toList());
        }
    }

    @Test
    void rowsThatWaitForASourceWithArgumentsAreCounted() {
        assertThat(rules.lastHalves(IntStream.range(0, 2501).boxed())).containsExactly(1250, 1249);
        assertThat(rules.firstHalves(naturals())).containsExactly(0, 0, 1);
    }

    @Test
    void aTrappedRowTakesNoPlaceButAFailedComparisonEndsTheRule() {
        List<Exception> log = new ArrayList<>();

        assertThat(rules.quotients(List.of(3, 0, 2, 1), log)).containsExactly(6, 3);
        assertThat(log).hasSize(1);
        assertThatThrownBy(() -> rules.fragile(List.of(1, 2), log))
                .isInstanceOf(RuleException.class)
                .hasMessageContaining("[order ?key]");
    }

    @Test
    void aSourceMayStillHaveOneOfTheseNames() {
        assertThat(rules.sourcesWithTheseNames(List.of(1, 2, 3), List.of(2, 3), List.of(3)))
                .containsExactly(2);
    }

    @Test
    void aMapKeepsTheOrderAndChecksItsKeys() {
        assertThat(rules.bestPaid(STAFF))
                .containsExactly(
                        Map.entry("accounts", List.of(EVE)),
                        Map.entry("it", List.of(BOB)),
                        Map.entry("sales", List.of(CY, ANN)));
        assertThat(rules.byName(List.of(BOB, EVE))).containsExactly(Map.entry("Eve", EVE), Map.entry("Bob", BOB));
        assertThatThrownBy(() -> rules.byName(List.of(BOB, BOB)))
                .isInstanceOf(DatabaseException.class)
                .hasMessageContainingAll("Rules.byName", "two rows have the same name");
        assertThatThrownBy(() -> rules.byName(List.of(new Employee(null, "it", 1))))
                .isInstanceOf(DatabaseException.class)
                .hasMessageContaining("null for the key name");
    }
}
