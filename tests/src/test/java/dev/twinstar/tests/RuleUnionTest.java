package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.KeyedBy;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Rule;
import dev.twinstar.runtime.NoRowException;
import dev.twinstar.runtime.RuleException;
import dev.twinstar.runtime.TooManyRowsException;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Several rules on one method are their union. */
class RuleUnionTest {
    record Employee(int id, String name, String town, int pay) {}

    record Figure(String label, long value) {}

    @Queries
    interface Lists {
        @Rule("[staff :> name=?result]")
        @Rule("[guests :> ?result]; !?result.isBlank()")
        List<String> everyone(List<Employee> staff, List<String> guests);

        @Rule("[left :> ?result]")
        @Rule("[right :> ?result]")
        Set<Integer> distinct(List<Integer> left, Stream<Integer> right);

        @Rule("[left :> ?result]")
        @Rule("[right :> ?result]")
        int one(List<Integer> left, List<Integer> right);

        @Rule("[left :> ?result]")
        @Rule("[right :> ?result]")
        Optional<Integer> optional(List<Integer> left, List<Integer> right);

        @Rule("[left :> ?result]")
        @Rule("[right :> ?n]; 12 / ?n :> ?result")
        Stream<Integer> lazy(Stream<Integer> left, Stream<Integer> right);

        @Rule("[numbers :> ?n]; [sum ?n :> ?value]; \"sum\" :> ?label")
        @Rule("[numbers :> ?n]; [max 12 / ?n :> ?value]; \"most\" :> ?label")
        List<Figure> figures(List<Integer> numbers);

        @Rule("[everyone :> ?result]; [order ?result desc]; [limit 2]")
        List<String> lastTwo(List<Employee> staff, List<String> guests);

        default List<Integer> only(int n) {
            return List.of(n);
        }

        @Rule("[only(divisor + 1) :> ?result]")
        @Rule("[only(12 / divisor) :> ?result]")
        List<Integer> called(int divisor);

        @KeyedBy("label")
        @Rule("\"low\" :> ?label; low :> ?value")
        @Rule("\"high\" :> ?label; high :> ?value")
        Map<String, Figure> range(long low, long high);
    }

    @Queries
    interface Office {
        @Query("SELECT ** FROM employee ORDER BY id")
        List<Employee> employees();

        @Rule("[employees :> name=?result]")
        @Rule("[employees :> town=?result]")
        List<String> words();

        @Rule("[employees :> name=?result]")
        @Rule("[employees :> town=?result]")
        Stream<String> eachWord();
    }

    private final Lists lists = new RuleUnionTest_ListsImpl();
    private final List<String> events = new ArrayList<>();

    private Stream<Integer> watched(String name, Integer... numbers) {
        return Stream.of(numbers).peek(n -> events.add(name + n)).onClose(() -> events.add(name + " closed"));
    }

    @Test
    void duplicatesAreKeptExceptInASet() {
        assertThat(lists.everyone(List.of(new Employee(1, "Al", "Oslo", 5)), List.of("Bo", " ", "Al")))
                .containsExactlyInAnyOrder("Al", "Al", "Bo");
        assertThat(lists.distinct(List.of(1, 2), Stream.of(2, 3))).containsExactlyInAnyOrder(1, 2, 3);
    }

    @Test
    void aSecondRuleOrdersAndLimitsTheWholeUnion() {
        assertThat(lists.lastTwo(List.of(new Employee(1, "Cy", "Oslo", 5)), List.of("Al", "Di", "Bo")))
                .containsExactly("Di", "Cy");
    }

    @Test
    void aMapHasTheRowsOfAllBranches() {
        assertThat(lists.range(1, 9)).isEqualTo(Map.of("low", new Figure("low", 1), "high", new Figure("high", 9)));
    }

    @Test
    void anArgumentThatThrowsIsTheFailureOfItsBranch() {
        assertThat(lists.called(2)).containsExactlyInAnyOrder(3, 6);
        assertThatThrownBy(() -> lists.called(0))
                .isInstanceOf(RuleException.class)
                .hasMessageContaining("only(12 / divisor)");
    }

    @Test
    void aSingleRowIsCountedOverAllBranches() {
        assertThat(lists.one(List.of(), List.of(2))).isEqualTo(2);
        assertThat(lists.optional(List.of(1), List.of())).contains(1);
        assertThat(lists.optional(List.of(), List.of())).isEmpty();
        assertThatThrownBy(() -> lists.one(List.of(), List.of())).isInstanceOf(NoRowException.class);
        assertThatThrownBy(() -> lists.optional(List.of(1), List.of(2))).isInstanceOf(TooManyRowsException.class);
    }

    @Test
    void eachBranchHasItsOwnGroupsAndQuotesItsOwnPredicate() {
        assertThat(lists.figures(List.of(2, 3))).containsExactlyInAnyOrder(new Figure("sum", 5), new Figure("most", 6));
        assertThatThrownBy(() -> lists.figures(List.of(0)))
                .isInstanceOf(RuleException.class)
                .hasMessageContainingAll("Lists.figures", "[max 12 / ?n :> ?value]");
    }

    @Test
    void aStreamReadsOneBranchAfterAnother() {
        assertThat(lists.lazy(watched("a", 1), watched("b", 2, 3)).toList()).containsExactly(1, 6, 4);
        assertThat(events).containsExactly("a1", "a closed", "b2", "b3", "b closed");
    }

    @Test
    void aStreamThatEndsEarlyClosesTheBranchesThatNeverStarted() {
        try (Stream<Integer> rows = lists.lazy(watched("a", 1, 2), watched("b", 3))) {
            assertThat(rows.findFirst()).contains(1);
        }
        assertThat(events).containsExactlyInAnyOrder("a1", "a closed", "b closed");
    }

    @Test
    void aStreamThatFailsQuotesThePredicateAndClosesItsSources() {
        assertThatThrownBy(() -> lists.lazy(watched("a", 1), watched("b", 0, 1)).toList())
                .isInstanceOf(RuleException.class)
                .hasCauseInstanceOf(ArithmeticException.class)
                .hasMessageContaining("12 / ?n");
        assertThat(events).containsExactly("a1", "a closed", "b0", "b closed");
    }

    @OnDatabases(Db.H2)
    void branchesShareOneQueryOfTheColumnsThatEitherReads(TestDb db) {
        db.run(
                "CREATE TABLE employee (id INT, name VARCHAR(9), town VARCHAR(9), pay INT)",
                "INSERT INTO employee VALUES (1, 'Al', 'Oslo', 10)");
        Office office = new RuleUnionTest_OfficeImpl(db.database());
        String sql = "SELECT name, town FROM employee ORDER BY id";

        assertThat(office.words()).containsExactlyInAnyOrder("Al", "Oslo");
        assertThat(office.eachWord().toList()).containsExactlyInAnyOrder("Al", "Oslo");
        assertThat(db.sent()).containsExactly(sql, sql);
    }
}
