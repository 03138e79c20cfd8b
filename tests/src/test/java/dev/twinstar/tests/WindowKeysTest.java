package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.Id;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.Keyset;
import dev.twinstar.runtime.Window;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.SoftAssertions;

/** A keyset holds the stored value of any type exactly, or the type is refused. */
class WindowKeysTest {
    record Row(@Id long id) {}

    @Queries
    interface Rows {
        @Query("SELECT ** FROM ${table} WHERE ${after} ORDER BY k, id")
        Window<Row> ascending(String table, Keyset after);
    }

    private static final String MOMENTS =
            "'2024-03-31 02:30:00.000002' | '2024-03-31 02:30:00.000001' | '1969-01-01 00:00:00'";
    private static final String UUIDS =
            "'ffffffff-0000-1000-8000-000000000001' | '00000000-ffff-1000-8000-000000000002'"
                    + " | '7fffffff-0000-4000-8000-000000000000'";

    /** Each is a type and some of its values. */
    private static final List<String> EVERYWHERE = List.of(
            "BIGINT | 9007199254740993 | 9007199254740992 | -9223372036854775807",
            "DECIMAL(30, 10) | 12345678901234567890.0000000002 | 12345678901234567890.0000000001 | 0.1",
            "DOUBLE PRECISION | 0.30000000000000004e0 | 0.3e0 | 1e-300",
            "BOOLEAN | TRUE | FALSE",
            "CHAR(5) | 'b' | 'a' | 'a b' | ''",
            "VARCHAR(9) | 'a ' | 'a' | 'A' | 'é' | 'e' | '😀' | '?''' | ''",
            "DATE | '2024-02-29' | '1600-01-01' | '9999-12-31'",
            "{time} | '23:59:59.000002' | '23:59:59.000001' | '00:00:00'",
            "{datetime} | " + MOMENTS,
            "{uuid} | " + UUIDS);

    private static List<String> ownTypes(Db db) {
        String instants =
                "{instant} | '2024-10-27 02:30:00.000001+02:00' | '2024-10-27 02:30:00+01:00' | '2024-10-27 00:30:00+00:00'";
        String floats = "REAL | 0.1 | 0.7 | 16777216";
        String bytes = "{bytes} | X'ff' | X'00' | X'0000'";
        return switch (db) {
            case POSTGRESQL ->
                List.of(
                        instants + " | 'infinity' | '0044-03-15 00:00:00+00 BC'",
                        floats + " | 'NaN'",
                        "BYTEA | '\\xff' | '\\x00' | ''",
                        "mood | 'sad' | 'glad' | 'mad'",
                        "JSONB | '{\"a\": 1}' | '[2]' | 'null' | '1.0'",
                        "TEXT[] | '{b}' | '{a,NULL}' | '{\"a,b\"}'",
                        "INTERVAL | '1 month' | '30 days' | '-1 second'");
            case SQLITE ->
                List.of(
                        "TIMESTAMP | '2024-01-01T10:00:00' | '2024-01-01 11:00:00' | '2024-01-01 11:00:00.000' | 1700000000",
                        "BLOB | 1 | 1.0 | 1.5 | '1' | X'31' | X'' | 9e999",
                        "TEXT COLLATE NOCASE | 'b' | 'A' | 'a' | 'B'");
            case MYSQL, MARIADB ->
                List.of(
                        bytes,
                        "BIGINT UNSIGNED | 18446744073709551615 | 18446744073709551614 | 0",
                        "TINYINT(1) | 2 | 1 | -1",
                        "BIT(9) | 256 | 49 | 1",
                        "YEAR | 2024 | 1999",
                        "TIME | '100:00:00' | '-01:00:00' | '20:00:00'",
                        "VARCHAR(9) CHARACTER SET latin1 | 'ä' | 'z' | 'a'",
                        "TIMESTAMP(6) NULL | '2024-01-01 00:00:00.000002' | '2024-01-01 00:00:00.000001'",
                        (db == Db.MARIADB ? "UUID | " : "CHAR(36) | ") + UUIDS);
            case H2 ->
                List.of(
                        instants,
                        floats,
                        bytes,
                        "ENUM('sad', 'mad', 'glad') | 'sad' | 'glad' | 'mad'",
                        "VARCHAR_IGNORECASE(9) | 'b' | 'A' | 'a' | 'B'",
                        "TIMESTAMP(9) | '2024-01-01 00:00:00.000000002' | '2024-01-01 00:00:00.000000001'");
            case DUCKDB ->
                List.of(
                        instants + " | 'infinity'",
                        floats + " | 'NaN'",
                        "BLOB | '\\xff' | '\\x00' | 'a'",
                        "VARCHAR COLLATE NOCASE | 'b' | 'A' | 'a' | 'B'",
                        "TIMESTAMP_NS | '2024-01-01 00:00:00.000000002' | '2024-01-01 00:00:00.000000001'");
            case HSQLDB -> List.of(instants, floats, bytes);
        };
    }

    /** Each value is there twice, so that a key must also be found equal. */
    private static void create(TestDb db, String table, String typeAndValues) {
        String[] words = typeAndValues.split(" \\| ", -1);
        db.run(
                "CREATE TABLE " + table + " (id BIGINT, k " + words[0] + ")",
                IntStream.range(0, 2 * words.length)
                        .mapToObj(
                                i -> "(" + i + ", " + (i % words.length == 0 ? "NULL" : words[i % words.length]) + ")")
                        .collect(Collectors.joining(", ", "INSERT INTO " + table + " VALUES ", "")));
    }

    @OnDatabases
    void everyRowComesOnceWhateverTheKeysType(TestDb db) throws SQLException {
        if (db.kind() == Db.POSTGRESQL) {
            db.run("CREATE TYPE mood AS ENUM ('sad', 'mad', 'glad')");
        }
        SoftAssertions softly = new SoftAssertions();
        try (Connection connection = db.connect();
                Statement statement = connection.createStatement()) {
            if (db.kind().isMySqlFamily()) {
                statement.execute("SET time_zone = '+02:00'");
            }
            Rows rows = new WindowKeysTest_RowsImpl(Database.of(connection));
            int count = 0;
            for (List<String> types : List.of(EVERYWHERE, ownTypes(db.kind()))) {
                for (String type : types) {
                    String table = "t" + count++;
                    create(db, table, type);
                    softly.assertThatCode(() -> assertThat(WindowTest.walk(after -> rows.ascending(table, after)))
                                    .extracting(row -> String.valueOf(row.id()))
                                    .isEqualTo(db.rows("SELECT id FROM " + table + " ORDER BY k, id")))
                            .as(type)
                            .doesNotThrowAnyException();
                }
            }
        }
        softly.assertAll();
    }

    @OnDatabases({Db.MYSQL, Db.MARIADB, Db.DUCKDB, Db.H2, Db.SQLITE})
    void aTypeThatWouldNotCompareAsItSortsIsRefused(TestDb db) {
        String moods = "ENUM('sad', 'mad', 'glad') | 'sad' | 'glad'";
        List<String> types = switch (db.kind()) {
            case DUCKDB -> List.of(moods, "VARCHAR[] | ['a']");
            case H2 -> List.of("JSON | JSON '1'", "INT ARRAY | ARRAY[1]");
            case SQLITE -> List.of("TEXT | CAST(X'ff' AS TEXT)");
            case MYSQL -> List.of(moods, "SET('b', 'a') | 'a'", "FLOAT | 0.1", "JSON | '1'");
            default -> List.of(moods, "SET('b', 'a') | 'a'", "FLOAT | 0.1", "DATE | '0000-00-00'");
        };
        Rows rows = new WindowKeysTest_RowsImpl(db.database());
        for (int i = 0; i < types.size(); i++) {
            String table = "t" + i;
            create(db, table, types.get(i));
            assertThatThrownBy(() -> WindowTest.walk(after -> rows.ascending(table, after)), types.get(i))
                    .isInstanceOf(DatabaseException.class)
                    .hasMessageContaining("a window cannot be sorted by k");
        }
    }
}
