package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Update;
import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.StatementEvent;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.Proxies;
import dev.twinstar.tests.support.TestDb;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeEach;

class DatabaseTest {
    @Queries
    interface Notes {
        @Update("INSERT INTO note VALUES (:id)")
        void add(int id);

        @Query("SELECT id FROM note ORDER BY id")
        List<Integer> all();

        @Query("SELECT id FROM missing WHERE secret = :secret")
        List<Integer> broken(String secret);
    }

    @BeforeEach
    void createTable(TestDb db) {
        db.run("CREATE TABLE note (id INT PRIMARY KEY)");
    }

    @OnDatabases
    void aGivenConnectionIsNeitherClosedNorCommitted(TestDb db) throws SQLException {
        try (Connection connection = db.connect()) {
            connection.setAutoCommit(false);
            Notes notes = new DatabaseTest_NotesImpl(Database.of(connection));
            notes.add(1);
            assertThat(notes.all()).containsExactly(1);
            connection.rollback();
            assertThat(notes.all()).isEmpty();
        }
    }

    @OnDatabases
    void aPoolWithAutocommitOffStillSaves(TestDb db) {
        Notes notes = new DatabaseTest_NotesImpl(Database.of(Proxies.dataSource(() -> {
            Connection connection = db.connect();
            connection.setAutoCommit(false);
            return connection;
        })));
        notes.add(1);
        assertThat(db.rows("SELECT id FROM note")).containsExactly("1");
    }

    @OnDatabases
    void aFailureNamesTheMethodAndSqlAndKeepsTheCause(TestDb db) {
        assertThatThrownBy(() -> new DatabaseTest_NotesImpl(db.database()).broken("hunter2"))
                .isInstanceOf(DatabaseException.class)
                .hasMessageStartingWith("Notes.broken: ")
                .hasMessageEndingWith("SQL: SELECT id FROM missing WHERE secret = ?")
                .hasMessageNotContaining("hunter2")
                .hasCauseInstanceOf(SQLException.class);
    }

    @OnDatabases
    void listenersSeeEachStatementAndCannotFailIt(TestDb db) {
        List<StatementEvent> events = new ArrayList<>();
        DataSource dataSource = db.dataSource();
        Database database = Database.builder(dataSource).listener(events::add).build();
        Notes notes = new DatabaseTest_NotesImpl(database);
        notes.add(1);
        notes.add(2);
        notes.all();
        Throwable failure = catchThrowable(() -> notes.add(1));
        assertThat(events).extracting(StatementEvent::sql).isEqualTo(db.sent());
        assertThat(events)
                .extracting(event -> event.method() + " " + event.rows())
                .containsExactly("Notes.add 1", "Notes.add 1", "Notes.all 2", "Notes.add 0");
        assertThat(events).extracting(StatementEvent::failure).containsExactly(null, null, null, failure);
        assertThat(events).allMatch(event -> event.duration().toNanos() > 0);
    }

    @OnDatabases(Db.H2)
    void aFailingListenerDoesNotFailTheCall(TestDb db) {
        Database database = Database.builder(db.dataSource())
                .listener(event -> {
                    throw new IllegalStateException("a listener that fails on purpose");
                })
                .build();
        new DatabaseTest_NotesImpl(database).add(1);
        assertThat(db.rows("SELECT id FROM note")).containsExactly("1");
    }

    @OnDatabases
    void threadsCanShareOneInstanceAndOneConnection(TestDb db) throws SQLException {
        try (Connection connection = db.connect()) {
            Notes notes = new DatabaseTest_NotesImpl(Database.of(connection));
            IntStream.range(0, 100).parallel().forEach(id -> {
                notes.add(id);
                assertThat(notes.all()).contains(id);
            });
            assertThat(notes.all()).hasSize(100);
        }
    }

    /** A database that Twinstar has no class for gets standard JDBC. */
    @OnDatabases(Db.H2)
    void anUnknownDatabaseWorksByStandardJdbc(TestDb db) {
        Database database = Database.of(Proxies.dataSource(() -> Proxies.around(
                Connection.class,
                db.dataSource().getConnection(),
                (method, arguments, call) -> method.equals("getMetaData")
                        ? Proxies.around(
                                DatabaseMetaData.class,
                                call.proceed(),
                                (inner, ignored, real) ->
                                        inner.equals("getDatabaseProductName") ? "Other" : real.proceed())
                        : call.proceed())));
        db.run("CREATE TABLE member (id BIGINT, name VARCHAR(9))", "INSERT INTO member VALUES (1, 'Ann'), (2, 'Bob')");
        ParametersTest.Users users = new ParametersTest_UsersImpl(database);
        assertThat(users.notIn()).containsExactly(1L, 2L);
        assertThat(users.in(List.of())).isEmpty();
        assertThat(users.in(List.of(2L, 3L))).containsExactly(2L);
        assertThat(db.lastSent()).contains("IN (?, ?)");
    }
}
