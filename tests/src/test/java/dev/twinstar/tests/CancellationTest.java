package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.twinstar.Ordered;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Update;
import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.QueryTimeoutException;
import dev.twinstar.runtime.Sql;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.LazyResults;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.Proxies;
import dev.twinstar.tests.support.TestDb;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;

/** A timeout or an interrupt stops a statement whatever the driver, the thread and other databases are doing. */
@LazyResults
@Timeout(60)
class CancellationTest {
    @Queries
    interface Slow {
        @Query(value = "${sql}", timeout = 1)
        List<Long> limited(Sql sql);

        @Query("${sql}")
        Stream<Long> streamed(Sql sql);

        @Update("INSERT INTO t SELECT 1 FROM pg_advisory_xact_lock(4711)")
        void blockedWrite();

        @Ordered("blockedWrite")
        void plan();
    }

    private static final Sql ENDLESS_ON_SQLITE =
            Sql.of("WITH RECURSIVE r(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM r) SELECT count(*) FROM r");

    private static Slow on(Database database) {
        return new CancellationTest_SlowImpl(database);
    }

    @OnDatabases({Db.DUCKDB, Db.H2, Db.POSTGRESQL})
    void aTimeoutCoversTheRowsThatADriverFetchesLater(TestDb db) throws SQLException {
        Sql lateRows = Sql.of(
                switch (db.kind()) {
                    case DUCKDB -> "SELECT x FROM range(1000000000000000) r(x) WHERE x < 300000 OR hash(x) = 1";
                    case H2 -> "SELECT x FROM system_range(1, 1000000000000000) WHERE mod(x, 100000000000000) < 5";
                    default -> "SELECT x FROM generate_series(1, 5) x WHERE x < 5 OR pg_sleep(120) IS NULL";
                });
        try (Connection connection = db.dataSource(db.kind() == Db.POSTGRESQL ? "&defaultRowFetchSize=2" : "")
                .getConnection()) {
            Database database = Database.of(connection);
            assertThatThrownBy(() -> database.inTransaction(() -> on(database).limited(lateRows)))
                    .isInstanceOf(QueryTimeoutException.class);
            if (db.kind() != Db.POSTGRESQL) {
                try (Stream<Long> stillLazy = on(database).streamed(lateRows)) {
                    assertThat(stillLazy.findFirst()).isPresent();
                }
            }
        }
    }

    @OnDatabases(Db.SQLITE)
    void aCancelThatHangsHoldsUpNoOtherTimeout(TestDb db) throws Exception {
        CountDownLatch hanging = new CountDownLatch(1);
        CountDownLatch answered = new CountDownLatch(1);
        Database silent = Database.of(Proxies.dataSource(() -> Proxies.around(
                Connection.class,
                db.connect(),
                (method, arguments, call) -> !method.equals("prepareStatement")
                        ? call.proceed()
                        : Proxies.around(PreparedStatement.class, call.proceed(), (inner, values, send) -> {
                            if (inner.equals("cancel")) {
                                hanging.countDown();
                                answered.await();
                            }
                            return send.proceed();
                        }))));
        CompletableFuture<Throwable> first = CompletableFuture.supplyAsync(
                () -> catchThrowable(() -> on(silent).limited(ENDLESS_ON_SQLITE)));
        hanging.await();
        CompletableFuture<Throwable> second = CompletableFuture.supplyAsync(
                () -> catchThrowable(() -> on(db.database()).limited(ENDLESS_ON_SQLITE)));
        try {
            assertThat(second.get(30, TimeUnit.SECONDS)).isInstanceOf(QueryTimeoutException.class);
        } finally {
            answered.countDown();
        }
        assertThat(first.get()).isInstanceOf(QueryTimeoutException.class);
    }

    /** The thread is virtual from JDK 21 on. There an interrupt closes the socket before any cancel is sent. */
    @OnDatabases(Db.POSTGRESQL)
    void anInterruptedPlansWriteIsNotSavedLater(TestDb db) throws Exception {
        db.run("CREATE TABLE t (n INT)", "SELECT pg_advisory_lock(4711)");
        FutureTask<Throwable> plan = new FutureTask<>(() -> catchThrowable(on(db.database())::plan));
        Thread thread = start(plan);
        while (db.rows("SELECT 1 FROM pg_locks WHERE objid = 4711 AND NOT granted")
                .isEmpty()) {
            Thread.sleep(10);
        }
        thread.interrupt();
        assertThat(plan.get()).isInstanceOf(CancellationException.class);

        // A write that is still waiting gets the lock first, and holds it until it has ended.
        db.run("SELECT pg_advisory_unlock(4711)", "SELECT pg_advisory_xact_lock(4711)");
        assertThat(db.rows("SELECT n FROM t")).isEmpty();
    }

    private static Thread start(Runnable work) throws ReflectiveOperationException {
        if (Runtime.version().feature() >= 21) {
            return (Thread)
                    Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, work);
        }
        Thread thread = new Thread(work);
        thread.start();
        return thread;
    }
}
