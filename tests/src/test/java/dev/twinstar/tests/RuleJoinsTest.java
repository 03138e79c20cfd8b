package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.Queries;
import dev.twinstar.Rule;
import dev.twinstar.runtime.RuleException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** {@code exists}, {@code distinct}, a generator's condition, and when a map runs beside a join. */
class RuleJoinsTest {
    record Customer(int id, int credit) {}

    record Order(long id, int customer, int total) {}

    record Large(int customer, long count) {}

    record Text(int id, String text) {}

    record Opened(int id, Stream<String> lines) {}

    record Sides(int id, @Nullable String ours, @Nullable String theirs) {}

    record Totals(long count, BigDecimal sum, BigDecimal mean) {}

    @Queries
    interface Rules {
        @Rule("""
                [customers :> id=?result credit=?credit];
                [exists orders :> customer=?result total=?total];
                ?total > ?credit;
                """)
        List<Integer> overCredit(List<Customer> customers, List<Order> orders);

        @Rule("""
                [customers :> id=?customer credit=?credit];
                [orders :> id=!!order customer=?customer total=?total if ?total > ?credit];
                [count !!order :> ?count];
                """)
        List<Large> largeOrders(List<Customer> customers, List<Order> orders);

        @Rule("[customers :> ?result ?credit]; [not orders :> customer=?result if ?credit > 10]")
        List<Integer> conditionInsideNot(List<Customer> customers, List<Order> orders);

        @Rule("[left :> ?id !!ours]; [right :> ?id !!theirs if !!#ours < !!#theirs]")
        Stream<Sides> full(Stream<Text> left, List<Text> right);

        @Rule("[amounts :> !a]; [count distinct !a :> ?count]; [sum distinct !a :> ?sum]; [avg distinct !a :> ?mean]")
        Totals totals(List<@Nullable BigDecimal> amounts);

        @Rule(
                "[words :> ?w]; [count distinct (?w + \"\").getBytes(java.nio.charset.StandardCharsets.UTF_8) :> ?result]")
        long distinctBytes(List<String> words);

        @Rule("[exists :> ?x]; [where :> ?x]; [exists or :> ?x]; [sum distinct * ?x :> ?result]")
        long namesAreFree(int[] exists, int[] where, int[] or, long distinct);

        default List<Order> ordersOf(List<Integer> customers) {
            return ORDERS.stream()
                    .filter(order -> customers.contains(order.customer()))
                    .toList();
        }

        @Rule("""
                [customers :> ?customer ?credit]; [names :> ?customer ?name]; ?credit + 5 :> int ?most;
                ?name.length() :> int ?size; [ordersOf(?customer) :> customer=?customer total=?total];
                [exists ordersOf(?customer) :> customer=?customer total=?other if ?other > ?total];
                ?most + ?size + ?total :> ?result
                """)
        List<Integer> afterCalls(List<Customer> customers, List<Text> names);

        @Rule("[kinds :> ?id \"number\"]; [values :> ?id ?text]; Integer.parseInt(?text) :> ?result")
        List<Integer> mapOfTheTable(List<Text> kinds, List<Text> values);

        @Rule("""
                [lines :> ?line]; ?line.split("=") :> ?parts; Integer.parseInt(?parts[0]) :> ?id;
                Integer.parseInt(?parts[1]) :> ?result; [kinds :> ?id "number"]
                """)
        List<Integer> mapOfTheDriver(Stream<String> lines, List<Text> kinds);

        @Rule("[left :> ?id ?a]; [right :> ?id ?b]; label.apply(?a) :> ?ours; label.apply(?b) :> ?theirs")
        List<Sides> labelled(List<Text> left, List<Text> right, UnaryOperator<@Nullable String> label);

        @Rule("""
                [columns :> ?id _]; [lines :> ?column ?line]; ?line.split("=") :> ?parts;
                Integer.parseInt(?parts[0]) :> ?id; ?column + 1 :> int ?place; ?parts[?place] :> String ?result
                """)
        List<String> mapForAnUntypedValue(Stream<Text> columns, List<Text> lines);

        @Rule("[files :> ?id ?lines]; ?lines :>* ?result; [owners :> ?id _]")
        List<String> streamInARow(Stream<Opened> files, List<Text> owners);

        @Rule("[files :> ?id ?text]; ?text.lines() :> Stream<String> ?lines; ?lines :>* ?result; [owners :> ?id _]")
        List<String> streamFromAMap(Stream<Text> files, List<Text> owners);
    }

    private static final List<Customer> CUSTOMERS =
            List.of(new Customer(1, 10), new Customer(2, 50), new Customer(3, 0));
    private static final List<Order> ORDERS =
            List.of(new Order(1, 1, 20), new Order(2, 1, 5), new Order(3, 1, 30), new Order(4, 2, 20));

    private final Rules rules = new RuleJoinsTest_RulesImpl();

    @Test
    void existsKeepsARowOnceHoweverManyMatch() {
        assertThat(rules.overCredit(CUSTOMERS, ORDERS)).containsExactly(1);
    }

    @Test
    void aConditionDecidesWhatMatchesAndDropsNoRow() {
        assertThat(rules.largeOrders(CUSTOMERS, ORDERS))
                .containsExactlyInAnyOrder(new Large(1, 2), new Large(2, 0), new Large(3, 0));
        assertThat(rules.conditionInsideNot(CUSTOMERS, ORDERS)).containsExactlyInAnyOrder(1, 3);
    }

    @Test
    void inAFullJoinRowsThatFailTheConditionComeOutAlone() {
        try (Stream<Sides> rows = rules.full(
                Stream.of(new Text(1, "1"), new Text(2, "5")),
                List.of(new Text(1, "2"), new Text(1, "0"), new Text(2, "4")))) {
            assertThat(rows)
                    .containsExactlyInAnyOrder(
                            new Sides(1, "1", "2"),
                            new Sides(1, null, "0"),
                            new Sides(2, "5", null),
                            new Sides(2, null, "4"));
        }
    }

    @Test
    void distinctValuesAreThoseThatAJoinTellsApart() {
        BigDecimal shorter = new BigDecimal("1.5");
        BigDecimal longer = new BigDecimal("1.50");
        Totals expected = new Totals(2, new BigDecimal("2.50"), new BigDecimal("1.25"));

        assertThat(rules.totals(Arrays.asList(shorter, null, longer, BigDecimal.ONE)))
                .isEqualTo(expected);
        assertThat(rules.totals(List.of(longer, BigDecimal.ONE, shorter))).isEqualTo(expected);
        assertThat(rules.distinctBytes(List.of("a", "b", "a"))).isEqualTo(2);
    }

    @Test
    void existsAndWaitingMapsWorkAfterASourceWithArguments() {
        assertThat(rules.afterCalls(CUSTOMERS, List.of(new Text(1, "Al"), new Text(2, "Bo"))))
                .containsExactlyInAnyOrder(15 + 2 + 20, 15 + 2 + 5);
    }

    @Test
    void theNewWordsAreStillNames() {
        int[] values = {2, 2};
        assertThat(rules.namesAreFree(values, new int[] {2}, values, 10)).isEqualTo(40);
    }

    @Test
    void aMapDoesNotRunOnARowThatAnInnerJoinDrops() {
        List<Text> kinds = List.of(new Text(1, "number"), new Text(2, "word"));

        assertThat(rules.mapOfTheTable(kinds, List.of(new Text(1, "42"), new Text(2, "hello"))))
                .containsExactly(42);
        assertThat(rules.mapOfTheDriver(Stream.of("1=42", "2=hello"), kinds)).containsExactly(42);
        assertThatThrownBy(() -> rules.mapOfTheTable(kinds, List.of(new Text(1, "hello"))))
                .isInstanceOf(RuleException.class)
                .hasMessageContaining("Integer.parseInt(?text)");
    }

    @Test
    void aMapDoesNotWaitIfAJoinWouldHaveToStoreAValueOfUnseenType() {
        assertThat(rules.mapForAnUntypedValue(Stream.of(new Text(7, "")), List.of(new Text(1, "7=a=b"))))
                .containsExactly("b");
    }

    @Test
    void everyMatchOfAJoinGetsTheElementsOfAStream() {
        List<Text> owners = List.of(new Text(1, "Al"), new Text(1, "Bo"));

        assertThat(rules.streamInARow(Stream.of(new Opened(1, Stream.of("a", "b"))), owners))
                .containsExactlyInAnyOrder("a", "a", "b", "b");
        assertThat(rules.streamFromAMap(Stream.of(new Text(1, "a\nb")), owners))
                .containsExactlyInAnyOrder("a", "a", "b", "b");
    }

    @Test
    void aMapRunsOnceForARowThatAJoinRepeats() {
        List<String> calls = new ArrayList<>();

        List<Sides> rows = rules.labelled(
                List.of(new Text(1, "a"), new Text(1, "b"), new Text(2, "unmatched")),
                List.of(new Text(1, "x"), new Text(1, "none"), new Text(3, "unmatched")),
                text -> {
                    calls.add(text);
                    return "none".equals(text) ? null : text + "!";
                });

        assertThat(rows).containsExactlyInAnyOrder(new Sides(1, "a!", "x!"), new Sides(1, "b!", "x!"));
        assertThat(calls).containsExactlyInAnyOrder("a", "b", "x", "none");
    }
}
