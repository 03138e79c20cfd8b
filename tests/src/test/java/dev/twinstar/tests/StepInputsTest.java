package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.twinstar.Batch;
import dev.twinstar.Independent;
import dev.twinstar.Ordered;
import dev.twinstar.Parallel;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Rule;
import dev.twinstar.Transaction;
import dev.twinstar.Update;
import dev.twinstar.When;
import dev.twinstar.runtime.Database;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/** Inputs that run at once, that are streams, or that fail. A plan that deadlocks fails by the timeout. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StepInputsTest {
    record Sale(long id, String item, int cents) {}

    record Total(int total) {}

    @Queries
    interface AtOnce {
        default int a(Callable<Integer> work) throws Exception {
            return work.call();
        }

        default int b(Callable<Integer> work) throws Exception {
            return work.call();
        }

        default int c(Callable<Integer> work) throws Exception {
            return work.call();
        }

        default int pair(int a, int b) {
            return a + b;
        }

        default int total(int pair, int c) {
            return pair + c;
        }

        @Parallel
        Total parallel(Callable<Integer> work) throws Exception;

        default void element(String name, int pair, int c) {}

        @Ordered("parallel(element(each names))")
        void inPlace(List<String> names, Callable<Integer> work) throws Exception;

        @Ordered
        Total ordered(Callable<Integer> work) throws Exception;

        @Independent
        @Query("SELECT count(*) FROM sale")
        int size();

        default int same(int size) {
            return size;
        }

        record Same(int same) {}

        @Transaction
        @Ordered
        Same held();

        @Query("SELECT max(cents) FROM sale")
        int most();

        @Query("SELECT min(cents) FROM sale")
        int least();

        default int spread(int most, int least) {
            return most - least;
        }

        default void show(Same held, int size, int spread, List<Object> out) {
            out.addAll(List.of(held.same(), size, spread));
        }

        @Parallel("show")
        void crowded(List<Object> out);

        @Independent
        @Update("DELETE FROM sale WHERE id = 1")
        int removed();

        default void after(int removed, int most, List<Object> out) {
            out.add(most);
        }

        @Parallel("after")
        void writeThenRead(List<Object> out);
    }

    @Queries
    interface Streams {
        @Query("SELECT ** FROM sale ORDER BY id")
        Stream<Sale> sales();

        @Query("SELECT max(cents) FROM sale")
        int most();

        default void first(Stream<Sale> sales, int most, List<Object> out) {
            out.add(sales.map(Sale::item).findFirst().orElseThrow() + most);
        }

        @Rule("[sales :> id=?id]; ?id + 10 :> ?result")
        Stream<Long> later(Stream<Sale> sales);

        @Batch("INSERT INTO copy VALUES (:later)")
        void copyIds(Stream<Long> later);

        @Batch("INSERT INTO copy VALUES (:sales.cents)")
        void copyCents(Stream<Sale> sales);

        @Ordered("copyIds")
        void throughARule();

        @Ordered("copyCents")
        void straight();

        @Parallel("first")
        void peek(List<Object> out);

        default Stream<String> lines(Consumer<String> log) {
            log.accept("open lines");
            return Stream.of("3", "4").onClose(() -> log.accept("close lines"));
        }

        /** Its stream is a new one, which would not close the lines by itself. */
        default Stream<Long> ids(Stream<String> lines, Consumer<String> log) {
            log.accept("open ids");
            return Stream.of(0)
                    .flatMap(once -> lines.toList().stream())
                    .map(Long::valueOf)
                    .onClose(() -> log.accept("close ids"));
        }

        @When(before = "starting")
        @Batch("INSERT INTO sale (id) VALUES (:ids)")
        void insert(Stream<Long> ids, Consumer<String> log);

        default void starting(Consumer<String> log) {
            log.accept("insert");
        }

        @Ordered("insert")
        void load(Consumer<String> log);
    }

    @Queries
    interface Failing {
        default String download(Consumer<String> log) {
            log.accept("download");
            return "text";
        }

        default int shop() {
            return 7;
        }

        default void alert(Throwable problem, int shop, Consumer<String> log) {
            log.accept("alert " + shop + " " + problem.getMessage());
        }

        default void keep(String download, Consumer<String> log) {
            log.accept("keep " + download);
        }

        default void begun(Consumer<String> log) {
            log.accept("begun");
        }

        @When(
                before = "begun",
                failure = {"keep", "alert"})
        default void load(String download, int shop, Consumer<String> log) {
            log.accept("load");
        }

        @Ordered("load")
        void job(Consumer<String> log);

        default List<String> pages(String download) {
            return List.of(download);
        }

        @Parallel("load(each pages)")
        void eachPage(Consumer<String> log);
    }

    private final List<Object> out = new ArrayList<>();
    private final IllegalStateException failure = new IllegalStateException("503");

    @BeforeEach
    void fill(TestDb db) {
        db.run(
                "CREATE TABLE sale (id BIGINT, item VARCHAR(9), cents INT)",
                "INSERT INTO sale VALUES (1, 'tea', 300), (2, 'jam', 40)");
    }

    private Consumer<String> failingAt(String event) {
        out.clear();
        return happened -> {
            out.add(happened);
            if (happened.equals(event)) {
                throw failure;
            }
        };
    }

    private static HikariDataSource poolOfOne(TestDb db) {
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl(db.url());
        config.setMaximumPoolSize(1);
        config.setConnectionTimeout(5_000);
        return new HikariDataSource(config);
    }

    @OnDatabases(Db.H2)
    void theInputsOfAParallelPlanMeetAtAnyDepth(TestDb db) throws Exception {
        CyclicBarrier all = new CyclicBarrier(3);

        Total arrivals = new StepInputsTest_AtOnceImpl(Database.of(db.dataSource())).parallel(all::await);

        assertThat(arrivals.total()).isEqualTo(2 + 1);
        new StepInputsTest_AtOnceImpl(Database.of(db.dataSource())).inPlace(List.of("only"), all::await);
    }

    @OnDatabases(Db.H2)
    void inAnOrderedPlanOrATransactionTheyStayOnTheCallersThread(TestDb db) throws Exception {
        Database database = Database.of(db.dataSource());
        AtOnce plans = new StepInputsTest_AtOnceImpl(database);
        Thread caller = Thread.currentThread();
        Callable<Integer> onCaller = () -> Thread.currentThread().equals(caller) ? 1 : 0;

        assertThat(plans.ordered(onCaller).total()).isEqualTo(3);
        assertThat(database.inTransaction(() -> plans.parallel(onCaller)).total())
                .isEqualTo(3);
    }

    @OnDatabases(Db.H2)
    void theFailureOfOneComesOutAsItIs(TestDb db) {
        assertThatThrownBy(() -> new StepInputsTest_AtOnceImpl(Database.of(db.dataSource())).parallel(() -> {
                    throw failure;
                }))
                .isSameAs(failure);
    }

    @OnDatabases(Db.H2)
    void oneConnectionAndOneThreadAreEnough(TestDb db) {
        ExecutorService one = Executors.newSingleThreadExecutor();
        try (HikariDataSource pool = poolOfOne(db)) {
            new StepInputsTest_AtOnceImpl(Database.of(pool)).crowded(out);
            new StepInputsTest_AtOnceImpl(Database.builder(pool).executor(one).build()).crowded(out);
        } finally {
            one.shutdown();
        }

        assertThat(out).containsExactly(2, 2, 260, 2, 2, 260);
    }

    @OnDatabases(Db.H2)
    void inputsBesideAWriteKeepTheirOrder(TestDb db) {
        Queue<Runnable> offered = new ConcurrentLinkedQueue<>();

        new StepInputsTest_AtOnceImpl(
                        Database.builder(db.dataSource()).executor(offered::add).build())
                .writeThenRead(out);

        assertThat(out).containsExactly(40);
        assertThat(offered).isEmpty();
    }

    @OnDatabases
    void aStreamIsNarrowedOpenedLastAndGivesItsConnectionBack(TestDb db) {
        List<String> sent = new ArrayList<>();
        try (HikariDataSource pool = poolOfOne(db)) {
            new StepInputsTest_StreamsImpl(Database.builder(pool)
                            .listener(event -> sent.add(event.sql()))
                            .build())
                    .peek(out);

            assertThat(pool.getHikariPoolMXBean().getActiveConnections()).isZero();
        }
        assertThat(out).containsExactly("tea300");
        assertThat(sent).containsExactly("SELECT max(cents) FROM sale", "SELECT item FROM sale ORDER BY id");
    }

    @OnDatabases(Db.H2)
    void aQuerysStreamFeedsABatchDirectlyOrThroughARule(TestDb db) {
        db.run("CREATE TABLE copy (n BIGINT)");
        Streams streams = new StepInputsTest_StreamsImpl(db.database());

        streams.throughARule();
        streams.straight();

        assertThat(db.rows("SELECT n FROM copy ORDER BY n")).containsExactly("11", "12", "40", "300");
    }

    @OnDatabases(Db.H2)
    void aChainOfStreamsIsClosedAfterItsStepWhateverFails(TestDb db) {
        Streams streams = new StepInputsTest_StreamsImpl(db.database());
        List<String> whole = List.of("open lines", "open ids", "insert", "close ids", "close lines");

        streams.load(failingAt("nothing"));
        assertThat(out).isEqualTo(whole);
        assertThat(db.rows("SELECT id FROM sale ORDER BY id")).containsExactly("1", "2", "3", "4");

        for (String event : List.of("insert", "close ids", "close lines")) {
            assertThatThrownBy(() -> streams.load(failingAt(event))).hasStackTraceContaining("503");
            assertThat(out).as(event).isEqualTo(whole);
        }
        assertThatThrownBy(() -> streams.load(failingAt("open ids"))).isSameAs(failure);
        assertThat(out).containsExactly("open lines", "open ids", "close lines");
    }

    @OnDatabases(Db.H2)
    void whenAnInputFailsTheFailureHandlersThatDoNotNeedItRun(TestDb db) {
        Failing jobs = new StepInputsTest_FailingImpl(db.database());

        assertThatThrownBy(() -> jobs.job(failingAt("download")))
                .isSameAs(failure)
                .hasNoSuppressedExceptions();
        assertThat(out).containsExactly("download", "alert 7 503");

        assertThatThrownBy(() -> jobs.eachPage(failingAt("download"))).isSameAs(failure);
        assertThat(out).containsExactly("download", "alert 7 503");

        assertThatThrownBy(() -> jobs.job(failingAt("load"))).isSameAs(failure);
        assertThat(out).containsExactly("download", "begun", "load", "keep text", "alert 7 503");
    }
}
