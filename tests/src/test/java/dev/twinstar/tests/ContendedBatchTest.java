package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinstar.Batch;
import dev.twinstar.Queries;
import dev.twinstar.runtime.Database;
import dev.twinstar.tests.support.BothWays;
import dev.twinstar.tests.support.BothWays.Outcome;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** A batch waits for a key that another transaction holds, and then fares the same in bulk as row by row. */
class ContendedBatchTest {
    record Person(int n, String email) {}

    @Queries
    interface People {
        @Batch("INSERT INTO t (**) VALUES (:**)")
        long add(List<Person> people);
    }

    private static final int ROWS = 250;
    private static final int HELD = 150;

    /** Time for the batch to reach the held row. The outcome must be the same if it is slower. */
    private static final long HOLD_MILLIS = 400;

    private static Outcome run(TestDb db, boolean rivalCommits) throws Exception {
        // Only the held row has a unique value, so nothing else stops the others from being stored twice.
        List<Person> people = IntStream.range(0, ROWS)
                .mapToObj(n -> new Person(n, n == HELD ? "held" : null))
                .toList();
        return new BothWays(db, "CREATE TABLE t (id {id}, n INT, email VARCHAR(9) UNIQUE)")
                .comparing("SELECT n, email FROM t ORDER BY n")
                .run(database -> {
                    String url = database.withConnection(
                            connection -> connection.getMetaData().getURL());
                    try (Connection rival = DriverManager.getConnection(url)) {
                        rival.setAutoCommit(false);
                        new ContendedBatchTest_PeopleImpl(Database.of(rival)).add(List.of(new Person(-1, "held")));
                        CompletableFuture<Void> ended = CompletableFuture.runAsync(
                                () -> end(rival, rivalCommits),
                                CompletableFuture.delayedExecutor(HOLD_MILLIS, TimeUnit.MILLISECONDS));
                        try {
                            return new ContendedBatchTest_PeopleImpl(database).add(people);
                        } finally {
                            ended.join();
                        }
                    } catch (SQLException e) {
                        throw new IllegalStateException(e);
                    }
                });
    }

    private static void end(Connection rival, boolean commit) {
        try {
            if (commit) {
                rival.commit();
            } else {
                rival.rollback();
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @OnDatabases
    void theRivalRollsBack(TestDb db) throws Exception {
        Outcome outcome = run(db, false);
        assertThat(outcome.result()).isEqualTo("" + ROWS);
        assertThat(outcome.rows()).hasSize(ROWS);
        assertThat(outcome.bulk()).isEqualTo(db.kind().hasBulk());
    }

    @OnDatabases({Db.POSTGRESQL, Db.MYSQL, Db.MARIADB, Db.H2, Db.SQLITE})
    void theRivalCommits(TestDb db) throws Exception {
        Outcome outcome = run(db, true);
        assertThat(outcome.result()).startsWith("DuplicateKeyException");
        assertThat(outcome.rows()).containsExactly("-1|held");
    }
}
