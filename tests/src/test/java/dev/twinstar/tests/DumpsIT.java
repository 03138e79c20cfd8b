package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinstar.Dialect;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.SchemaCompiler;
import dev.twinstar.tests.support.TestDb;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** A schema that a database's own tool has dumped must say what the DDL said. */
class DumpsIT {
    private static final List<String> VALID = List.of(
            "SELECT id, full_name, note FROM person",
            "SELECT p.full_name, pet.name FROM person p JOIN pet ON pet.owner_id = p.id",
            "SELECT full_name, pets FROM owners",
            "SELECT * FROM busy_owners WHERE pets > 2",
            "INSERT INTO pet (owner_id, name) VALUES (1, 'Rex')",
            "INSERT INTO person VALUES (1, 'Ada', 'note')");

    private static final List<String> INVALID = List.of(
            "SELECT name FROM person",
            "SELECT pet FROM owners",
            "SELECT id FROM busy_owners",
            "SELECT 1 FROM persons",
            "INSERT INTO person VALUES (1, 'Ada', 'note', 4)");

    @OnDatabases({Db.POSTGRESQL, Db.MARIADB})
    void withDataOrWithout(TestDb db, @TempDir Path folder) throws Exception {
        db.run(
                "CREATE TABLE person (id {id}, name VARCHAR(40) NOT NULL, note VARCHAR(99) DEFAULT 'it''s; a \\\\')",
                "CREATE TABLE pet (id {id}, owner_id BIGINT NOT NULL, name VARCHAR(40), FOREIGN KEY (owner_id) REFERENCES person (id))",
                "ALTER TABLE person RENAME COLUMN name TO full_name",
                "CREATE INDEX by_name ON pet (name)",
                "CREATE VIEW owners AS SELECT full_name, count(pet.id) AS pets FROM person LEFT JOIN pet ON owner_id = person.id GROUP BY full_name",
                "CREATE VIEW busy_owners AS SELECT * FROM owners WHERE pets > 1",
                "INSERT INTO person (full_name) VALUES ('O''Hara; DROP TABLE pet; /*')");
        if (db.kind() == Db.POSTGRESQL) {
            db.run(
                    "CREATE FUNCTION tidy() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN NEW.name := trim(NEW.name); RETURN NEW; END; $$",
                    "CREATE TRIGGER tidy BEFORE INSERT ON pet FOR EACH ROW EXECUTE FUNCTION tidy()",
                    "CREATE FUNCTION one() RETURNS int LANGUAGE sql BEGIN ATOMIC SELECT 1; END");
        } else {
            db.run(
                    "CREATE TRIGGER tidy BEFORE INSERT ON pet FOR EACH ROW BEGIN IF NEW.name = '' THEN SET NEW.name = NULL; END IF; END",
                    "CREATE PROCEDURE reset() BEGIN DELETE FROM pet; DROP TABLE person; END",
                    "CREATE TABLE photo (bytes BLOB)",
                    "INSERT INTO photo VALUES (x'89504E47FFD8E227C35C000A')");
        }

        for (boolean data : new boolean[] {false, true}) {
            Path dump = db.dump(folder.resolve("dump.sql"), data);

            List<String> all = Stream.concat(VALID.stream(), INVALID.stream()).toList();
            assertThat(SchemaCompiler.errors(dump, Dialect.valueOf(db.kind().name()), all, "-Atwinstar.strict=true"))
                    .containsOnlyKeys(INVALID)
                    .allSatisfy((statement, error) -> assertThat(error).doesNotContain("[Unchecked]"));
        }
    }
}
