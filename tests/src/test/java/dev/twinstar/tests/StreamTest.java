package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.twinstar.Batch;
import dev.twinstar.From;
import dev.twinstar.Id;
import dev.twinstar.Projected;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Update;
import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.QueryTimeoutException;
import dev.twinstar.runtime.StatementEvent;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.LazyResults;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

@LazyResults
class StreamTest {
    private static final int COUNT = 5000;

    @Projected
    record Use(@Id int n) {}

    record Tag(@Id String tag, @From("t") List<Use> uses) {}

    @Queries
    interface Readings {
        @Query("SELECT n FROM reading ORDER BY n")
        Stream<Integer> all();

        @Query("SELECT n * 10 FROM reading ORDER BY n")
        Stream<Short> tooLarge();

        @Query("SELECT count(*) FROM seen")
        int seen();

        @Update("INSERT INTO seen VALUES (:n)")
        void see(int n);

        @Batch("INSERT INTO seen VALUES (:numbers)")
        int seeAll(Stream<Integer> numbers);

        @Query("DELETE FROM reading WHERE n < 3 RETURNING n")
        Stream<Integer> take();

        String FAILS_LATE = "SELECT CAST(CASE WHEN i < 900000 THEN '1' ELSE 'x' END AS BIGINT) FROM range(999999) t(i)";

        @Query(FAILS_LATE)
        Stream<Long> failsLate();

        @Query(FAILS_LATE)
        List<Long> failsLateInAList();

        @Query(value = "SELECT count(*) FROM reading WHERE sleep(2) = 0", timeout = 1)
        Stream<Long> sleep();

        @Query("SELECT o.** FROM tagged o JOIN tagged t ON t.n = o.n ORDER BY o.tag, t.n")
        Stream<Tag> tags();
    }

    private final List<StatementEvent> events = new ArrayList<>();
    private Database database;
    private Readings readings;

    @BeforeEach
    void fill(TestDb db) {
        db.run(
                "CREATE TABLE reading (n INT)",
                "CREATE TABLE seen (n INT)",
                IntStream.range(0, COUNT)
                        .mapToObj(n -> "(" + n + ")")
                        .collect(Collectors.joining(",", "INSERT INTO reading VALUES ", "")));
        database = Database.builder(db.dataSource()).listener(events::add).build();
        readings = new StreamTest_ReadingsImpl(database);
    }

    @OnDatabases
    void theConnectionIsFreedWhenTheStreamIsClosedDrainedOrFails(TestDb db) {
        try (Stream<Integer> all = readings.all()) {
            assertThat(all.findFirst()).contains(0);
            assertThat(db.openConnections()).isOne();
        }
        assertThat(readings.all().parallel().toList()).hasSize(COUNT).isSorted();
        assertThatThrownBy(() -> readings.tooLarge().toList()).hasMessageContaining("32770 does not fit a short");
        assertThatThrownBy(() -> readings.all().forEach(n -> Objects.checkIndex(n, 2)))
                .isInstanceOf(IndexOutOfBoundsException.class);

        assertThat(db.openConnections()).isZero();
        assertThat(events).extracting(StatementEvent::rows).containsExactly(1L, (long) COUNT, 3277L, 3L);
        assertThat(events).extracting(event -> event.failure() != null).containsExactly(false, false, true, false);
    }

    @OnDatabases
    void aStreamThatWasCutShortNeverLooksComplete() {
        Stream<Integer> closed = readings.all();
        Iterator<Integer> rows = closed.iterator();
        rows.next();
        closed.close();
        Stream<Integer> escaped = database.inTransaction(readings::all);

        assertThatThrownBy(rows::hasNext).hasMessageContaining("the Stream is closed");
        assertThatThrownBy(escaped::toList).hasMessageContaining("ended with the transaction");
    }

    @OnDatabases
    void aSecondStatementInTheTransactionRunsOrIsRefused(TestDb db) {
        boolean owned = db.kind().isMySqlFamily() || db.kind() == Db.DUCKDB;
        database.useTransaction(() -> {
            try (Stream<Integer> all = readings.all()) {
                Iterator<Integer> rows = all.iterator();
                rows.next();
                if (owned) {
                    assertThatThrownBy(() -> readings.see(1)).hasMessageContaining("Readings.all is still open");
                    assertThatThrownBy(() -> database.useTransaction(() -> {})).hasMessageContaining("still open");
                } else {
                    readings.see(1);
                }
                assertThat(rows).toIterable().hasSize(COUNT - 1);
            }
            readings.see(2);
        });
        assertThat(db.rows("SELECT n FROM seen")).hasSize(owned ? 1 : 2);
    }

    @OnDatabases({Db.POSTGRESQL, Db.H2, Db.SQLITE})
    void aWriteBesideAStreamOnOneConnectionIsSaved(TestDb db) throws SQLException {
        try (Connection connection = db.connect()) {
            Readings own = new StreamTest_ReadingsImpl(Database.of(connection));
            Iterator<Integer> rows = own.all().iterator();
            own.see(rows.next());

            assertThat(db.rows("SELECT n FROM seen")).containsExactly("0");
            assertThat(rows).toIterable().hasSize(COUNT - 1).startsWith(1).endsWith(COUNT - 1);
            assertThat(own.seeAll(own.all())).isEqualTo(COUNT);
            assertThat(CompletableFuture.supplyAsync(own::seen)
                            .orTimeout(1, TimeUnit.MINUTES)
                            .join())
                    .isEqualTo(COUNT + 1);
            assertThat(connection.getAutoCommit()).isTrue();
        }
    }

    @OnDatabases(Db.POSTGRESQL)
    void postgresUsesACursorAndGetsItsAutocommitBack(TestDb db) throws SQLException {
        try (Connection connection = db.connect()) {
            try (Stream<Integer> all = new StreamTest_ReadingsImpl(Database.of(connection)).all();
                    Statement statement = connection.createStatement();
                    ResultSet cursors =
                            statement.executeQuery("SELECT 1 FROM pg_cursors WHERE statement LIKE '%ORDER BY n'")) {
                assertThat(cursors.next()).isTrue();
                assertThat(all.findFirst()).contains(0);
            }
            assertThat(connection.getAutoCommit()).isTrue();
        }
    }

    @OnDatabases({Db.POSTGRESQL, Db.MARIADB, Db.MYSQL, Db.H2, Db.DUCKDB})
    void aStreamCanFeedABatchThroughAPool() {
        assertThat(readings.seeAll(readings.all())).isEqualTo(COUNT);
    }

    @OnDatabases({Db.POSTGRESQL, Db.MARIADB, Db.SQLITE, Db.DUCKDB})
    void aWriteIsSavedThoughItsStreamIsClosedEarly(TestDb db) {
        readings.take().close();

        assertThat(db.rows("SELECT min(n) FROM reading")).containsExactly("3");
    }

    @OnDatabases(Db.DUCKDB)
    void aFailureThatTheDriverSwallowsStillComesOut(TestDb db) {
        assertThatThrownBy(() -> readings.failsLate().forEach(n -> {})).isInstanceOf(DatabaseException.class);
        assertThatThrownBy(readings::failsLateInAList).isInstanceOf(DatabaseException.class);
        assertThatThrownBy(() -> database.useTransaction(() -> {
                    readings.see(1);
                    assertThatThrownBy(readings::failsLateInAList).isInstanceOf(DatabaseException.class);
                }))
                .hasMessageContaining("doomed");
        assertThat(db.rows("SELECT n FROM seen")).isEmpty();
    }

    @OnDatabases({Db.MYSQL, Db.MARIADB})
    void aStreamThatTimesOutLeavesNoBrokenConnectionInThePool(TestDb db) {
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl(db.url());
        config.setMaximumPoolSize(1);
        try (HikariDataSource pool = new HikariDataSource(config)) {
            Readings pooled = new StreamTest_ReadingsImpl(Database.of(pool));

            assertThatThrownBy(() -> pooled.sleep().forEach(n -> {})).isInstanceOf(QueryTimeoutException.class);
            assertThat(pooled.seen()).isZero();
        }
    }

    @OnDatabases({Db.MYSQL, Db.MARIADB})
    void aParentWhoseRowsACollationMixesIsNotGivenTwice(TestDb db) {
        db.run("CREATE TABLE tagged (tag VARCHAR(9), n INT)", "INSERT INTO tagged VALUES ('a', 1), ('A', 2), ('a', 3)");

        assertThatThrownBy(() -> readings.tags().toList()).hasMessageContaining("do not come together");
    }

    @OnDatabases
    void aRowTypeSendsNothingBesideTheResultThatItReads(TestDb db) throws SQLException {
        try (Connection connection = db.connect();
                Statement statement = connection.createStatement();
                ResultSet results = statement.executeQuery("SELECT n FROM reading")) {
            assertThat(StreamTest_UseRowType.INSTANCE.list(results)).hasSize(COUNT);
        }
    }
}
