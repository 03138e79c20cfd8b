package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.twinstar.Queries;
import dev.twinstar.Transaction;
import dev.twinstar.Update;
import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.TransactionConflictException;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.Proxies;
import dev.twinstar.tests.support.TestDb;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/** Many threads move money through a small pool, while the server picks deadlock victims and kills connections. */
class TransfersTest {
    private static final int THREADS = 16;
    private static final int ACCOUNTS = 4;
    private static final int AT_LEAST = 15;

    @Queries
    interface Bank {
        @Update("UPDATE account SET balance = balance + :amount WHERE id = :id")
        void add(int id, int amount);

        @Update("INSERT INTO ledger VALUES (:id, :source, :target, :amount)")
        void record(int id, int source, int target, int amount);

        @Transaction(retries = 20)
        default void transfer(int id, int source, int target, int amount) {
            add(source, -amount);
            record(id, source, target, amount);
            add(target, amount);
        }
    }

    private final Set<Integer> done = ConcurrentHashMap.newKeySet();
    private final AtomicInteger ids = new AtomicInteger();
    private final AtomicInteger deadlocks = new AtomicInteger();
    private final AtomicInteger failures = new AtomicInteger();

    @BeforeEach
    void fill(TestDb db) {
        db.run(
                "CREATE TABLE account (id INT PRIMARY KEY, balance INT)",
                "CREATE TABLE ledger (id INT, source INT, target INT, amount INT)",
                "INSERT INTO account VALUES (0, 0), (1, 0), (2, 0), (3, 0)");
    }

    @OnDatabases({Db.POSTGRESQL, Db.MARIADB})
    @Timeout(180)
    void noMoneyOrConnectionIsLost(TestDb db) throws Exception {
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl(db.url() + (db.kind() == Db.POSTGRESQL ? "&ApplicationName=transfers" : ""));
        config.setMaximumPoolSize(4);
        ExecutorService threads = Executors.newFixedThreadPool(THREADS);
        try (HikariDataSource pool = new HikariDataSource(config)) {
            Bank bank = new TransfersTest_BankImpl(Database.builder(pool)
                    .listener(event ->
                            deadlocks.addAndGet(event.failure() instanceof TransactionConflictException ? 1 : 0))
                    .build());
            List<Future<?>> workers = IntStream.range(0, THREADS)
                    .<Future<?>>mapToObj(seed -> threads.submit(() -> work(bank, new Random(seed))))
                    .toList();
            while (!workers.stream().allMatch(Future::isDone)) {
                Thread.sleep(60);
                killOneConnection(db);
            }
            for (Future<?> worker : workers) {
                worker.get();
            }
            assertThat(pool.getHikariPoolMXBean().getActiveConnections()).isZero();
        } finally {
            threads.shutdownNow();
        }

        assertThat(db.rows("SELECT sum(balance) FROM account")).containsExactly("0");
        assertThat(db.rows("SELECT id FROM ledger"))
                .doesNotHaveDuplicates()
                .containsAll(done.stream().map(String::valueOf).toList());
        assertThat(db.rows("SELECT balance FROM account ORDER BY id"))
                .isEqualTo(db.rows("SELECT (SELECT sum(amount) FROM ledger WHERE target = a.id)"
                        + " - (SELECT sum(amount) FROM ledger WHERE source = a.id) FROM account a ORDER BY id"));
    }

    /** Goes on until each kind of outcome has been seen often enough. */
    private void work(Bank bank, Random random) {
        while ((deadlocks.get() < AT_LEAST || failures.get() < AT_LEAST || done.size() < 20 * AT_LEAST)
                && !Thread.interrupted()) {
            int id = ids.incrementAndGet();
            int source = random.nextInt(ACCOUNTS);
            try {
                bank.transfer(
                        id, source, (source + 1 + random.nextInt(ACCOUNTS - 1)) % ACCOUNTS, 1 + random.nextInt(99));
                done.add(id);
            } catch (DatabaseException e) {
                failures.addAndGet(e instanceof TransactionConflictException ? 0 : 1);
            }
        }
    }

    private static void killOneConnection(TestDb db) {
        if (db.kind() == Db.POSTGRESQL) {
            db.rows("SELECT pg_terminate_backend(pid) FROM (SELECT pid FROM pg_stat_activity"
                    + " WHERE application_name = 'transfers' ORDER BY random() LIMIT 1) victim");
            return;
        }
        db.rows(
                        "SELECT id FROM information_schema.processlist WHERE db = database() AND id <> connection_id() ORDER BY rand() LIMIT 1")
                .forEach(id -> {
                    // It may have gone meanwhile.
                    Throwable ignored = catchThrowable(() -> db.run("KILL CONNECTION " + id));
                });
    }

    /** The commit reaches the server, and the answer is lost. */
    @OnDatabases({Db.POSTGRESQL, Db.MARIADB})
    void aCommitWhoseOutcomeIsUnknownIsNotRetried(TestDb db) {
        Bank bank = new TransfersTest_BankImpl(Database.of(Proxies.dataSource(() -> {
            Connection real = db.connect();
            return Proxies.around(Connection.class, real, (method, arguments, call) -> {
                Object result = call.proceed();
                if (method.equals("commit")) {
                    real.close();
                    throw new SQLException("connection reset", "08006");
                }
                return result;
            });
        })));

        assertThatThrownBy(() -> bank.transfer(1, 0, 1, 5))
                .isExactlyInstanceOf(DatabaseException.class)
                .hasMessageContaining("whether it took effect is unknown");
        assertThat(db.rows("SELECT id FROM ledger")).containsExactly("1");
    }
}
