package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.zaxxer.hikari.HikariDataSource;
import dev.twinstar.Batch;
import dev.twinstar.Dialect;
import dev.twinstar.Id;
import dev.twinstar.KeyedBy;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Update;
import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.RowType;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;

class VerifyTest {
    enum Tier {
        FREE,
        GOLD
    }

    record Person(@Id(generated = true) long id, String name, Tier tier, LocalDate born, UUID token, Instant seenAt) {}

    record Pair(long id, String name) {}

    @Queries
    interface People {
        @Query("SELECT ** FROM person WHERE id = :id")
        Optional<Person> find(long id);

        @Query("SELECT * FROM person WHERE id IN (:ids) AND tier IN (:tiers) AND (:since IS NULL OR seen_at > :since)")
        List<Person> among(List<Long> ids, Set<Tier> tiers, @Nullable Instant since);

        @Query("SELECT ** FROM person WHERE (id, name) IN (:pairs)")
        Stream<Pair> pairs(List<Pair> pairs);

        @Query("SELECT id, name, NULL AS tier, NULL AS born, token, seen_at FROM person WHERE name = :{name.strip()}")
        List<Person> named(String name);

        @Query("SELECT count(*) + :more FROM person")
        int count(int more);

        @Query("SELECT max(born) FROM person")
        Optional<LocalDate> latest();

        @Query("SELECT * FROM person")
        List<Map<String, Object>> maps();

        @Update(value = "INSERT INTO person (**) VALUES (:**)", keys = "id")
        long add(Person person);

        @Batch("UPDATE person SET ** = :** WHERE id = :id")
        void save(List<Person> people);

        @Update("DELETE FROM person")
        void clear();

        @Update("DROP TABLE person")
        void drop();

        @Update("CREATE TABLE person (id INTEGER)")
        void create();

        @Query("SELECT ** FROM ${table}")
        List<Person> from(String table);
    }

    record Drifted(long id, String nickname) {}

    record Retyped(long id, int name) {}

    @Queries
    interface Broken {
        @Query("SELECT ** FROM person")
        List<Drifted> column();

        @Query("SELECT id FROM people WHERE id = :id")
        long table(long id);

        @Update("DELETE FROM person WHERE id IN (:ids) AND nme = 1")
        void listed(List<Long> ids);

        @Query("SELECT id FROM person WHERE :name IS NULL OR name = :name")
        List<Pair> missing(String name);

        @Query("SELECT ** FROM person WHERE id > :id")
        List<Retyped> type(long id);

        @Query("SELECT id, name FROM person")
        List<Long> wide();

        @Update("UPDATE person SET nme = :name")
        void write(String name);

        @Update("DELETE FROM person WHERE")
        void syntax();

        @Query("SELECT ** FROM person")
        List<Person> sound();
    }

    @BeforeEach
    void createTable(TestDb db) {
        db.run(
                "CREATE TABLE person (id {id}, name VARCHAR(20), tier VARCHAR(9), born DATE, token {uuid}, seen_at {instant})",
                "INSERT INTO person (name) VALUES ('Ada')");
    }

    @OnDatabases
    void soundStatementsPassAndNothingChanges(TestDb db) {
        Database database = db.database();

        VerifyTest_PeopleImpl.verify(database);

        assertThat(db.rows("SELECT id, name FROM person")).containsExactly("1|Ada");
        db.run("INSERT INTO person (name) VALUES ('Bo')");
        assertThat(db.rows("SELECT max(id) FROM person"))
                .as("no id was used up")
                .containsExactly("2");
    }

    @OnDatabases
    void everyFaultIsListedInOneException(TestDb db) {
        DatabaseException failure =
                (DatabaseException) catchThrowable(() -> VerifyTest_BrokenImpl.verify(db.database()));

        assertThat(failure.getSuppressed())
                .extracting(fault -> ((DatabaseException) fault).method())
                .containsExactly(
                        "Broken.column",
                        "Broken.listed",
                        "Broken.missing",
                        "Broken.syntax",
                        "Broken.table",
                        "Broken.type",
                        "Broken.wide",
                        "Broken.write");
        assertThat(failure)
                .hasMessageStartingWith("Broken.verify: 8 faults")
                .hasMessageContaining("SQL: SELECT id, nickname FROM person")
                .hasMessageContaining("the result has no column name")
                .hasMessageContaining("cannot be read as the component name")
                .hasMessageContaining("the result has 2 columns");
    }

    @OnDatabases
    void faultsLeaveATransactionUsable(TestDb db) throws SQLException {
        try (Connection connection = db.connect()) {
            connection.setAutoCommit(false);
            Database database = Database.of(connection);
            new VerifyTest_PeopleImpl(database).clear();

            assertThatThrownBy(() -> VerifyTest_BrokenImpl.verify(database)).hasMessageContaining("8 faults");

            assertThat(db.rows("SELECT count(*) FROM person"))
                    .as("not committed")
                    .containsExactly("1");
            connection.commit();
            assertThat(db.rows("SELECT count(*) FROM person")).containsExactly("0");
        }
    }

    static class NameMapper implements RowType.Mapper<String> {
        @Override
        public String map(ResultSet row) throws SQLException {
            return row.getString("name");
        }
    }

    @Queries
    interface ByHand {
        @Query("SELECT id, name FROM person WHERE id = :id")
        <T> T chosen(long id, RowType<T> as);

        @Query("SELECT id, nme FROM person WHERE id = :id")
        <T> T chosenWrongly(long id, RowType<T> as);

        @Query(value = "SELECT id, name FROM person", mapper = NameMapper.class)
        List<String> mapped();

        @Query(value = "SELECT name FROM people", mapper = NameMapper.class)
        List<String> mappedWrongly();

        @KeyedBy("id")
        @Query("SELECT id FROM person")
        Map<Long, Pair> keyedWrongly();

        @Query("SELECT ** FROM person")
        <T> List<T> marked(RowType<T> as);

        @Query("SELECT id FROM ${table}")
        List<Long> spliced(String table);

        @Update("DROP TABLE person")
        void drop();
    }

    @OnDatabases
    void statementsWithAMapperOrARowTypeAreVerifiedAndThoseLeftOutAreNamed(TestDb db) {
        Logger logger = Logger.getLogger("dev.twinstar");
        List<String> logged = new CopyOnWriteArrayList<>();
        logger.setFilter(record -> !logged.add(record.getMessage()));
        Throwable failure = catchThrowable(() -> VerifyTest_ByHandImpl.verify(db.database()));
        logger.setFilter(null);

        assertThat(failure.getSuppressed())
                .extracting(fault -> ((DatabaseException) fault).method())
                .containsExactly("ByHand.chosenWrongly", "ByHand.keyedWrongly", "ByHand.mappedWrongly");
        assertThat(logged)
                .contains(
                        "ByHand.verify leaves out a statement if its marker stands for the columns of a RowType: ByHand.marked",
                        "ByHand.verify leaves out a statement if it takes its shape at run time: ByHand.spliced",
                        "ByHand.verify leaves out a statement if preparing it could have an effect: ByHand.drop");
    }

    @Queries
    interface Effects {
        @Query("SELECT touch()")
        int function();

        @Update("CALL poke()")
        void procedure();
    }

    @OnDatabases(Db.POSTGRESQL)
    void postgresRunsNothingInAnyQueryMode(TestDb db) {
        db.run(
                "CREATE SEQUENCE touched",
                "CREATE FUNCTION touch() RETURNS bigint LANGUAGE sql AS $$ SELECT nextval('touched') $$",
                "CREATE PROCEDURE poke() LANGUAGE sql AS $$ SELECT nextval('touched') $$");

        for (String mode : List.of("extended", "extendedForPrepared", "extendedCacheEverything", "simple")) {
            Database database = Database.of(db.dataSource("&preferQueryMode=" + mode));
            VerifyTest_EffectsImpl.verify(database);
            VerifyTest_PeopleImpl.verify(database);
            assertThatThrownBy(() -> VerifyTest_BrokenImpl.verify(database))
                    .hasMessageContainingAll("Broken.column", "Broken.write");
        }

        assertThat(db.rows("SELECT is_called, (SELECT count(*) FROM person) FROM touched"))
                .containsExactly("f|1");
    }

    /** A table without transactions shows a write even if it was rolled back. */
    @OnDatabases({Db.MYSQL, Db.MARIADB})
    void mySqlCallsNoRoutine(TestDb db) {
        db.run(
                "CREATE TABLE touched (n INT) ENGINE = MyISAM",
                "CREATE FUNCTION touch() RETURNS INT DETERMINISTIC BEGIN INSERT INTO touched VALUES (1); RETURN 1; END",
                "CREATE PROCEDURE poke() INSERT INTO touched VALUES (2)");

        for (String setting : List.of("", "&useServerPrepStmts=true")) {
            VerifyTest_EffectsImpl.verify(Database.of(db.dataSource(setting)));
        }

        assertThat(db.rows("SELECT n FROM touched")).isEmpty();
    }

    @Queries(dialect = Dialect.SQLITE)
    interface Pragmas {
        @Update("PRAGMA foreign_keys = off")
        void loosen();

        @Query("EXPLAIN PRAGMA foreign_keys = off")
        List<Map<String, Object>> explain();

        @Query("PRAGMA foreign_keys")
        boolean enforced();
    }

    @OnDatabases(Db.SQLITE)
    void sqliteTakesNoPragma(TestDb db) throws SQLException {
        try (Connection connection = db.connect()) {
            VerifyTest_PragmasImpl.verify(Database.of(connection));

            assertThat(new VerifyTest_PragmasImpl(Database.of(connection)).enforced())
                    .isTrue();
        }
    }

    @Queries(dialect = Dialect.DUCKDB)
    interface Several {
        @Query("DELETE FROM person; SELECT nextval('ids')")
        long both();

        @Query("SELECT nextval('ids')")
        long next();
    }

    @OnDatabases({Db.DUCKDB, Db.H2})
    void severalStatementsAreNotPrepared(TestDb db) {
        db.run("CREATE SEQUENCE IF NOT EXISTS ids");
        long before = new VerifyTest_SeveralImpl(db.database()).next();

        VerifyTest_SeveralImpl.verify(db.database());

        assertThat(db.rows("SELECT count(*) FROM person")).containsExactly("1");
        assertThat(new VerifyTest_SeveralImpl(db.database()).next()).isEqualTo(before + 1);
    }

    @OnDatabases({Db.POSTGRESQL, Db.MYSQL})
    void aPoolsConnectionsServe(TestDb db) {
        try (HikariDataSource pool = new HikariDataSource()) {
            pool.setJdbcUrl(db.url());
            pool.setAutoCommit(false);

            assertThatThrownBy(() -> VerifyTest_BrokenImpl.verify(Database.of(pool)))
                    .hasMessageContaining("8 faults");
        }
    }
}
