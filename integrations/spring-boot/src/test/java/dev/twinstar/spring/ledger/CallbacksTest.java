package dev.twinstar.spring.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.springframework.transaction.annotation.Propagation.REQUIRES_NEW;
import static org.springframework.transaction.event.TransactionPhase.AFTER_COMMIT;
import static org.springframework.transaction.event.TransactionPhase.AFTER_ROLLBACK;
import static org.springframework.transaction.event.TransactionPhase.BEFORE_COMMIT;

import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.context.PayloadApplicationEvent;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.orm.jpa.SharedEntityManagerCreator;
import org.springframework.transaction.TransactionManager;
import org.springframework.transaction.annotation.AnnotationTransactionAttributeSource;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.event.TransactionPhase;
import org.springframework.transaction.event.TransactionalApplicationListener;
import org.springframework.transaction.interceptor.TransactionInterceptor;
import org.springframework.transaction.support.TransactionTemplate;

/** Calls made while Spring runs the callbacks of a transaction, which stays bound to the thread after its end. */
class CallbacksTest extends LedgerFixture {
    public interface Service {
        @Transactional
        void run(Runnable work);
    }

    @OnDatabases({Db.H2, Db.POSTGRESQL})
    void underJdbcWithAutocommitOff() {
        everyWriteInEveryCallback();
    }

    @OnDatabases({Db.H2, Db.POSTGRESQL})
    void underJdbcWithAutocommitOn() {
        pool.setAutoCommit(true);
        everyWriteInEveryCallback();
    }

    @OnDatabases({Db.H2, Db.POSTGRESQL})
    void underJpaWithAutocommitOff() {
        useJpa();
        everyWriteInEveryCallback();
    }

    @OnDatabases({Db.H2, Db.POSTGRESQL})
    void underJpaWithAutocommitOn() {
        pool.setAutoCommit(true);
        useJpa();
        everyWriteInEveryCallback();
    }

    private void everyWriteInEveryCallback() {
        Map<String, Runnable> writes = writes();
        callbacks().forEach((place, callback) -> {
            for (boolean usedBefore : List.of(false, true)) {
                Runnable before = usedBefore ? ledger::count : () -> {};
                writes.forEach((kind, write) -> {
                    events.clear();
                    callback.in(before, () -> {
                        write.run();
                        // Spring only logs a failed assertion in most callbacks.
                        events.add("returned");
                    });

                    assertThat(events)
                            .as("%s in %s, Twinstar used before: %s", kind, place, usedBefore)
                            .containsExactlyInAnyOrder("returned", "handler saw 1");
                    assertThat(ledger.idsOf("entry"))
                            .as("%s in %s", kind, place)
                            .containsExactlyInAnyOrder(1, 2);
                    ledger.clear();
                });
            }
        });
    }

    private interface Callback {
        void in(Runnable before, Runnable write);
    }

    private Map<String, Callback> callbacks() {
        Map<String, Callback> all = new LinkedHashMap<>();
        all.put("afterCommit", committed(this::onCommit));
        all.put("afterCompletion", committed(this::onCompletion));
        all.put("AFTER_COMMIT", committed(write -> publish(AFTER_COMMIT, write)));
        all.put("an event of afterCommit", committed(write -> onCommit(() -> publish(AFTER_COMMIT, write))));
        all.put("a success handler", committed(write -> ledger.runThen(() -> {}, write)));
        all.put(
                "AFTER_ROLLBACK",
                (before, write) -> fails(() -> {
                    before.run();
                    publish(AFTER_ROLLBACK, write);
                    // This marks the transaction for rollback, and the mark outlasts it.
                    fails(() -> {});
                }));
        return all;
    }

    private Callback committed(Consumer<Runnable> register) {
        return (before, write) -> transactional(() -> {
            before.run();
            register.accept(write);
        });
    }

    /** Each saves the entries 1 and 2, and never 9. The handler of entry 1 runs once that is committed. */
    private Map<String, Runnable> writes() {
        Runnable one = () -> ledger.addThen(
                1,
                () -> events.add("handler saw "
                        + db.rows("SELECT count(*) FROM entry WHERE id = 1").get(0)));
        Runnable two = () -> ledger.add(2);
        Runnable nine = () -> ledger.addThen(9, () -> events.add("handler of a lost write"));
        Map<String, Runnable> all = new LinkedHashMap<>();
        all.put("a statement and a batch", inTurn(one, () -> ledger.addAll(List.of(2))));
        all.put("@Transaction", inTurn(() -> rolledBackByTwinstar(nine), () -> ledger.retrying(inTurn(one, two))));
        all.put("@Transactional", () -> transactional(inTurn(one, () -> rolledBackByTwinstar(nine), two)));
        all.put("a failure last", inTurn(one, () -> transactional(two), () -> fails(() -> {}), () -> fails(nine)));
        all.put("a failure first", inTurn(() -> fails(nine), () -> transactional(one), two));
        all.put(
                "REQUIRES_NEW",
                inTurn(() -> transactional(one), () -> in(REQUIRES_NEW, () -> ledger.add(ledger.highest() + 1))));
        return all;
    }

    @OnDatabases(Db.POSTGRESQL)
    void aCaughtFailureInAJoinedMethodIsThrownAndStopsItsHandlers() {
        Runnable doomed = () -> transactional(() -> {
            addNoting(1);
            assertThatThrownBy(() -> ledger.add(1)).isInstanceOf(DuplicateKeyException.class);
        });

        transactional(() -> onCompletion(() -> {
            assertThatThrownBy(doomed::run).hasMessageContaining("doomed");
            addNoting(2);
        }));

        assertThat(events).containsExactly("2 of 2");
    }

    @OnDatabases({Db.H2, Db.POSTGRESQL})
    void aFailedMethodLeavesWhatJdbcClientWroteAroundIt() {
        pool.setAutoCommit(true);

        transactional(() ->
                onCommit(inTurn(() -> addByJdbcClient(1), () -> fails(() -> ledger.add(9)), () -> addByJdbcClient(2))));

        assertThat(saved()).isEqualTo("1 2");
    }

    @OnDatabases({Db.H2, Db.POSTGRESQL})
    void aMethodThatAHandlerCallsUnderJpaIsATransactionOfItsOwn() {
        useJpa();
        Consumer<Integer> byAll = id -> {
            SharedEntityManagerCreator.createSharedEntityManager(entities)
                    .createNativeQuery("INSERT INTO entry VALUES (?)")
                    .setParameter(1, id)
                    .executeUpdate();
            addByJdbcClient(id + 1);
            ledger.add(id + 2);
        };

        transactional(() -> ledger.addThen(1, () -> {
            fails(() -> byAll.accept(90));
            transactional(() -> byAll.accept(2));
        }));

        assertThat(saved()).isEqualTo("1 2 3 4");
    }

    @OnDatabases(Db.POSTGRESQL)
    void aFailureCaughtBeforeTheCommitIsARollbackToListeners() {
        assertThatThrownBy(() -> transactional(() -> {
                    ledger.add(1);
                    publish(
                            BEFORE_COMMIT,
                            () -> assertThatThrownBy(() -> ledger.add(1)).isInstanceOf(DuplicateKeyException.class));
                    publish(AFTER_COMMIT, () -> events.add("committed"));
                    publish(AFTER_ROLLBACK, () -> events.add("rolled back"));
                }))
                .hasMessageContaining("doomed");

        assertThat(events).containsExactly("rolled back");
    }

    @OnDatabases(Db.H2)
    void aFirstCallInsideAnotherDataSourcesTransactionFollowsItsOwn() {
        TransactionTemplate other = new TransactionTemplate(
                asBean(new JdbcTransactionManager(new DriverManagerDataSource("jdbc:h2:mem:"))));
        Runnable insideOther = () -> other.executeWithoutResult(status -> {
            addNoting(1);
            onCommit(() -> addNoting(2));
            onCompletion(() -> addNoting(3));
        });

        fails(insideOther);
        useJpa();
        fails(insideOther);
        assertThat(saved()).isEmpty();
        assertThat(events).isEmpty();

        transactional(insideOther);
        assertThat(events).containsExactly("1 of 1 2 3", "2 of 1 2 3", "3 of 1 2 3");

        ledger.clear();
        events.clear();
        ledger.retrying(() -> other.executeWithoutResult(status -> {
            addNoting(4);
            status.setRollbackOnly();
        }));
        assertThat(events).containsExactly("4 of 4");
    }

    private void transactional(Runnable work) {
        ProxyFactory proxy = new ProxyFactory((Service) Runnable::run);
        proxy.addAdvice(
                new TransactionInterceptor((TransactionManager) manager, new AnnotationTransactionAttributeSource()));
        ((Service) proxy.getProxy()).run(work);
    }

    private void fails(Runnable work) {
        assertThatThrownBy(() -> transactional(failingAfter(work))).isInstanceOf(Abandoned.class);
    }

    private void publish(TransactionPhase phase, Runnable listener) {
        TransactionalApplicationListener.<Runnable>forPayload(phase, Runnable::run)
                .onApplicationEvent(new PayloadApplicationEvent<>(this, listener));
    }

    private static Runnable inTurn(Runnable... steps) {
        return () -> List.of(steps).forEach(Runnable::run);
    }
}
