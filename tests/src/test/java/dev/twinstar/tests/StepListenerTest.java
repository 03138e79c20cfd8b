package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.Ordered;
import dev.twinstar.Parallel;
import dev.twinstar.Queries;
import dev.twinstar.Update;
import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.StepEvent;
import dev.twinstar.runtime.StepInfo;
import dev.twinstar.runtime.StepListener;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Timeout;

/** What step listeners are told. Their order on one thread is in the model of random plans. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StepListenerTest {
    interface Action {
        void run(String file) throws Exception;
    }

    @Queries
    interface Jobs {
        default void load(String file, Action action) throws Exception {
            action.run(file);
        }

        @Parallel("load(each files)")
        void loadAll(List<String> files, Action action) throws Exception;

        @Ordered("loadAll")
        void nightly(List<String> files, Action action) throws Exception;

        @Update("INSERT INTO journal VALUES (:file)")
        void note(String file);
    }

    private final Queue<StepEvent> ended = new ConcurrentLinkedQueue<>();

    private Jobs jobs(TestDb db, StepListener first) {
        return new StepListenerTest_JobsImpl(Database.builder(db.dataSource())
                .stepListener(first)
                .stepListener(ended::add)
                .build());
    }

    @OnDatabases(Db.H2)
    void eachElementIsReportedToTheListenerThatItsStartGave(TestDb db) throws Exception {
        Queue<String> pairs = new ConcurrentLinkedQueue<>();
        StepListener tracing = new StepListener() {
            @Override
            public StepListener onStart(StepInfo step) {
                return event -> pairs.add(step.element() + "=" + event.element());
            }

            @Override
            public void onStep(StepEvent event) {
                pairs.add("the wrong listener");
            }
        };

        jobs(db, tracing).nightly(List.of("a", "b"), file -> {});

        assertThat(pairs).containsExactlyInAnyOrder("a=a", "b=b", "null=null");
        assertThat(ended)
                .allMatch(event -> event.failure() == null && event.duration().toNanos() > 0)
                .map(event -> "%s %s %s %d/%d"
                        .formatted(event.plan(), event.method(), event.element(), event.index(), event.count()))
                .containsExactlyInAnyOrder(
                        "Jobs.loadAll Jobs.load a 0/2",
                        "Jobs.loadAll Jobs.load b 1/2",
                        "Jobs.nightly Jobs.loadAll null -1/0");
    }

    @OnDatabases(Db.H2)
    void aListenerThatThrowsHarmsNeitherThePlanNorOtherListeners(TestDb db) throws Exception {
        Queue<String> loaded = new ConcurrentLinkedQueue<>();
        StepListener broken = new StepListener() {
            @Override
            public StepListener onStart(StepInfo step) {
                throw new IllegalStateException("a listener that is meant to fail");
            }

            @Override
            public void onStep(StepEvent event) {
                throw new AssertionError("a listener that is meant to fail");
            }
        };

        jobs(db, broken).loadAll(List.of("a"), loaded::add);

        assertThat(loaded).containsExactly("a");
        assertThat(ended).singleElement().matches(event -> event.failure() == null);
    }

    @OnDatabases(Db.H2)
    void aListenerHearsTheFailureAndCanWriteInACancelledPlan(TestDb db) {
        db.run("CREATE TABLE journal (name VARCHAR(9))");
        Jobs journal = new StepListenerTest_JobsImpl(Database.of(db.dataSource()));
        Exception failure = new Exception("bad file");
        Jobs jobs = jobs(db, event -> journal.note("ended"));

        assertThatThrownBy(() -> jobs.loadAll(List.of("a"), file -> {
                    Thread.currentThread().interrupt();
                    throw failure;
                }))
                .isSameAs(failure);

        assertThat(Thread.interrupted()).isTrue();
        assertThat(ended).map(StepEvent::failure).containsExactly(failure);
        assertThat(db.rows("SELECT name FROM journal")).containsExactly("ended");
    }
}
