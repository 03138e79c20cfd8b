package dev.twinstar.tests;

import static dev.twinstar.tests.support.Db.DUCKDB;
import static dev.twinstar.tests.support.Db.H2;
import static dev.twinstar.tests.support.Db.MARIADB;
import static dev.twinstar.tests.support.Db.MYSQL;
import static dev.twinstar.tests.support.Db.POSTGRESQL;
import static dev.twinstar.tests.support.Db.SQLITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Update;
import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.UUID;

class ArraysTest {
    enum Tier {
        FREE,
        GOLD
    }

    record Lists(
            List<String> words,
            Set<Tier> tiers,
            List<BigDecimal> prices,
            List<UUID> tokens,
            List<LocalDate> days,
            List<LocalTime> times,
            List<LocalDateTime> walls,
            List<Instant> moments,
            List<Boolean> flags) {}

    @SuppressWarnings("ArrayRecordComponent") // the case under test
    record Plain(long[] counts, double[] weights, String[] words, byte[][] blobs) {}

    @Queries
    interface Shelf {
        @Update("INSERT INTO shelf (**) VALUES (:**)")
        void add(Lists lists);

        @Update("INSERT INTO shelf (**) VALUES (:**)")
        void add(Plain plain);

        @Query("SELECT ** FROM shelf")
        Lists lists();

        @Query("SELECT ** FROM shelf")
        Plain plain();

        @Query("SELECT counts FROM shelf")
        int[] counts();

        @Query("SELECT 1 WHERE 1 = :numbers")
        int notInAList(List<Integer> numbers);
    }

    private static Shelf shelf(TestDb db) {
        String columns =
                "words VARCHAR[], tiers VARCHAR[], prices DECIMAL(12,6)[], tokens UUID[], days DATE[], times {time}[], walls TIMESTAMP[], moments {instant}[], flags BOOLEAN[], counts BIGINT[], weights DOUBLE PRECISION[], blobs {bytes}[]";
        db.run("CREATE TABLE shelf (" + (db.kind() == H2 ? columns.replace("[]", " ARRAY") : columns) + ")");
        return new ArraysTest_ShelfImpl(db.database());
    }

    @OnDatabases({H2, DUCKDB, POSTGRESQL})
    void listsAndSetsComeBackEqual(TestDb db) {
        Shelf shelf = shelf(db);
        Lists full = new Lists(
                Arrays.asList("a,b", "", null, "NULL", "{\"'\\]"),
                Set.of(Tier.GOLD),
                List.of(new BigDecimal("1.234567")),
                Arrays.asList(new UUID(1, 2), null),
                List.of(LocalDate.parse("1582-10-10")),
                List.of(LocalTime.parse("02:30:00.123456")),
                Arrays.asList(null, LocalDateTime.parse("2025-03-30T02:30:00.000001")),
                List.of(Instant.parse("2025-10-26T00:30:00Z"), Instant.parse("2025-10-26T01:30:00Z")),
                List.of(true, false));
        Lists empty = new Lists(
                List.of(), Set.of(), List.of(), List.of(), List.of(), List.of(), List.of(), List.of(), List.of());
        for (Lists lists : List.of(full, empty, new Lists(null, null, null, null, null, null, null, null, null))) {
            db.run("DELETE FROM shelf");
            shelf.add(lists);
            assertThat(shelf.lists()).isEqualTo(lists);
        }
    }

    @OnDatabases({H2, DUCKDB, POSTGRESQL})
    void arraysComeBackEqual(TestDb db) {
        Shelf shelf = shelf(db);
        Plain plain = new Plain(
                new long[] {1, Long.MIN_VALUE}, new double[] {0.1}, new String[] {"é", null}, new byte[][] {{0, -1}});
        shelf.add(plain);
        assertThat(shelf.plain()).usingRecursiveComparison().isEqualTo(plain);
        assertThatThrownBy(shelf::counts).hasMessageContainingAll("column counts", "does not fit an int");
        db.run("UPDATE shelf SET counts = ARRAY[1, NULL]");
        assertThatThrownBy(shelf::counts).hasMessageContainingAll("column counts", "element 2 is NULL");
    }

    @OnDatabases({SQLITE, MYSQL, MARIADB})
    void withoutArraysTheErrorSaysWhatToDo(TestDb db) {
        assertThatThrownBy(() -> new ArraysTest_ShelfImpl(db.database()).notInAList(List.of(1)))
                .isInstanceOf(DatabaseException.class)
                .hasMessageContaining(db.kind() == SQLITE ? ":numbers: SQLite has no arrays" : "has no arrays");
    }
}
