package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.Ordered;
import dev.twinstar.Parallel;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Sequential;
import dev.twinstar.Update;
import dev.twinstar.When;
import dev.twinstar.runtime.Database;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.lang.ref.WeakReference;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/** Arguments, {@code each}, and plans that are nested in place. A plan that deadlocks fails by the timeout. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StepTextTest {
    record Sale(long id, String item, int cents) {}

    interface Work {
        int on(int number) throws Exception;
    }

    @Queries
    interface Jobs {
        @Query("SELECT ** FROM sale WHERE id >= :from ORDER BY id")
        List<Sale> sales(long from);

        @Query("SELECT count(*) FROM sale")
        int count();

        @Update("INSERT INTO sale VALUES (9, :file, 0)")
        int load(String file);

        default void report(int count, Queue<Object> out) {
            out.add(count);
        }

        default void email(String text, Queue<Object> out) {
            out.add(text);
        }

        @Sequential({"report", "parallel(load(each files), load('extra.csv'))", "report"})
        @When(success = "email('it worked')")
        void nightly(List<String> files, Queue<Object> out);

        record Loaded(List<Integer> load) {}

        @Parallel(value = "load(each files)", atOnce = 4)
        Loaded loadAll(List<String> files);

        default void items(List<Sale> sales, Queue<Object> out) {
            out.add(sales.get(0).item());
        }

        default void cents(List<Sale> rows, Queue<Object> out) {
            out.add(rows.get(0).cents());
        }

        @Ordered({"items(sales(1))", "cents(sales(from = 1))", "items(sales(2))"})
        void equalArguments(Queue<Object> out);

        @Ordered({"items(sales(a))", "items(sales(b))"})
        void pair(long a, long b, Queue<Object> out);

        @Ordered({"pair", "pair(b, a)", "pair(2, 2)"})
        void swapped(long a, long b, Queue<Object> out);

        @Ordered("cents")
        void centsOf(List<Sale> rows, Queue<Object> out);

        @Ordered({"items", "centsOf(sales)"})
        void renamed(long from, Queue<Object> out);

        @Ordered({"items", "sequential(cents(sales), parallel(items, cents(sales)))", "items"})
        void nested(long from, Queue<Object> out);

        @Ordered({"items", "sequential(cents(sales))"})
        void readsWhatItWasGiven(List<Sale> sales, Queue<Object> out);

        @Ordered("readsWhatItWasGiven")
        void gives(long from, Queue<Object> out);

        default void one(Sale sale, int count, Queue<Object> out) {
            out.add(sale.item() + count);
        }

        @Ordered("one(each sales)")
        void eachInOrder(long from, Queue<Object> out);

        @Sequential("one(each sales)")
        void eachAfresh(long from, Queue<Object> out);

        @Ordered({"items", "cents(sales)", "report"})
        void ofOne(long from, Queue<Object> out);

        @Ordered("ofOne(each starts)")
        void eachWithItsInputs(Queue<Object> out, long... starts);

        default Object parsed(int number) {
            return new Object();
        }

        default void watch(Object parsed, List<WeakReference<Object>> seen) {
            if (!seen.isEmpty()) {
                System.gc();
                assertThat(seen.get(0).get()).isNull();
            }
            seen.add(new WeakReference<>(parsed));
        }

        @Ordered("watch")
        void watchOne(int number, List<WeakReference<Object>> seen);

        @Ordered("watchOne(each numbers)")
        void watchAll(List<Integer> numbers, List<WeakReference<Object>> seen);

        default void values(
                String s,
                char c,
                DayOfWeek day,
                byte b,
                long l,
                float f,
                BigDecimal d,
                Boolean yes,
                Object none,
                Queue<Object> out) {
            out.addAll(List.of(s, c, day, b, l, f, d, yes, String.valueOf(none)));
        }

        @When(success = "email(result)")
        default String greeting(Queue<Object> out) {
            return "hello";
        }

        @Ordered({"values('it''s \"$L\" */ \\u0022\n', '''', 'MONDAY', -128, 010, 0.1, 1.50, true, null)", "greeting"})
        void literals(Queue<Object> out);

        default int apply(int number, Work work) throws Exception {
            return work.on(number);
        }

        default void also(int number, Work work) throws Exception {
            work.on(number);
        }

        record Applied(List<Integer> apply) {}

        @Parallel("apply(each numbers)")
        Applied applyAll(List<Integer> numbers, Work work) throws Exception;

        @Parallel(
                value = {"apply(each numbers)", "also(-1)", "parallel(also(-2), also(each numbers))"},
                atOnce = 2)
        Applied twoAtOnce(List<Integer> numbers, Work work) throws Exception;
    }

    private final Queue<Object> out = new ConcurrentLinkedQueue<>();
    private Jobs jobs;

    @BeforeEach
    void fill(TestDb db) {
        db.run(
                "CREATE TABLE sale (id BIGINT, item VARCHAR(9), cents INT)",
                "INSERT INTO sale VALUES (1, 'tea', 300), (2, 'jam', 40)");
        jobs = new StepTextTest_JobsImpl(db.database());
    }

    /** The select lists that a plan sends. */
    private List<String> lists(TestDb db, Runnable plan) {
        db.sent().clear();
        out.clear();
        plan.run();
        return db.sent().stream()
                .map(sql -> sql.replaceAll("SELECT | FROM .*", ""))
                .toList();
    }

    private static List<Integer> upTo(int count) {
        return IntStream.range(0, count).boxed().toList();
    }

    @OnDatabases({Db.H2, Db.POSTGRESQL})
    void aNightlyJobLoadsItsFiles(TestDb db) {
        jobs.nightly(List.of("a.csv", "b.csv"), out);

        assertThat(out).containsExactly(2, 5, "it worked");
        assertThat(db.rows("SELECT item FROM sale WHERE id = 9 ORDER BY item"))
                .containsExactly("a.csv", "b.csv", "extra.csv");
        assertThat(jobs.loadAll(List.of("c", "d", "c")).load()).containsExactly(1, 1, 1);
    }

    @OnDatabases(Db.H2)
    void usesWithEqualArgumentsAreOneInput(TestDb db) {
        assertThat(lists(db, () -> jobs.equalArguments(out))).containsExactly("item, cents", "item, cents");
        assertThat(out).containsExactly("tea", 300, "jam");
        assertThat(lists(db, () -> jobs.swapped(1, 2, out))).hasSize(3);
        assertThat(out).containsExactly("tea", "jam", "jam", "tea", "jam", "jam");
    }

    @OnDatabases(Db.H2)
    void nestedPlansShareAndNarrow(TestDb db) {
        assertThat(lists(db, () -> jobs.nested(1, out))).containsExactly("item", "cents", "item, cents");
        assertThat(lists(db, () -> jobs.gives(1, out))).containsExactly("item, cents");
        assertThat(out).containsExactly("tea", 300);
        assertThat(lists(db, () -> jobs.renamed(1, out))).containsExactly("id, item, cents");
        assertThat(out).containsExactly("tea", 300);
    }

    @OnDatabases(Db.H2)
    void elementsShareInputsAsThePlansKindSays(TestDb db) {
        assertThat(lists(db, () -> jobs.eachInOrder(1, out))).containsExactly("id, item, cents", "count(*)");
        assertThat(out).containsExactly("tea2", "jam2");
        assertThat(lists(db, () -> jobs.eachAfresh(1, out))).containsExactly("id, item, cents", "count(*)", "count(*)");
        assertThat(lists(db, () -> jobs.eachInOrder(3, out))).containsExactly("id, item, cents");
        assertThat(lists(db, () -> jobs.eachWithItsInputs(out, 1, 2)))
                .containsExactly("item, cents", "count(*)", "item, cents");
        assertThat(out).containsExactly("tea", 300, 2, "jam", 40, 2);
    }

    @OnDatabases(Db.H2)
    void literalsHaveTheTypesOfTheirParameters() {
        jobs.literals(out);

        assertThat(out)
                .containsExactly(
                        "it's \"$L\" */ \\u0022\n",
                        '\'',
                        DayOfWeek.MONDAY,
                        (byte) -128,
                        10L,
                        0.1f,
                        new BigDecimal("1.50"),
                        true,
                        "null",
                        "hello");
    }

    @OnDatabases(Db.H2)
    void theInputsOfAnElementAreDroppedWhenItEnds() {
        List<WeakReference<Object>> seen = new ArrayList<>();

        jobs.watchAll(upTo(2), seen);

        assertThat(seen).hasSize(2);
    }

    @OnDatabases(Db.H2)
    void emptyAndNullCollections() throws Exception {
        assertThat(jobs.applyAll(List.of(), number -> number).apply()).isEmpty();
        assertThatThrownBy(() -> jobs.applyAll(null, number -> number))
                .isInstanceOf(NullPointerException.class)
                .hasMessageStartingWith("numbers is null");
        assertThatThrownBy(() -> jobs.applyAll(Arrays.asList(1, null), number -> number))
                .hasMessage("each numbers gave null, where int is needed");
    }

    @OnDatabases(Db.H2)
    void manyElementsTakeFewTasksAndKeepTheirOrder(TestDb db) throws Exception {
        AtomicInteger tasks = new AtomicInteger();
        Jobs counted = new StepTextTest_JobsImpl(Database.builder(db.dataSource())
                .executor(task -> {
                    tasks.incrementAndGet();
                    new Thread(task).start();
                })
                .build());

        assertThat(counted.applyAll(upTo(100_000), number -> number).apply()).isEqualTo(upTo(100_000));
        assertThat(tasks).hasValue(16);
    }

    @OnDatabases(Db.H2)
    void atOnceBoundsAllThePlansSteps(TestDb db) throws Exception {
        AtomicInteger running = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        AtomicInteger begun = new AtomicInteger();
        CyclicBarrier firstTwo = new CyclicBarrier(2);

        Jobs.Applied applied = jobs.twoAtOnce(upTo(20), number -> {
            most.accumulateAndGet(running.incrementAndGet(), Math::max);
            if (begun.incrementAndGet() <= 2) {
                firstTwo.await();
            }
            Thread.sleep(1);
            running.decrementAndGet();
            return number;
        });

        assertThat(applied.apply()).isEqualTo(upTo(20));
        assertThat(begun).hasValue(42);
        assertThat(most).hasValue(2);
        ExecutorService one = Executors.newSingleThreadExecutor();
        try {
            Jobs cramped = new StepTextTest_JobsImpl(
                    Database.builder(db.dataSource()).executor(one).build());
            assertThat(cramped.twoAtOnce(upTo(20), number -> number).apply()).isEqualTo(upTo(20));
        } finally {
            one.shutdown();
        }
    }

    @OnDatabases(Db.H2)
    void aFailureOrAnInterruptDropsTheRest() {
        Exception failure = new Exception("bad file");
        AtomicInteger begun = new AtomicInteger();
        assertThatThrownBy(() -> jobs.twoAtOnce(upTo(1000), number -> {
                    begun.incrementAndGet();
                    throw failure;
                }))
                .isSameAs(failure);
        assertThat(begun).hasValueBetween(1, 2);

        Thread caller = Thread.currentThread();
        assertThatThrownBy(() -> jobs.applyAll(upTo(100_000), number -> {
                    caller.interrupt();
                    return number;
                }))
                .isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
    }
}
