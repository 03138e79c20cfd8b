package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.Ordered;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.RecursionLimit;
import dev.twinstar.Rule;
import dev.twinstar.Transaction;
import dev.twinstar.When;
import dev.twinstar.runtime.RecursionLimitException;
import dev.twinstar.runtime.RuleException;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Rules that are their own or each other's sources. */
class RuleRecursionTest {
    record Edge(int from, int to) {}

    record Depth(int node, int depth) {}

    record Employee(int id, @Nullable Integer manager, String name, int pay) {}

    @Queries
    interface Graphs {
        @Rule("[edges :> ?from ?to]")
        @Rule("[edges :> ?via ?to]; [paths :> ?from ?via]")
        Set<Edge> paths(List<Edge> edges);

        @Rule("[edges :> ?from ?to]")
        @Rule("[doubling :> ?from ?via]; [doubling :> ?via ?to]; [open :> ?via]")
        Set<Edge> doubling(List<Edge> edges, Stream<Integer> open);

        @Rule("start :> ?result")
        @Rule("[odd :> ?n]; [edges :> ?n ?result]")
        Set<Integer> even(List<Edge> edges, int start);

        @Rule("[even :> ?n]; [edges :> ?n ?result]")
        Set<Integer> odd(int start, List<Edge> edges);

        @Rule("1 :> ?result")
        @Rule("[reached :> ?n]; [edges :> ?n ?result]; [not closed :> ?result]; seen.add(?n)")
        Set<Integer> reached(Stream<Edge> edges, List<Integer> closed, List<Integer> seen);

        @RecursionLimit(rounds = 50, rows = 1000)
        @Rule("0 :> ?depth; start :> ?node")
        @Rule("[depths :> ?from ?d]; [edges :> ?from ?node]; ?d + 1 :> ?depth")
        Set<Depth> depths(List<Edge> edges, int start);

        @Rule("[depths :> ?node ?d]; [min ?d :> ?depth]")
        List<Depth> nearest(List<Edge> edges, int start);

        @Rule("0 :> ?result")
        @Rule("[endless :> ?n]; ?n + 1 :> ?result")
        Set<Integer> endless();

        @Rule("2 :> ?result")
        @Rule("[failing :> ?n]; Stream.of(?n - step / ?n) :>* ?result")
        Set<Integer> failing(int step);

        @Rule("List.of(0, 12) :>* ?result")
        @Rule(value = "[trapping :> ?n]; 24 / ?n :> ?result", trap = "reject")
        Set<Integer> trapping(List<Integer> rejected);

        default void reject(int n, List<Integer> rejected) {
            rejected.add(n);
        }

        @Rule("0 :> ?result")
        @Rule("[hungry :> ?n]; new long[Integer.MAX_VALUE].length + ?n :> ?result")
        Set<Integer> hungry();
    }

    @Queries
    interface Staff {
        @Query("SELECT ** FROM employee")
        List<Employee> employees();

        @Rule("[employees :> id=?result manager=boss]")
        @Rule("[below :> ?m]; [employees :> id=?result manager=?m]")
        Set<Integer> below(int boss);

        @Rule("[below :> ?id]; [employees :> id=?id pay=?pay]; [sum ?pay :> ?result]")
        long cost(int boss);

        record Team(Set<Integer> below, long cost) {}

        @Ordered
        Team team(int boss);

        @Transaction
        @When(before = "begin", success = "end")
        @Rule("id :> ?result")
        @Rule("[above :> ?e]; [employees :> id=?e manager=?result]")
        Set<Integer> above(int id, List<String> events);

        default void begin(List<String> events) {
            events.add("begin");
        }

        default void end(Set<Integer> result, List<String> events) {
            events.add("found " + result.size());
        }

        @Rule("[employees :> id=?result name=\"Al\"]")
        @Rule("[second :> ?m]; [employees :> id=?result manager=?m]")
        Set<Integer> first();

        @Rule("[first :> ?m]; [employees :> id=?result manager=?m pay=?pay]; ?pay > 0")
        Set<Integer> second();
    }

    private final Graphs graphs = new RuleRecursionTest_GraphsImpl();

    private static List<Edge> edges(int... ends) {
        return IntStream.range(0, ends.length / 2)
                .mapToObj(i -> new Edge(ends[2 * i], ends[2 * i + 1]))
                .toList();
    }

    private static Staff staff(TestDb db) {
        db.run(
                "CREATE TABLE employee (id INT, manager INT, name VARCHAR(9), pay INT)",
                "INSERT INTO employee VALUES (1, NULL, 'Al', 1), (2, 1, 'Bo', 20), (3, 2, 'Cy', 300), (4, NULL, 'Di', 4)");
        return new RuleRecursionTest_StaffImpl(db.database());
    }

    @Test
    void aCycleInTheDataEnds() {
        assertThat(graphs.paths(edges(1, 2, 2, 1, 2, 3)))
                .containsExactlyInAnyOrderElementsOf(edges(1, 1, 1, 2, 1, 3, 2, 1, 2, 2, 2, 3));
        assertThat(graphs.paths(List.of())).isEmpty();
    }

    @Test
    void twoRecursiveGeneratorsMeetOldRowsAndNewAndShareAStream() {
        assertThat(graphs.doubling(edges(1, 2, 2, 3, 3, 4, 4, 5), Stream.of(2, 3)))
                .containsExactlyInAnyOrderElementsOf(edges(1, 2, 2, 3, 3, 4, 4, 5, 1, 3, 2, 4, 1, 4));
    }

    @Test
    void rulesReadEachOtherWithTheirParametersPassedByName() {
        List<Edge> line = edges(1, 2, 2, 3, 3, 4, 4, 5);
        assertThat(graphs.even(line, 1)).containsExactlyInAnyOrder(1, 3, 5);
        assertThat(graphs.odd(2, line)).containsExactlyInAnyOrder(3, 5);
    }

    @Test
    void otherSourcesAreReadOnceAndEachRowIsFollowedOnce() {
        List<Integer> seen = new ArrayList<>();
        Stream<Edge> once = edges(1, 2, 2, 3, 3, 4, 4, 1, 2, 9, 9, 10).stream();

        assertThat(graphs.reached(once, List.of(9), seen)).containsExactlyInAnyOrder(1, 2, 3, 4);
        assertThat(seen).containsExactlyInAnyOrder(1, 2, 3, 4);
    }

    @Test
    void aSecondRuleAggregatesARecursion() {
        assertThat(graphs.nearest(edges(1, 2, 2, 3, 1, 3), 1))
                .containsExactlyInAnyOrder(new Depth(1, 0), new Depth(2, 1), new Depth(3, 1));
    }

    @Test
    void theLimitsAreExact() {
        List<Edge> line =
                IntStream.range(0, 50).mapToObj(n -> new Edge(n, n + 1)).toList();
        List<Edge> star =
                IntStream.range(0, 1000).mapToObj(n -> new Edge(-1, n)).toList();

        assertThat(graphs.depths(line, 1)).hasSize(50);
        assertThat(graphs.depths(star.subList(1, 1000), -1)).hasSize(1000);
        assertThatThrownBy(() -> graphs.depths(line, 0))
                .isInstanceOf(RecursionLimitException.class)
                .hasMessageContainingAll("Graphs.depths", "within 50 rounds", "@RecursionLimit(rounds");
        assertThatThrownBy(() -> graphs.depths(star, -1))
                .isInstanceOf(RecursionLimitException.class)
                .hasMessageContaining("within 1000 rows");
    }

    @Test
    void aRuleWithoutEndOrMemorySaysSo() {
        assertThatThrownBy(graphs::endless)
                .isInstanceOf(RecursionLimitException.class)
                .hasMessageContaining("within 100000 rounds");
        assertThatThrownBy(graphs::hungry)
                .isInstanceOf(RecursionLimitException.class)
                .hasMessageContaining("out of memory in round 1");
    }

    @Test
    void aFailureInALaterRoundQuotesItsPredicate() {
        assertThatThrownBy(() -> graphs.failing(4))
                .isInstanceOf(RuleException.class)
                .hasCauseInstanceOf(ArithmeticException.class)
                .hasMessageContaining("?n - step / ?n");
    }

    @Test
    void aTrapGetsARowOnceAndTheRecursionGoesOn() {
        List<Integer> rejected = new ArrayList<>();
        assertThat(graphs.trapping(rejected)).containsExactlyInAnyOrder(0, 12, 2);
        assertThat(rejected).containsExactly(0);
    }

    @OnDatabases(Db.H2)
    void allRoundsShareOneNarrowedQuery(TestDb db) {
        assertThat(staff(db).below(1)).containsExactlyInAnyOrder(2, 3);
        assertThat(db.sent()).containsExactly("SELECT id, manager FROM employee");
    }

    @OnDatabases(Db.H2)
    void aRecursionSharesWithThePlanAroundIt(TestDb db) {
        assertThat(staff(db).team(1)).isEqualTo(new Staff.Team(Set.of(2, 3), 320));
        assertThat(db.sent()).containsExactly("SELECT id, manager, pay FROM employee");
    }

    @OnDatabases(Db.H2)
    void handlersAndATransactionWrapTheWholeRecursion(TestDb db) {
        List<String> events = new ArrayList<>();
        assertThat(staff(db).above(3, events)).containsExactlyInAnyOrder(1, 2, 3);
        assertThat(events).containsExactly("begin", "found 3");
        assertThat(db.sent()).hasSize(1);
    }

    @OnDatabases(Db.H2)
    void rulesThatReadEachOtherFetchTheColumnsOfThemAll(TestDb db) {
        assertThat(staff(db).first()).containsExactlyInAnyOrder(1, 3);
        assertThat(db.sent()).containsExactly("SELECT id, manager, name, pay FROM employee");
    }
}
