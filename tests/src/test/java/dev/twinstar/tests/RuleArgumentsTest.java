package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Rule;
import dev.twinstar.runtime.Database;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Rules whose sources take arguments. */
class RuleArgumentsTest {
    record Product(int id, String name, String shelf, int stock) {}

    record Named(int id, String name) {}

    record Pair(int left, int right) {}

    @Queries
    interface Store {
        @Query("SELECT ** FROM product WHERE id IN (:ids)")
        List<Product> products(List<Integer> ids);

        @Rule("[ids :> ?id]; [products(?id) :> id=?id name=?name]")
        List<Named> named(Stream<Integer> ids);

        @Query("SELECT ** FROM product WHERE id = :id")
        Optional<Product> product(int id);

        @Rule("[ids :> ?id]; [product(?id) :> name=?name]")
        List<Named> oneByOne(List<Integer> ids);

        @Query("SELECT ** FROM product WHERE id IN (:ids) AND shelf = :shelf AND stock >= :least")
        Stream<Product> stocked(Set<Integer> ids, String shelf, int least);

        @Rule("[ids :> ?result]; [not stocked(?result, \"A\") :> id=?result]")
        List<Integer> lacking(List<Integer> ids, int least);

        @Query("SELECT id FROM wanted")
        Stream<Integer> wanted();

        @Rule("[wanted :> ?id]; [products(?id) :> id=?id stock=?stock]; [sum ?stock :> ?result]")
        long wantedStock();

        @Rule("[products :> ?id ?name _ _]")
        List<Named> names(List<Integer> ids);

        @Rule("[asked :> ?id]; [names(?id) :> ?id ?name]; [count ?name :> ?result]")
        long throughARule(Stream<Integer> asked);
    }

    @Queries
    interface Numbers {
        /** Each number that is not a multiple of five, with its third. */
        default List<Pair> thirds(Collection<Integer> numbers, List<Object> calls) {
            calls.add(numbers);
            return numbers.stream()
                    .filter(number -> number % 5 != 0)
                    .map(number -> new Pair(number, number / 3))
                    .toList();
        }

        @Rule("[numbers :> ?left]; [thirds(?left) :> ?left ?middle]; [thirds(?middle) :> ?middle ?right]")
        Stream<Pair> ninths(Stream<Integer> numbers, List<Object> calls);

        @Rule("[numbers :> !n]; [thirds(!n) :> !n !!result]")
        List<Integer> thirdOrNull(List<Integer> numbers, List<Object> calls);

        @Rule("[numbers :> ?n]; ?n % 4 :> ?left; [count :> ?c]; (int) ?c :> ?k; [thirds(?k) :> ?k ?right]")
        List<Pair> afterGroups(List<Integer> numbers, List<Object> calls);

        @Rule("[starts :> ?result]")
        @Rule("[shrunk :> ?n]; [thirds(?n) :> ?n ?result]")
        Set<Integer> shrunk(List<Integer> starts, List<Object> calls);

        @Rule("[numbers :> ?left]; [thirds(?left) :> ?left ?right]; [limit 2]")
        List<Pair> firstTwo(Stream<Integer> numbers, List<Object> calls);

        @Rule("[numbers :> ?left]; [thirds(?left) :> ?left ?right]; [order ?left desc]; [limit 2]")
        Stream<Pair> lastTwo(Stream<Integer> numbers, List<Object> calls);

        @Rule("[numbers :> ?result]; [exists thirds(?result) :> ?result ?third]; ?third > 1")
        List<Integer> large(List<Integer> numbers, List<Object> calls);

        default List<Pair> withDigits(List<Integer> wanted) {
            return wanted.stream()
                    .flatMap(number -> Stream.of(new Pair(number, number % 10), new Pair(number, 5)))
                    .toList();
        }

        @Rule("[withDigits :> ?left ?right]; [top 1 per ?left by ?right desc]")
        List<Pair> highest(List<Integer> wanted);

        @Rule("[numbers :> ?n]; [highest(?n) :> ?n ?digit]; [sum ?digit :> ?result]")
        long sumOfHighest(Stream<Integer> numbers);

        default int[] between(int from, long to, List<Object> calls) {
            calls.add(from + ".." + to);
            return IntStream.range(from, (int) to).toArray();
        }

        @Rule("[pairs :> ?a ?b]; [between(?a, ?b) :> ?result]")
        List<Integer> ranges(List<Pair> pairs, List<Object> calls);

        @Rule("[numbers :> ?n]; ?n + 0 :> ?from; [between(?from, end) :> ?v]; [count ?v :> ?result]")
        long upTo(Stream<Integer> numbers, int end, List<Object> calls);

        @Rule("[between(1, 4) :> ?result]")
        Stream<Integer> constant(List<Object> calls);

        default @Nullable String word(@Nullable Integer number) {
            return number == null ? "none" : number == 0 ? null : "some";
        }

        default String strict(int number) {
            return "some";
        }

        @Rule("[numbers :> !n]; [word(!n) :> ?w]; [strict(!n) :> !!s]; ?w + !!s :> ?result")
        List<String> words(List<Integer> numbers);
    }

    private final Numbers numbers = new RuleArgumentsTest_NumbersImpl();
    private final List<Object> calls = new ArrayList<>();

    private static Store store(TestDb db) {
        db.run(
                "CREATE TABLE product (id INT, name VARCHAR(9), shelf VARCHAR(9), stock INT)",
                "INSERT INTO product VALUES (1, 'nut', 'A', 5), (2, 'bolt', 'A', 0), (3, 'pin', 'B', 7), (2400, 'cog', 'B', 9)");
        return new RuleArgumentsTest_StoreImpl(db.database());
    }

    private static Stream<Integer> below(int end) {
        return IntStream.range(0, end).boxed();
    }

    @OnDatabases
    void aQueryGetsTheValuesAndFetchesWhatIsRead(TestDb db) {
        Store store = store(db);

        assertThat(store.named(Stream.empty())).isEmpty();
        assertThat(store.named(Stream.of(3, 1, 9, 3)))
                .containsExactly(new Named(3, "pin"), new Named(1, "nut"), new Named(3, "pin"));
        assertThat(db.sent()).singleElement().asString().startsWith("SELECT id, name FROM product WHERE ");
        assertThat(store.lacking(List.of(1, 2, 3), 1)).containsExactly(2, 3);
        assertThat(db.lastSent()).startsWith("SELECT id FROM product WHERE ");
        assertThat(db.openConnections()).isZero();
    }

    @OnDatabases({Db.H2, Db.POSTGRESQL})
    void aQueryOfOneValueRunsOnceForEach(TestDb db) {
        assertThat(store(db).oneByOne(List.of(1, 9, 1, 9))).containsExactly(new Named(1, "nut"), new Named(1, "nut"));
        assertThat(db.sent()).hasSize(2).containsOnly("SELECT name FROM product WHERE id = ?");
    }

    @OnDatabases(Db.H2)
    void aRuleThatIsCalledSharesNothingBetweenChunks(TestDb db) {
        assertThat(store(db).throughARule(below(2500))).isEqualTo(4);
        assertThat(db.sent()).hasSize(3).allMatch(sql -> sql.startsWith("SELECT id, name FROM"));
    }

    @Test
    void aTopPerTheJoinedValueIsTheSameInEveryChunk() {
        assertThat(numbers.sumOfHighest(below(2500))).isEqualTo(250 * (6 * 5 + 6 + 7 + 8 + 9));
    }

    @OnDatabases
    void theDriverMayBeAStreamOnTheSameConnection(TestDb db) throws SQLException {
        store(db);
        db.run(
                "CREATE TABLE wanted (id INT)",
                below(2500)
                        .map(id -> "(" + id + ")")
                        .collect(Collectors.joining(",", "INSERT INTO wanted VALUES ", "")));
        try (Connection connection = db.connect()) {
            Database database = Database.of(connection);
            Store store = new RuleArgumentsTest_StoreImpl(database);

            assertThat(store.wantedStock()).isEqualTo(21);
            assertThat(database.<Long, RuntimeException>inTransaction(store::wantedStock))
                    .isEqualTo(21);
        }
    }

    @Test
    void aChainGivesTheSameWhereverChunksAreCut() {
        for (int size : List.of(0, 999, 1000, 1001, 3500)) {
            assertThat(numbers.ninths(below(size), calls).toList())
                    .isEqualTo(below(size)
                            .filter(n -> n % 5 != 0 && n / 3 % 5 != 0)
                            .map(n -> new Pair(n, n / 9))
                            .toList());
        }
        assertThat(calls)
                .allSatisfy(call ->
                        assertThat((Collection<?>) call).hasSizeBetween(1, 1000).doesNotHaveDuplicates());
    }

    @Test
    void anEndlessStreamIsReadAChunkAtATime() {
        assertThat(numbers.ninths(Stream.iterate(9, n -> n + 1), calls).findFirst())
                .contains(new Pair(9, 1));
        assertThat(calls).hasSize(3);
    }

    @Test
    void aNullIsPassedOnlyToANullableParameter() {
        assertThat(numbers.thirdOrNull(Arrays.asList(6, null, 5), calls)).containsExactly(2, null, null);
        assertThat(numbers.thirdOrNull(Collections.singletonList(null), calls)).containsExactly((Integer) null);
        assertThat(calls).containsExactly(List.of(6, 5));
        assertThat(numbers.words(Arrays.asList(null, 0, 1))).containsExactly("nonenull", "somesome");
    }

    @Test
    void aRecursionAsksOnceInEachRound() {
        assertThat(numbers.shrunk(List.of(81, 63), calls)).containsExactlyInAnyOrder(81, 63, 27, 21, 9, 7, 3, 2, 1, 0);
        assertThat(calls)
                .containsExactly(List.of(81, 63), List.of(27, 21), List.of(9, 7), List.of(3, 2), List.of(1, 0));
    }

    @Test
    void aLimitEndsTheCallsAndAnOrderWaitsForTheLast() {
        assertThat(numbers.firstTwo(Stream.iterate(0, n -> n + 1), calls))
                .containsExactly(new Pair(1, 0), new Pair(2, 0));
        assertThat(calls).hasSize(1);
        assertThat(numbers.lastTwo(below(1003), calls)).containsExactly(new Pair(1002, 334), new Pair(1001, 333));
    }

    @Test
    void existsAsksForAChunkToo() {
        assertThat(numbers.large(List.of(3, 6, 10, 6), calls)).containsExactly(6, 6);
        assertThat(calls).containsExactly(List.of(3, 6, 10));
    }

    @Test
    void groupsAreLookedUpToo() {
        assertThat(numbers.afterGroups(below(21).toList(), calls)).containsExactly(new Pair(0, 2));
        assertThat(calls).containsExactly(List.of(6, 5));
    }

    @Test
    void eachCombinationOfValuesIsOneCall() {
        assertThat(numbers.ranges(List.of(new Pair(1, 3), new Pair(1, 2), new Pair(1, 3)), calls))
                .containsExactly(1, 2, 1, 1, 2);
        assertThat(numbers.constant(calls)).containsExactly(1, 2, 3);
        assertThat(calls).containsExactly("1..3", "1..2", "1..4");
    }

    @Test
    void aStreamsValuesAreForgottenOnlyWhenThereAreMany() {
        assertThat(numbers.upTo(below(3000).map(n -> n % 1000), 2, calls)).isEqualTo(9);
        assertThat(calls).hasSize(1000);
        calls.clear();
        assertThat(numbers.upTo(below(3000).map(n -> n % 1500), 2, calls)).isEqualTo(6);
        assertThat(calls).hasSize(3000);
    }
}
