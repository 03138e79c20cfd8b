package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.Batch;
import dev.twinstar.Isolation;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Transaction;
import dev.twinstar.Update;
import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.QueryTimeoutException;
import dev.twinstar.runtime.Sql;
import dev.twinstar.tests.support.BothWays;
import dev.twinstar.tests.support.BothWays.Outcome;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.Proxies;
import dev.twinstar.tests.support.TestDb;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table treats a bulk insert as it does single rows, or gets single rows. */
class BulkTablesTest {
    record Pair(int n, Integer v) {}

    @Queries
    interface Loads {
        @Batch("INSERT INTO t (**) VALUES (:**)")
        long add(List<Pair> rows);

        @Batch("insert /* all */ into T\r\nvalues (:rows.n, :rows.v); -- no list")
        long unlisted(Stream<Pair> rows);

        @Batch("INSERT INTO t (n, v) VALUES (:rows.n, :rows.v + (SELECT count(*) FROM t))")
        long computed(List<Pair> rows);

        @Batch(value = "INSERT INTO t (**) VALUES (:**)", timeout = 1)
        long hurried(List<Pair> rows);

        @Transaction(isolation = Isolation.REPEATABLE_READ)
        default long repeatably(List<Pair> rows) {
            return add(rows);
        }

        @Query("SELECT ** FROM source ORDER BY n")
        Stream<Pair> source();

        @Query("SELECT last_insert_id()")
        long lastId();

        @Update("${statement}")
        void run(Sql statement);
    }

    private static final int ROWS = 250;
    private static final String PLAIN = "CREATE TABLE t (n INT PRIMARY KEY, v INT)";

    private static Loads on(Database database) {
        return new BulkTablesTest_LoadsImpl(database);
    }

    private static List<Pair> rows(IntFunction<Integer> value) {
        return IntStream.rangeClosed(1, ROWS)
                .mapToObj(n -> new Pair(n, value.apply(n)))
                .toList();
    }

    private static Outcome load(TestDb db, IntFunction<Integer> value, String... schema) throws Exception {
        return new BothWays(db, schema).run(database -> on(database).add(rows(value)));
    }

    private static void assertLoaded(Outcome outcome, boolean bulk) {
        assertThat(outcome.result()).isEqualTo("" + ROWS);
        assertThat(outcome.bulk()).isEqualTo(bulk);
    }

    @OnDatabases
    void defaultsAndIdentitiesAreFilledInOrder(TestDb db) throws Exception {
        Outcome outcome = load(
                db, n -> n % 3 == 0 ? null : n, "CREATE TABLE t (id {id}, v INT DEFAULT 5, w INT DEFAULT 7, n INT)");

        assertLoaded(outcome, db.kind().hasBulk());
        assertThat(outcome.rows()).contains("3|null|7|3", "250|250|7|250");
    }

    @OnDatabases
    void aStreamWithoutAListOfColumns(TestDb db) throws Exception {
        assertLoaded(
                new BothWays(db, db.kind().isMySqlFamily() ? PLAIN.replace(" t ", " T ") : PLAIN)
                        .comparing("SELECT * FROM T ORDER BY n")
                        .run(database ->
                                on(database).unlisted(rows(n -> n).stream().filter(row -> row.n() > 0))),
                db.kind().hasBulk());
    }

    @OnDatabases({Db.POSTGRESQL, Db.H2, Db.SQLITE})
    void theElementsMayComeFromACursorOnTheSameConnection(TestDb db) throws Exception {
        String values =
                IntStream.rangeClosed(1, 1500).mapToObj(n -> "(" + n + ", 1)").collect(Collectors.joining(","));

        Outcome outcome = new BothWays(
                        db, PLAIN, "CREATE TABLE source (n INT, v INT)", "INSERT INTO source VALUES " + values)
                .run(database -> database.inTransaction(
                        () -> on(database).unlisted(on(database).source())));

        assertThat(outcome.bulk()).isEqualTo(db.kind().hasBulk());
        assertThat(outcome.rows()).hasSize(1500);
    }

    @OnDatabases
    void aBrokenConstraintGivesTheSameExceptionAndLeavesNothing(TestDb db) throws Exception {
        String table = "CREATE TABLE t (n INT, v INT NOT NULL UNIQUE CHECK (v > 0))";
        Outcome duplicate = load(db, n -> n == 240 ? 7 : n, table);
        Outcome missing = load(db, n -> n == 240 ? null : n, table);

        assertThat(duplicate.result()).startsWith("DuplicateKeyException");
        assertThat(duplicate.bulk()).isEqualTo(db.kind().hasBulk());
        assertThat(duplicate.rows()).isEmpty();
        assertThat(missing.result()).startsWith("ConstraintViolationException");
        assertThat(load(db, n -> n == 240 ? -1 : n, table).result()).startsWith("ConstraintViolationException");
    }

    @OnDatabases
    void aRowMayReferOnlyToEarlierOnes(TestDb db) throws Exception {
        String table = "CREATE TABLE t (n INT PRIMARY KEY, v INT, FOREIGN KEY (v) REFERENCES t (n))";

        assertThat(load(db, n -> n == 1 ? null : n - 1, table).result()).isEqualTo("" + ROWS);
        assertThat(load(db, n -> n == 240 ? (Integer) 241 : null, table).result())
                .startsWith("ConstraintViolation");
    }

    @OnDatabases({Db.POSTGRESQL, Db.H2, Db.SQLITE, Db.DUCKDB})
    void anExpressionIsEvaluatedForEachRow(TestDb db) throws Exception {
        assertLoaded(new BothWays(db, PLAIN).run(database -> on(database).computed(rows(n -> 0))), false);
    }

    @OnDatabases(Db.POSTGRESQL)
    void whatCopyWouldPassOverOrDoOnce(TestDb db) throws Exception {
        String log = "CREATE TABLE log (n BIGINT)";
        String count =
                "CREATE FUNCTION count_rows() RETURNS bigint STABLE LANGUAGE plpgsql AS 'BEGIN RETURN (SELECT count(*) FROM t); END'";
        String note =
                "CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO log SELECT count(*) FROM t; RETURN NULL; END'";
        String parted =
                "CREATE TABLE t (n INT, v INT) PARTITION BY RANGE (n); CREATE TABLE low PARTITION OF t FOR VALUES FROM (0) TO (99);"
                        + " CREATE TABLE high PARTITION OF t DEFAULT";
        for (String schema : List.of(
                PLAIN + "; CREATE TRIGGER once AFTER INSERT ON t EXECUTE FUNCTION note()",
                PLAIN + "; CREATE TRIGGER every AFTER INSERT ON t FOR EACH ROW EXECUTE FUNCTION note()",
                parted + "; CREATE TRIGGER every AFTER INSERT ON high FOR EACH ROW EXECUTE FUNCTION note()",
                PLAIN + "; CREATE RULE also AS ON INSERT TO t DO ALSO INSERT INTO log VALUES (NEW.n)",
                "CREATE TABLE base (n INT, v INT); CREATE VIEW t AS SELECT * FROM base",
                "CREATE TABLE t (n INT, v INT, earlier BIGINT DEFAULT count_rows())",
                "CREATE DOMAIN tally BIGINT DEFAULT count_rows(); CREATE TABLE t (n INT, v INT, earlier tally)",
                "CREATE DOMAIN few INT CHECK (count_rows() < 999); CREATE TABLE t (n INT CHECK (n::few > 0), v INT)",
                "CREATE TABLE t (n INT, v INT, x XML DEFAULT query_to_xml('SELECT count(*) FROM t', true, true, ''))",
                "CREATE TABLE t (n INT, v TEXT)")) {
            assertLoaded(
                    new BothWays(db, log, count, note, schema)
                            .comparing("SELECT t::text FROM t UNION ALL SELECT n::text FROM log ORDER BY 1")
                            .run(database -> on(database).add(rows(n -> n))),
                    false);
        }
        for (String schema : List.of(
                parted,
                PLAIN + "; CREATE TRIGGER changed AFTER UPDATE ON t EXECUTE FUNCTION note()",
                "CREATE TABLE p AS SELECT generate_series(1, 250) id; ALTER TABLE p ADD PRIMARY KEY (id); CREATE TABLE t (n INT, v INT REFERENCES p)",
                "CREATE TABLE t (gone INT, id SERIAL, n INT, v INT, twice INT GENERATED ALWAYS AS (v * 2) STORED); ALTER TABLE t DROP gone")) {
            assertLoaded(load(db, n -> n, note, schema), true);
        }
    }

    @OnDatabases(Db.POSTGRESQL)
    void anIdentityThatIsAlwaysGeneratedTakesNoValue(TestDb db) throws Exception {
        assertThat(load(db, n -> n, "CREATE TABLE t (n INT GENERATED ALWAYS AS IDENTITY, v INT)")
                        .result())
                .endsWith("428C9");
    }

    @OnDatabases(Db.POSTGRESQL)
    void rowSecurityHolds(TestDb db) throws Exception {
        db.run("DO 'BEGIN CREATE ROLE tenant; EXCEPTION WHEN duplicate_object THEN END'");
        BothWays secured = new BothWays(
                        db,
                        PLAIN,
                        "ALTER TABLE t ENABLE ROW LEVEL SECURITY",
                        "GRANT ALL ON t TO tenant",
                        "CREATE POLICY small ON t WITH CHECK (v < 1000)",
                        "DO 'BEGIN EXECUTE ''GRANT USAGE ON SCHEMA '' || current_schema || '' TO tenant''; END'")
                .with("&options=-c%20role=tenant");

        assertLoaded(secured.run(database -> on(database).add(rows(n -> n))), false);
        assertThat(secured.run(database -> on(database).add(rows(n -> n * 5))).result())
                .endsWith("42501");
    }

    @OnDatabases(Db.POSTGRESQL)
    void aSnapshotMayHideAChangeToTheTable(TestDb db) throws Exception {
        assertLoaded(new BothWays(db, PLAIN).run(database -> on(database).repeatably(rows(n -> n))), false);
    }

    @OnDatabases({Db.POSTGRESQL, Db.MYSQL})
    void theTimeoutEndsAWaitForALock(TestDb db) throws SQLException {
        db.run(PLAIN);
        try (Connection rival = db.connect()) {
            rival.setAutoCommit(false);
            on(Database.of(rival)).add(List.of(new Pair(100, 0)));

            assertThatThrownBy(() -> on(db.database()).hurried(rows(n -> n)))
                    .isInstanceOfSatisfying(
                            QueryTimeoutException.class,
                            e -> assertThat(e.sql()).containsAnyOf("COPY t", "?), (?"));
            rival.rollback();
        }
        assertThat(db.rows("SELECT n FROM t")).isEmpty();
    }

    @OnDatabases(Db.POSTGRESQL)
    void aWrapperThatHidesTheDriverGetsTheOrdinaryBatch(TestDb db) {
        db.run(PLAIN);
        Database hidden = Database.of(Proxies.dataSource(() ->
                Proxies.around(Connection.class, db.connect(), (method, arguments, call) -> {
                    Object result = call.proceed();
                    return !method.equals("prepareStatement")
                            ? result
                            : Proxies.around(
                                    PreparedStatement.class,
                                    result,
                                    (inner, values, send) ->
                                            inner.equals("getConnection") ? sealed(send.proceed()) : send.proceed());
                })));

        assertThat(on(hidden).add(rows(n -> n))).isEqualTo(ROWS);
        assertThat(db.rows("SELECT DISTINCT cmin::text FROM t")).hasSize(ROWS);
    }

    private static Connection sealed(Object connection) {
        return Proxies.around(Connection.class, connection, (method, arguments, call) -> {
            if (method.equals("unwrap")) {
                throw new SQLException("Not a wrapper");
            }
            return call.proceed();
        });
    }

    @OnDatabases(Db.MYSQL)
    void aBadValueIsNotReplacedInSilence(TestDb db) throws Exception {
        String table = "CREATE TABLE t (n INT, v INT NOT NULL)";
        List<Pair> rows = rows(n -> n == 240 ? null : n);

        assertThat(load(db, n -> n == 240 ? null : n, table + " ENGINE=MyISAM").result())
                .startsWith("ConstraintViolation");
        assertThat(new BothWays(db, table)
                        .run(database -> {
                            on(database).run(Sql.of("SET sql_mode = ''"));
                            return on(database).add(rows);
                        })
                        .result())
                .startsWith("ConstraintViolation");
    }

    @OnDatabases(Db.MYSQL)
    void idsAreTakenAsTheyWouldBe(TestDb db) throws Exception {
        for (IntFunction<Integer> id :
                List.<IntFunction<Integer>>of(n -> null, n -> n * 2, n -> n % 40 == 0 ? (Integer) (n * 2) : null)) {
            Outcome outcome = new BothWays(db, "CREATE TABLE t (n INT, v INT AUTO_INCREMENT PRIMARY KEY)")
                    .run(database -> {
                        on(database).add(rows(id));
                        long last = on(database).lastId();
                        on(database).add(List.of(new Pair(999, null)));
                        return last;
                    });

            assertThat(outcome.bulk()).isTrue();
        }
    }

    @OnDatabases(Db.MYSQL)
    void aTimeThatMustBeUniqueIsTakenForEachRow(TestDb db) throws Exception {
        assertLoaded(
                new BothWays(db, "CREATE TABLE t (n INT, v INT, made DATETIME(6) DEFAULT now(6), UNIQUE (v, made))")
                        .comparing("SELECT n FROM t ORDER BY n")
                        .run(database -> on(database).add(rows(n -> 1))),
                false);
    }

    @OnDatabases(Db.MYSQL)
    void aDefaultOfTheCurrentTimeIsTakenForEachRow(TestDb db) throws Exception {
        for (String more : List.of("", ", later DATETIME(6) AS (made) STORED UNIQUE")) {
            assertLoaded(
                    new BothWays(db, "CREATE TABLE t (n INT, v INT, made DATETIME(6) DEFAULT now(6)" + more + ")")
                            .comparing("SELECT count(DISTINCT made) FROM t")
                            .run(database -> on(database).add(rows(n -> 1))),
                    false);
        }
    }

    @OnDatabases(Db.DUCKDB)
    void twoCallsInOneDefaultAreMadeForEachRow(TestDb db) throws Exception {
        Outcome outcome = load(
                db, n -> n, "CREATE TABLE t (n INT, v INT, code TEXT DEFAULT nextval('ids') || '-' || currval('ids'))");
        assertLoaded(outcome, false);
        assertThat(outcome.rows()).contains("2|2|2-2");
    }

    @OnDatabases(Db.POSTGRESQL)
    void theServersOwnTimeoutLimitsEachRow(TestDb db) throws Exception {
        assertLoaded(
                new BothWays(db, PLAIN)
                        .with("&options=-c%20statement_timeout=60s")
                        .run(database -> on(database).add(rows(n -> n))),
                false);
    }

    @OnDatabases({Db.MYSQL, Db.SQLITE})
    void aTriggerGetsSingleRows(TestDb db) throws Exception {
        String trigger =
                "CREATE TRIGGER noted AFTER INSERT ON t FOR EACH ROW BEGIN INSERT INTO log VALUES (NEW.n); END";

        assertLoaded(load(db, n -> n, PLAIN, "CREATE TABLE log (n INT)", trigger), false);
    }

    /** H2 makes one for each trigger. */
    public static final class Counter implements org.h2.api.Trigger {
        @Override
        public void fire(Connection connection, Object[] before, Object[] after) throws SQLException {
            try (Statement statement = connection.createStatement()) {
                statement.execute("INSERT INTO log VALUES (1)");
            }
        }
    }

    @OnDatabases(Db.H2)
    void aTriggerOnTheStatementFiresForEachElement(TestDb db) throws Exception {
        Outcome outcome = new BothWays(
                        db,
                        PLAIN,
                        "CREATE TABLE log (n INT)",
                        "CREATE TRIGGER once AFTER INSERT ON t CALL '" + Counter.class.getName() + "'")
                .comparing("SELECT count(*) FROM log")
                .run(database -> on(database).add(rows(n -> n)));

        assertThat(outcome.rows()).containsExactly("" + ROWS);
    }

    @OnDatabases({Db.DUCKDB, Db.SQLITE, Db.MYSQL})
    void aDefaultThatDependsOnTheStatementGetsSingleRows(TestDb db) throws Exception {
        String columns = switch (db.kind()) {
            case DUCKDB -> "a INT DEFAULT nextval('ids'), b INT DEFAULT currval('ids')";
            case SQLITE -> "a INT DEFAULT (changes())";
            default -> "a DOUBLE DEFAULT (rand(5))";
        };

        assertLoaded(load(db, n -> n, "CREATE TABLE t (n INT, v INT, " + columns + ")"), false);
    }

    @OnDatabases(Db.MYSQL)
    void aTemporaryTableIsJudgedAndNotTheOneThatItHides(TestDb db) throws Exception {
        Outcome outcome = new BothWays(db, PLAIN).run(database -> {
            on(database).run(Sql.of("CREATE TEMPORARY TABLE t (n INT, v INT, made DATETIME(6) DEFAULT now(6) UNIQUE)"));
            return on(database).add(rows(n -> n));
        });

        assertLoaded(outcome, false);
    }
}
