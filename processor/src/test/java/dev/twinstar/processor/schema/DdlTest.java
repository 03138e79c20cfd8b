package dev.twinstar.processor.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinstar.Dialect;
import dev.twinstar.processor.schema.ddl.Migrations;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DdlTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            POSTGRESQL | CREATE TABLE t (a serial, b text NOT NULL, key text, PRIMARY KEY (key), CHECK (a > 0)) | a, b, key
            POSTGRESQL | CREATE TABLE t (a int); ALTER TABLE ONLY public.t ADD b int NOT NULL, ALTER a SET NOT NULL | a, b
            POSTGRESQL | CREATE TABLE t (a int NOT NULL, b int); ALTER TABLE t DROP COLUMN b, ALTER COLUMN a DROP NOT NULL | a?
            POSTGRESQL | CREATE TABLE o (a int); ALTER TABLE o RENAME a TO b; ALTER TABLE o RENAME TO t | b?
            POSTGRESQL | CREATE TABLE t (a int); ALTER TABLE t RENAME TO o | missing
            POSTGRESQL | CREATE TABLE t (a int); ALTER TABLE t RENAME CONSTRAINT c TO d; ALTER TABLE t OWNER TO me | a?
            POSTGRESQL | CREATE TABLE t (a int); ALTER TABLE t ADD COLUMN IF NOT EXISTS a text, DROP IF EXISTS z, ADD index int | a?, index?
            POSTGRESQL | CREATE TABLE t (a int); DROP TABLE IF EXISTS o, t CASCADE | missing
            POSTGRESQL | CREATE TABLE t (a int); DROP TABLE t; CREATE TABLE t (b int); CREATE TABLE IF NOT EXISTS t (c int) | b?
            POSTGRESQL | CREATE TABLE o (a int); CREATE TABLE t (b int) INHERITS (o); ALTER TABLE o ADD c int | a?, b?, c?
            POSTGRESQL | CREATE TABLE o (a int) PARTITION BY LIST (a); CREATE TABLE t PARTITION OF o FOR VALUES IN (1) | a?
            POSTGRESQL | CREATE TABLE o (a int); CREATE TABLE t (LIKE o INCLUDING ALL, b int); ALTER TABLE o ADD c int | a?, b?
            POSTGRESQL | CREATE TABLE o (a int, b int); CREATE TABLE t AS SELECT b AS c FROM o WITH NO DATA | c
            POSTGRESQL | CREATE TABLE o (a int NOT NULL); CREATE VIEW t AS SELECT * FROM o; ALTER TABLE o RENAME a TO b | a
            POSTGRESQL | CREATE TABLE o (a int); CREATE MATERIALIZED VIEW t (x) AS SELECT a, 1 AS y FROM o WITH DATA | x?, y
            POSTGRESQL | CREATE TABLE o (a int); CREATE VIEW t AS SELECT a FROM o; DROP TABLE o CASCADE | missing
            POSTGRESQL | CREATE DOMAIN code AS text NOT NULL; CREATE TABLE t (a code) | a
            POSTGRESQL | CREATE SCHEMA s CREATE TABLE t (a int) | a?
            POSTGRESQL | CREATE TABLE s.t (a int); CREATE TABLE t (b int) | ...
            POSTGRESQL | CREATE TABLE s.t (a int); DROP SCHEMA s CASCADE | missing
            POSTGRESQL | CREATE TABLE t (a int); ALTER TABLE t FROBNICATE a | ...
            POSTGRESQL | CREATE TABLE t (a int; CREATE TABLE o (a int) | ...
            POSTGRESQL | CREATE TABLE t OF some_type | ...
            POSTGRESQL | ALTER TABLE t ADD a int | a?, ...
            POSTGRESQL | CREATE TABLE t (a int); DO $$ BEGIN ALTER TABLE t ADD COLUMN b int; END $$ | ...
            POSTGRESQL | CREATE TABLE t (a int); DO $$ BEGIN ALTER TABLE t ADD CONSTRAINT c UNIQUE (a); END $$ | a?
            POSTGRESQL | CREATE TABLE t (a int); DO $$ BEGIN EXECUTE format('ALTER TABLE %I ADD b int', n); END $$ | ...
            POSTGRESQL | CREATE TABLE t (a int); CREATE FUNCTION f() RETURNS void AS $f$ ALTER TABLE t ADD b int; $f$ LANGUAGE sql | a?
            POSTGRESQL | CREATE TABLE t (a int); CREATE FUNCTION f() RETURNS void AS 'ALTER TABLE t ADD b int' LANGUAGE sql; SELECT f() | ...
            POSTGRESQL | CREATE FUNCTION f() RETURNS int BEGIN ATOMIC SELECT CASE WHEN true THEN 1 END; END; CREATE TABLE t (a int) | a?
            POSTGRESQL | CREATE TABLE t (a int); SELECT * FROM FINAL TABLE (INSERT INTO t VALUES (1)) | a?
            POSTGRESQL | CREATE TABLE t (a int, b int); BEGIN; ALTER TABLE t DROP b; ROLLBACK | ...
            POSTGRESQL | CREATE TABLE t (a int); BEGIN; DELETE FROM t; ROLLBACK | a?
            POSTGRESQL | CREATE TABLE t (a int); ALTER TABLE t ADD PRIMARY KEY USING INDEX i | a
            MARIADB    | CREATE TABLE t (a int, b int); ALTER TABLE t ADD a text, DROP a | ...
            POSTGRESQL | SELECT 1 AS a INTO t | ...
            POSTGRESQL | CREATE EXTENSION pgcrypto | missing
            POSTGRESQL | CREATE EXTENSION unheard_of | ...
            POSTGRESQL | CREATE TABLE "${flyway:defaultSchema}".t (a ${type}, b int) TABLESPACE ${space} | a, b?
            POSTGRESQL | CREATE TABLE ${prefix}t (a int) | ...
            POSTGRESQL | CREATE TABLE ${prefix}o (a int) | missing
            POSTGRESQL | CREATE TABLE t (a int, ${more}) | ...
            MARIADB    | CREATE TABLE `T` (a int, `key` int, KEY k (a), FULLTEXT (a), UNIQUE INDEX u (a)) ENGINE=InnoDB | a?, key?
            MARIADB    | CREATE TABLE t (a int, b int); ALTER TABLE t CHANGE a c int NOT NULL AFTER b, ADD d int FIRST, ADD INDEX i (b), DROP KEY k | d?, b?, c
            MARIADB    | CREATE TABLE t (a int); ALTER TABLE t MODIFY COLUMN a text NOT NULL, ADD (b int, c int), RENAME INDEX i TO j, ENGINE=Aria | a, b?, c?
            MYSQL      | CREATE TABLE t (a int NOT NULL, b int NOT NULL); ALTER TABLE t MODIFY a bigint, CHANGE b c bigint | a?, c?
            MYSQL      | CREATE TABLE t (a int PRIMARY KEY); ALTER TABLE t CHANGE a b bigint; ALTER TABLE t MODIFY b int | b
            MARIADB    | CREATE TABLE t (a int, b int NOT NULL, PRIMARY KEY (a)); ALTER TABLE t MODIFY a bigint, MODIFY b bigint | a, b?
            H2         | CREATE TABLE t (a int NOT NULL); ALTER TABLE t MODIFY a bigint | a
            POSTGRESQL | CREATE TABLE t (a int); DO $$ BEGIN ALTER TABLE t ADD owner text; END $$ | ...
            POSTGRESQL | CREATE TABLE t (a int); DO $$ BEGIN ALTER TABLE t ADD key varchar(9); END $$ | ...
            POSTGRESQL | CREATE TABLE t (a int); DO $$ BEGIN ALTER TABLE t RENAME a TO force; END $$ | ...
            POSTGRESQL | CREATE TABLE t (a int); DO $$ BEGIN ALTER TABLE t ADD UNIQUE (a), ADD b int; END $$ | ...
            POSTGRESQL | CREATE TABLE t (a int); DO $$ BEGIN ALTER TABLE t OWNER TO me; END $$ | a?
            POSTGRESQL | CREATE TABLE t (a int); DO $$ BEGIN ALTER TABLE /* why */o ADD b int; END $$ | a?
            POSTGRESQL | CREATE TABLE t (a int); DO $$ BEGIN /* ALTER TABLE t ADD b int */ END $$ | a?
            POSTGRESQL | CREATE TABLE t (a int); DO $$ BEGIN ALTER /* why */ TABLE t ADD b int; END $$ | ...
            POSTGRESQL | CREATE TABLE t (a int); DO $$ BEGIN IF x = '--' THEN ALTER TABLE t ADD b int; END IF; END $$ | ...
            POSTGRESQL | CREATE TABLE t (a int); CREATE FUNCTION "add b"() RETURNS void AS 'ALTER TABLE t ADD b int'; SELECT "add b"() | ...
            MYSQL      | CREATE TABLE t (a int); SET @s = 'ALTER TABLE t ADD owner int' | ...
            MYSQL      | CREATE TABLE t (a int); SET @s = IF(1, 'ALTER TABLE t DROP KEY k, ADD INDEX i (a)', 'SELECT 1') | a?
            MYSQL      | CREATE TABLE t (a int); CREATE PROCEDURE `?`() BEGIN ALTER TABLE t ADD b int; END; CALL `?`() | ...
            MYSQL      | CREATE TABLE t (a int); CREATE PROCEDURE p$é() BEGIN ALTER TABLE t ADD b int; END; CALL app.p$é | ...
            MYSQL      | CREATE TABLE t (a int); CREATE PROCEDURE p() ALTER TABLE t ADD b int; CREATE PROCEDURE q() BEGIN CALL p; END; CALL q | ...
            SQLITE     | INSERT INTO sqlite_schema(type,name,sql)VALUES('table','t','CREATE VIRTUAL TABLE t USING fts5(a, tokenize=''porter'')') | a
            SQLITE     | INSERT INTO sqlite_master VALUES('table','t','t',0,'CREATE VIRTUAL TABLE t USING rtree(a, b)') | a, b
            SQLITE     | INSERT INTO notes VALUES('CREATE TABLE t (a)') | missing
            MARIADB    | CREATE TABLE t (a int); CREATE TABLE o (b int); RENAME TABLE t TO x, o TO t | b?
            MARIADB    | CREATE TABLE t (a int, b int); ALTER TABLE t CHANGE a b int, CHANGE b a int | ...
            MARIADB    | CREATE TABLE t (a int, b int INVISIBLE, 2fa int) WITH SYSTEM VERSIONING | a?, 2fa?
            MARIADB    | CREATE TABLE o (a int); CREATE TABLE t LIKE o | a?
            MARIADB    | CREATE TABLE t (a int) SELECT 1 AS b | ...
            MARIADB    | CREATE TABLE t (a int); SET @s = 'ALTER TABLE t ADD b int'; PREPARE p FROM @s; EXECUTE p | ...
            MARIADB    | CREATE TABLE t (a int); CREATE PROCEDURE p() BEGIN IF 1 THEN DROP TABLE t; END IF; END; ALTER TABLE t ADD b int | a?, b?
            MARIADB    | CREATE TABLE t (a int); CREATE PROCEDURE p() BEGIN ALTER TABLE t ADD b int; END; CALL p | ...
            MARIADB    | CREATE ALGORITHM=MERGE DEFINER=`root`@`%` SQL SECURITY INVOKER VIEW t AS SELECT 1 AS a WITH CHECK OPTION | a
            SQLITE     | CREATE TABLE [t] (a, 'b' INTEGER PRIMARY KEY ON CONFLICT FAIL, "c d" TEXT) STRICT, WITHOUT ROWID | a?, b, c d?
            SQLITE     | CREATE VIRTUAL TABLE t USING fts5(a, b UNINDEXED, tokenize = 'porter') | a, b
            SQLITE     | CREATE TABLE o (a); CREATE VIEW t AS SELECT * FROM o; ALTER TABLE o ADD b | a, ...
            SQLITE     | CREATE TABLE t (a); CREATE TRIGGER g AFTER INSERT ON t BEGIN UPDATE t SET a = CASE a WHEN 1 THEN 2 END; END; ALTER TABLE t ADD b | a?, b?
            H2         | CREATE CACHED TABLE PUBLIC."T" (a INT, b INT); ALTER TABLE t ALTER COLUMN a RENAME TO c; ALTER TABLE t ALTER b BIGINT NOT NULL | c?, b
            DUCKDB     | CREATE OR REPLACE TABLE main.t (a STRUCT(x INT, y INT), b INT[] NOT NULL); ALTER TABLE t ALTER a SET DATA TYPE TEXT | a?, b
            PORTABLE   | CREATE TABLE t (key VARCHAR(9), a INT, KEY by_a (a)) | key?, a?
            """)
    void theColumnsOfTAfter(Dialect dialect, String ddl, String columns) {
        assertThat(Checker.of(dialect, ddl).columns("t")).isEqualTo(columns);
        assertThat(Checker.of(dialect, ddl.replace("; ", "; -- it's\r\n\r\n\r\n/* ; */"))
                        .columns("t"))
                .isEqualTo(columns);
    }

    @Test
    void psqlCommandsAndDataAreSkipped() {
        Checker checker = Checker.of(Dialect.POSTGRESQL, """
                \\restrict abc
                \\echo it's here
                CREATE TABLE t (a int);
                COPY t (a) FROM stdin;
                it's; DROP TABLE t;
                \\.
                INSERT INTO t VALUES ('; DROP TABLE t; ');
                SET search_path TO "$user", app;
                CREATE TABLE u (b int);
                """);

        assertThat(checker.columns("public.t")).isEqualTo("a?");
        assertThat(checker.columns("app.u")).isEqualTo("b?");
        assertThat(checker.columns("app.v")).isEqualTo("missing");
    }

    @ParameterizedTest
    @ValueSource(strings = {"$$", "//", ";;", "|"})
    void aDelimiterEndsRoutines(String delimiter) {
        Checker checker = Checker.of(Dialect.MYSQL, """
                CREATE TABLE t (a int);
                delimiter @
                DROP PROCEDURE IF EXISTS p; CREATE PROCEDURE p() BEGIN
                  DROP TABLE t;
                END@
                DELIMITER ;
                ALTER TABLE t ADD b int;
                """.replace("@", delimiter));

        assertThat(checker.columns("t")).isEqualTo("a?, b?");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-- +goose Down",
                "-- +migrate Down",
                "-- migrate:down",
                "---- create above / drop below ----",
                "-- //@UNDO",
                "# --- !Downs"
            })
    void aDownSectionIsLeftOut(String mark) {
        assertThat(Checker.of(Dialect.POSTGRESQL, "CREATE TABLE t (a int);\n" + mark + "\nDROP TABLE t;")
                        .columns("t"))
                .isEqualTo("a?");
    }

    @ParameterizedTest
    @CsvSource({"MYSQL, /", "POSTGRESQL, /", "H2, GO", "MARIADB, go", "MYSQL, //", "MYSQL, $$", "POSTGRESQL, @@"})
    void aChangesetIsReadAsLiquibaseReadsIt(Dialect dialect, String terminator) {
        Checker checker = Checker.of(dialect, """
                --liquibase formatted sql
                --changeset ann:1 endDelimiter:%1$s
                --comment: the shop's table
                CREATE TABLE t (a int)
                %1$s
                INSERT INTO t VALUES (1)
                %1$s
                -- The second column.
                ALTER TABLE t ADD b int
                %1$s
                --rollback DROP TABLE t;
                --changeset ann:2
                ALTER TABLE t ADD c int
                --rollback ALTER TABLE t DROP c;
                --changeset ann:3
                --precondition-sql-check expectedResult:0 SELECT count(*) FROM t
                ALTER TABLE t ADD d int DEFAULT (1--1
                );
                ALTER TABLE t ADD e int;
                """.formatted(terminator));

        assertThat(checker.columns("t")).isEqualTo("a?, b?, c?, d?, e?");
    }

    @Test
    void aChangesetsDelimiterCountsOnlyAtTheEndOfALine() {
        assertThat(Checker.of(
                                Dialect.POSTGRESQL,
                                "--changeset a:1 endDelimiter:@@\nCREATE VIEW t AS SELECT 'a' @@ 'b' AS c@@")
                        .columns("t"))
                .isEqualTo("c");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            H2       | ignore:true     | a?, b?, c?
            H2       | ignore:false    | a?, c?
            MYSQL    | dbms:h2,oracle  | a?, b?, c?
            H2       | dbms:oracle, h2 | a?, c?
            H2       | dbms:!h2        | a?, b?, c?
            SQLITE   | dbms:!h2        | a?, c?
            MARIADB  | dbms:mysql      | a?, c?
            PORTABLE | dbms:h2         | a?, c?
            """)
    void aChangesetThatLiquibaseSkipsIsLeftOut(Dialect dialect, String attribute, String columns) {
        Checker checker = Checker.of(dialect, """
                CREATE TABLE t (a int, b int);
                --changeset ann:1 %s
                ALTER TABLE t DROP b;
                --changeset ann:2
                ALTER TABLE t ADD c int;
                """.formatted(attribute));

        assertThat(checker.columns("t")).isEqualTo(columns);
    }

    @Test
    void aDivisionOrANameOnALineOfItsOwnEndsNothing() {
        Checker checker = Checker.of(Dialect.POSTGRESQL, """
                CREATE TABLE o (a int NOT NULL, go int NOT NULL);
                CREATE VIEW t AS SELECT a
                /
                -- Halved.
                2 AS half,
                go
                FROM o;
                """);

        assertThat(checker.columns("t")).isEqualTo("half, go");
    }

    @Test
    void anIncludedFileLeavesEverythingInDoubt() {
        assertThat(Checker.of(Dialect.POSTGRESQL, "CREATE TABLE t (a int);\n\\i more.sql")
                        .verdict("SELECT b FROM t"))
                .isEqualTo("schema.sql includes another file");
    }

    @Test
    void foldersAreOrderedAsTheirToolsDo() {
        assertThat(
                        ordered(
                                "V10__c.sql R__a.sql U2__b.sql V2__b.sql old/V1_1__a.sql V1__a.sql afterMigrate.sql afterClean.sql afterEachMigrateError.sql V1.10__x.sql V1.2__x.sql"))
                .isEqualTo(
                        "V1__a.sql old/V1_1__a.sql V1.2__x.sql V1.10__x.sql V2__b.sql V10__c.sql R__a.sql afterMigrate.sql");
        assertThat(ordered("V3__c.sql B2__all.sql V2__b.sql V1__a.sql B1__all.sql"))
                .isEqualTo("B2__all.sql V3__c.sql");
        assertThat(ordered(
                        "10_c.up.sql 2_B.up.sql 2_B.down.sql 1_a/up.sql 1_a/down.sql 3_countdown.sql 4_drill_down.sql"))
                .isEqualTo("1_a/up.sql 2_B.up.sql 3_countdown.sql 4_drill_down.sql 10_c.up.sql");
    }

    @Test
    void versionsDescriptionsAndCallbacksAreComparedAsFlywayDoes() {
        assertThat(ordered("V2__x.sql V1.0__t.sql B1__all.sql V1.0.1__y.sql"))
                .isEqualTo("B1__all.sql V1.0.1__y.sql V2__x.sql");
        assertThat(ordered("V1__t.sql B1_0__all.sql V10__x.sql")).isEqualTo("B1_0__all.sql V10__x.sql");
        assertThat(ordered("R__10_v.sql R__2_v.sql R__1_v.sql R__a_b.sql R__a.sql R__Z.sql"))
                .isEqualTo("R__1_v.sql R__10_v.sql R__2_v.sql R__Z.sql R__a.sql R__a_b.sql");
        assertThat(ordered("afterMigrate.sql afterMigrateApplied.sql R__a.sql afterVersioned.sql V1__a.sql"
                        + " afterConnect.sql afterValidateError.sql"))
                .isEqualTo(
                        "afterConnect.sql V1__a.sql afterVersioned.sql R__a.sql afterMigrateApplied.sql afterMigrate.sql");
    }

    private static String ordered(String files) {
        return Migrations.inOrder(Arrays.stream(files.split(" ")).map(Path::of).toList()).stream()
                .map(Path::toString)
                .collect(Collectors.joining(" "));
    }
}
