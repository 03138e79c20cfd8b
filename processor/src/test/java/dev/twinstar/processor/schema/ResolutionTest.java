package dev.twinstar.processor.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinstar.Dialect;
import dev.twinstar.processor.model.TableAccess;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResolutionTest {
    private static final String DDL = """
            CREATE TABLE person (id INT PRIMARY KEY, name TEXT NOT NULL, age INT);
            CREATE TABLE pet (id INT PRIMARY KEY, owner INT NOT NULL REFERENCES person ON DELETE CASCADE, kind TEXT);
            CREATE TABLE "Mixed" ("Name" TEXT);
            CREATE TABLE log (line TEXT);
            CREATE TABLE audited (n INT);
            CREATE VIEW owners AS SELECT name, kind FROM person JOIN pet ON owner = person.id;
            CREATE VIEW adults AS SELECT * FROM person WHERE age >= 18;
            CREATE TRIGGER audit AFTER INSERT ON audited FOR EACH ROW EXECUTE FUNCTION note();
            CREATE FUNCTION note() RETURNS trigger AS 'x';
            """;

    private final Checker postgres = Checker.of(Dialect.POSTGRESQL, DDL);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            POSTGRESQL | SELECT NAME, "name" FROM PERSON                   | ~~
            POSTGRESQL | SELECT "Name" FROM person                         | UnknownColumn "Name"
            POSTGRESQL | SELECT 1 FROM Mixed                               | UnknownTable Mixed
            POSTGRESQL | SELECT Name FROM "Mixed"                          | UnknownColumn Name
            H2         | SELECT name, "NAME" FROM "PERSON"                 | ~~
            H2         | SELECT "name" FROM person                         | UnknownColumn "name"
            DUCKDB     | SELECT "NAME" FROM mixed                          | ~~
            SQLITE     | SELECT [NAME], "nothing" FROM mixed               | UnknownColumn "nothing"
            SQLITE     | SELECT `nothing` FROM mixed                       | UnknownColumn `nothing`
            MYSQL      | SELECT `NAME` FROM Person                         | ~~
            PORTABLE   | SELECT name FROM mixed                            | ~~
            POSTGRESQL | SELECT id FROM person, pet                        | AmbiguousColumn id
            POSTGRESQL | SELECT id FROM person, pet, pg_class              | ~~
            POSTGRESQL | SELECT person.id FROM person p                    | UnknownAlias person
            POSTGRESQL | SELECT p.id FROM (SELECT * FROM person p) q       | UnknownAlias p
            POSTGRESQL | SELECT age AS years FROM person WHERE years > 1   | UnknownColumn years
            POSTGRESQL | SELECT nme FROM persn                             | UnknownTable persn
            POSTGRESQL | SELECT p.nme, agee FROM person p, f()             | UnknownColumn nme
            POSTGRESQL | SELECT age FROM owners                            | UnknownColumn age
            POSTGRESQL | INSERT INTO log (line) VALUES ('a'), ('b', 'c')   | ColumnCount VALUES ('a'), ('b', 'c')
            POSTGRESQL | INSERT INTO log SELECT * FROM owners              | ColumnCount SELECT * FROM owners
            SQLITE     | INSERT INTO pet VALUES (1, 2)                     | ColumnCount VALUES (1, 2)
            POSTGRESQL | INSERT INTO pet VALUES (1)                        | OmittedColumn pet
            POSTGRESQL | DELETE FROM pet WHERE a b                         | the parser cannot read it near "a b"
            MARIADB    | INSERT INTO log VALUES (nextval(lines))           | ~~
            POSTGRESQL | SELECT age FROM (SELECT (p).age FROM person p) q  | ~~
            POSTGRESQL | SELECT count(*) n FROM pet HAVING n > 1           | UnknownColumn n
            POSTGRESQL | SELECT pet.id FROM pet, person ORDER BY id + 1    | AmbiguousColumn id
            POSTGRESQL | INSERT INTO log VALUES ('') ON CONFLICT (line) DO UPDATE SET line = line | AmbiguousColumn line
            SQLITE     | SELECT e.key, value FROM pet, json_each(pet.knd) e | UnknownColumn knd
            """)
    void verdicts(Dialect dialect, String sql, String verdict) {
        assertThat(Checker.of(dialect, DDL).verdict(sql)).isEqualTo(verdict);
    }

    @Test
    void blankLinesDoNotEndAStatement() {
        assertThat(postgres.verdict("DELETE FROM pet\n\n\n\nWHERE knd = 1")).isEqualTo("UnknownColumn knd");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT name, age, owner FROM person LEFT JOIN pet ON owner = person.id                       | name, age?, owner?
            SELECT name, owner FROM person RIGHT JOIN pet ON owner = person.id                           | name?, owner
            SELECT * FROM person FULL JOIN pet USING (id)                                                | id, name?, age?, owner?, kind?
            SELECT owner FROM (SELECT owner FROM person LEFT JOIN pet ON true) x                         | owner?
            SELECT owner, kind FROM person LEFT JOIN pet ON true WHERE pet.id > 0                        | owner, kind?
            SELECT age FROM person WHERE age IS NOT NULL AND id > 0                                      | age
            SELECT age FROM person WHERE age < 1 OR age IN (5)                                           | age
            SELECT age FROM person WHERE age < 1 OR id = 5                                               | age?
            SELECT age FROM person JOIN pet ON pet.id = age                                              | age
            SELECT age FROM adults                                                                       | age
            SELECT coalesce(age, 0) AS a, age::text AS b FROM person                                     | a, b?
            SELECT age FROM person INTERSECT SELECT id FROM pet                                          | age
            UPDATE person SET age = 1 RETURNING age                                                      | age
            SELECT id, name FROM person WHERE name > 'a' GROUP BY id, ROLLUP (name)                      | id, name?
            SELECT id, name AS n FROM person GROUP BY CUBE (1, n)                                        | id?, n?
            SELECT id, name FROM person GROUP BY GROUPING SETS ((id, name), (id))                        | id, name?
            SELECT name FROM person GROUP BY name WITH ROLLUP                                            | name?
            SELECT name FROM person GROUP BY ROLLUP (name) HAVING name IS NOT NULL                       | name
            SELECT name FROM person GROUP BY ROLLUP (name) HAVING grouping(name) = 0                     | name
            SELECT id FROM person UNION SELECT NULL                                                      | id?
            """)
    void nullability(String sql, String columns) {
        assertThat(postgres.columns(sql)).isEqualTo(columns);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT * FROM owners                                                         | [person, pet] []
            WITH person AS (SELECT * FROM person) SELECT * FROM person                   | [person] []
            WITH pet AS (SELECT 1) SELECT * FROM pet                                     | [] []
            SELECT (SELECT 1 FROM log) FROM pet ORDER BY (SELECT 1 FROM person)          | [log, person, pet] []
            INSERT INTO log SELECT name FROM adults                                      | [person] [log]
            INSERT INTO person VALUES (1, 'a')                                           | [] [person]
            DELETE FROM adults                                                           | [person] [person, pet]
            UPDATE pet SET kind = line FROM log                                          | [log, pet] [pet]
            WITH gone AS (DELETE FROM pet RETURNING kind) INSERT INTO log SELECT * FROM gone | [pet] [log, pet]
            TRUNCATE log, pet                                                            | [] [log, pet]
            INSERT INTO audited VALUES (1)                                               | [] [audited] and more
            SELECT note() FROM log                                                       | [log] [] and more
            SELECT * FROM pg_class                                                       | [pg_class] [] and more
            SELECT * FROM ${name}                                                        | [] [] and more
            SELECT line[(SELECT 1 FROM pet)] FROM log                                    | [log] [] and more
            CALL anything()                                                              | [] [] and more
            """)
    void tablesReadAndWritten(String sql, String tables) {
        TableAccess access = postgres.analyze(sql).access();

        assertThat(access.reads() + " " + access.writes() + (access.complete() ? "" : " and more"))
                .isEqualTo(tables);
    }

    @Test
    void whatIsPastALimitIsUnchecked() {
        assertThat(postgres.verdict("SELECT " + "(".repeat(200) + "nme" + ")".repeat(200) + " FROM person"))
                .isEqualTo("UnknownColumn nme");
        assertThat(postgres.verdict("SELECT " + "(".repeat(201) + "nme" + ")".repeat(201)))
                .isEqualTo("it is nested more than 200 deep");
        assertThat(postgres.verdict("SELECT " + "CASE WHEN ".repeat(201) + "nme"))
                .isEqualTo("it is nested more than 200 deep");
        assertThat(postgres.verdict("SELECT nme" + " ".repeat(1 << 20))).isEqualTo("it is longer than 1 MiB");

        assertThat(postgres.verdict("SELECT *, *, * FROM (".repeat(30) + "SELECT * FROM person" + ") x".repeat(30)))
                .isEqualTo("it has too many tables and columns");
        assertThat(postgres.verdict("SELECT 1 FROM person WHERE " + "age = 1 OR ".repeat(5000) + "nme = 1"))
                .isEqualTo("UnknownColumn nme");
    }
}
