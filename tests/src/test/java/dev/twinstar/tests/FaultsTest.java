package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.twinstar.Batch;
import dev.twinstar.From;
import dev.twinstar.Id;
import dev.twinstar.Isolation;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Transaction;
import dev.twinstar.Update;
import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.Saboteur;
import dev.twinstar.tests.support.TestDb;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

/** Makes each JDBC call of each kind of method throw in turn. */
class FaultsTest {

    record Entry(@Id long id, String label, @From("e") List<Twin> twins) {}

    record Twin(@Id long id) {}

    @Queries
    interface Entries {
        @Query("SELECT label FROM entry WHERE id > :after")
        List<String> list(long after);

        @Query(value = "SELECT count(*) FROM entry", timeout = 60)
        int one();

        @Query("SELECT x.** FROM entry x JOIN entry e ON e.id >= x.id ORDER BY x.id")
        Stream<Entry> stream();

        @Update("INSERT INTO entry (label) VALUES (:label), (:label)")
        int update(String label);

        @Update(value = "INSERT INTO entry (label) VALUES (:label)", keys = "id")
        long key(String label);

        @Batch("INSERT INTO entry (label) VALUES (:labels)")
        int batch(List<String> labels);

        @Batch(value = "INSERT INTO entry (label) VALUES (:labels)", keys = "id")
        List<Long> batchWithKeys(Stream<String> labels);

        @Transaction(isolation = Isolation.REPEATABLE_READ, retries = 2)
        default void transaction() {
            update("new");
            batch(List.of("new", "new"));
        }

        @Transaction(readOnly = true)
        default void readOnly() {
            stream().forEach(entry -> {});
        }
    }

    /** A kind of method, with the rows that it adds, and whether it adds them in a transaction. */
    private record Kind(String name, int rows, boolean atomic, Consumer<Database> call) {}

    private static Kind kind(String name, int rows, boolean atomic, Consumer<Entries> call) {
        return new Kind(name, rows, atomic, database -> call.accept(new FaultsTest_EntriesImpl(database)));
    }

    private static final List<Kind> KINDS = List.of(
            kind("list", 0, false, entries -> entries.list(0)),
            kind("one", 0, false, Entries::one),
            kind("stream", 0, false, entries -> entries.stream().forEach(entry -> {})),
            kind("closed stream", 0, false, entries -> entries.stream().close()),
            kind("update", 2, false, entries -> entries.update("new")),
            kind("key", 1, false, entries -> entries.key("new")),
            kind("batch", 2, true, entries -> entries.batch(List.of("new", "new"))),
            kind("batch with keys", 2, true, entries -> entries.batchWithKeys(Stream.of("new", "new"))),
            kind("transaction", 4, true, Entries::transaction),
            kind("read-only", 0, true, Entries::readOnly),
            new Kind("withConnection", 0, false, database -> database.withConnection(Connection::getCatalog)));

    @BeforeEach
    void fill(TestDb db) {
        db.run("CREATE TABLE entry (id {id}, label VARCHAR(9))", "INSERT INTO entry (label) VALUES ('old'), ('old')");
    }

    @OnDatabases
    void whicheverCallThrowsNothingIsLeftBehind(TestDb db) throws SQLException {
        Set<String> sabotaged = new HashSet<>();
        try (Connection connection = db.connect()) {
            for (boolean autoCommit : new boolean[] {true, false}) {
                connection.setAutoCommit(autoCommit);
                for (Kind kind : KINDS) {
                    int calls = run(db, connection, kind, (number, call) -> false)
                            .calls()
                            .size();
                    for (int i = 0; i < calls; i++) {
                        int failing = i;
                        sabotaged.add(run(db, connection, kind, (number, call) -> number == failing)
                                .calls()
                                .get(i));
                        // Cleaning up after the first failure fails too.
                        run(
                                db,
                                connection,
                                kind,
                                (number, call) -> number == failing || (number > failing && call.endsWith(".close")));
                    }
                }
            }
        }
        assertThat(sabotaged)
                .contains(
                        "DataSource.getConnection",
                        "Connection.prepareStatement",
                        "PreparedStatement.setString",
                        "PreparedStatement.executeQuery",
                        "PreparedStatement.executeBatch",
                        "ResultSet.next",
                        "Connection.commit",
                        "ResultSet.close",
                        "PreparedStatement.close",
                        "Connection.close");
    }

    @OnDatabases
    void aRollbackThatThrowsHidesNothingAndCommitsNothing(TestDb db) throws SQLException {
        try (Connection connection = db.connect()) {
            for (Kind kind : KINDS.stream().filter(Kind::atomic).toList()) {
                AtomicInteger rollbacks = new AtomicInteger();
                Saboteur saboteur = run(
                        db,
                        connection,
                        kind,
                        (number, call) -> call.endsWith(".commit")
                                || (call.endsWith(".rollback") && rollbacks.getAndIncrement() == 0));

                assertThat(saboteur.thrown()).hasSize(2);
            }
        }
    }

    @OnDatabases
    void aConnectionThatCannotBeRolledBackIsNeverCommittedOrReused(TestDb db) throws SQLException {
        try (Connection connection = db.connect()) {
            Saboteur saboteur = new Saboteur((number, call) -> call.endsWith(".commit") || call.endsWith(".rollback"));
            Entries pooled = new FaultsTest_EntriesImpl(Database.of(saboteur.pool(connection)));

            assertThatThrownBy(pooled::transaction).hasMessageContaining("whether it took effect is unknown");
            assertThat(saboteur.calls())
                    .containsSubsequence("Connection.abort", "Connection.close")
                    .containsOnlyOnce("Connection.commit");
            connection.rollback();
            connection.setAutoCommit(true);

            Entries single = new FaultsTest_EntriesImpl(
                    Database.of(saboteur.pool(connection).getConnection()));
            assertThatThrownBy(single::transaction).hasMessageContaining("sabotaged Connection.commit");
            assertThatThrownBy(single::one).hasMessageContaining("could not be rolled back");
            assertThat(db.rows("SELECT id FROM entry WHERE label = 'new'")).isEmpty();
        }
    }

    private static Saboteur run(TestDb db, Connection connection, Kind kind, BiPredicate<Integer, String> fails)
            throws SQLException {
        List<Object> before = state(connection);
        Saboteur saboteur = new Saboteur(fails);

        Throwable outcome = catchThrowable(() -> kind.call().accept(Database.of(saboteur.pool(connection))));

        String story = kind.name() + " " + before + " " + saboteur.thrown() + " " + saboteur.calls();
        int added = db.rows("SELECT id FROM entry WHERE label = 'new'").size();
        if (outcome == null) {
            assertThat(saboteur.thrown()).as(story).allMatch(FaultsTest::looksForDriver);
            assertThat(added).as(story).isEqualTo(kind.rows());
        } else {
            assertThat(outcome).as(story).isInstanceOf(DatabaseException.class);
            assertThat(outcome.getCause()).as(story).isSameAs(firstNotFromLookingForDriver(saboteur, outcome));
            if (kind.atomic() || before.get(0).equals(false)) {
                assertThat(added).as(story).isEqualTo(outcome.getMessage().contains("is saved") ? kind.rows() : 0);
            }
        }
        assertThat(saboteur.leftOpen()).as(story).isZero();
        assertThat(state(connection)).as(story).isEqualTo(before);
        if (!connection.getAutoCommit()) {
            connection.commit();
        }
        assertThat(db.rows("SELECT id FROM entry WHERE label = 'new'"))
                .as(story)
                .hasSize(added);
        if (added > 0) {
            db.run("DELETE FROM entry WHERE label = 'new'");
        }
        return saboteur;
    }

    private static List<Object> state(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return List.of(
                    connection.getAutoCommit(),
                    connection.getTransactionIsolation(),
                    connection.isReadOnly(),
                    statement.getQueryTimeout());
        }
    }

    private static SQLException firstNotFromLookingForDriver(Saboteur saboteur, Throwable outcome) {
        SQLException first = saboteur.thrown().get(0);
        boolean passedOver = looksForDriver(first) && !first.equals(outcome.getCause());
        return saboteur.thrown().get(passedOver ? 1 : 0);
    }

    /** A connection that will not give up its driver counts as a wrapper, for which there is a slower way that works. */
    private static boolean looksForDriver(SQLException thrown) {
        return thrown.getMessage().matches("sabotaged Connection.(getMetaData|unwrap)");
    }
}
