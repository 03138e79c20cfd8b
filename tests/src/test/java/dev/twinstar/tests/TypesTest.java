package dev.twinstar.tests;

import static dev.twinstar.tests.support.Db.DUCKDB;
import static dev.twinstar.tests.support.Db.MARIADB;
import static dev.twinstar.tests.support.Db.MYSQL;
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
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;

class TypesTest {
    enum Tier {
        FREE,
        GOLD
    }

    record Primitives(
            boolean flag, byte tiny, short small, int medium, long big, float single, double wide, char letter) {}

    record Boxes(
            Boolean flag,
            Byte tiny,
            Short small,
            Integer medium,
            Long big,
            Float single,
            Double wide,
            Character letter) {}

    record Others(
            String words,
            BigDecimal price,
            BigDecimal exact,
            BigInteger huge,
            UUID token,
            Tier tier,
            Optional<String> note,
            Object anything) {}

    @Queries
    interface Store {
        @Update("INSERT INTO primitives (**) VALUES (:**)")
        void add(Primitives row);

        @Update("INSERT INTO primitives (**) VALUES (:**)")
        void add(Boxes row);

        @Update("INSERT INTO others (**) VALUES (:**)")
        void add(Others row);

        @Query("SELECT ** FROM primitives")
        Primitives primitives();

        @Query("SELECT ** FROM primitives")
        Boxes boxes();

        @Query("SELECT ** FROM others")
        Others others();

        @Query(
                "SELECT count(*) FROM others WHERE token = :token AND token IN (:tokens) AND price * 2 > :price AND price IN (:prices)")
        int lookUp(UUID token, List<UUID> tokens, BigDecimal price, List<BigDecimal> prices);

        @Update("INSERT INTO cell VALUES (:content)")
        void put(Object content);

        @Query("SELECT content FROM cell")
        byte[] bytes();

        @Query("SELECT content FROM cell")
        byte asByte();

        @Query("SELECT content FROM cell")
        Short asShort();

        @Query("SELECT content FROM cell")
        int asInt();

        @Query("SELECT content FROM cell")
        long asLong();

        @Query("SELECT content FROM cell")
        float asFloat();

        @Query("SELECT content FROM cell")
        double asDouble();

        @Query("SELECT content FROM cell")
        boolean asBoolean();

        @Query("SELECT content FROM cell")
        char asChar();

        @Query("SELECT content FROM cell")
        BigInteger asBigInteger();

        @Query("SELECT content FROM cell")
        BigDecimal asDecimal();

        @Query("SELECT content FROM cell")
        Tier asTier();

        @Query("SELECT content FROM cell")
        UUID asUuid();

        @Query("SELECT sum(content) FROM cell")
        int sum();
    }

    private static final UUID TOKEN = UUID.fromString("0e984725-c51c-4bf4-9960-e1c80e27aba0");

    private TestDb db;
    private Store store;

    @BeforeEach
    void createTables(TestDb given) {
        db = given;
        db.run(
                "CREATE TABLE primitives (flag BOOLEAN, tiny SMALLINT, small SMALLINT, medium INT, big BIGINT, single REAL, wide DOUBLE PRECISION, letter CHAR(1))",
                "CREATE TABLE others (words VARCHAR(50), price DECIMAL(10,2), exact {huge}, huge {huge}, token {uuid}, tier CHAR(8), note VARCHAR(9), anything VARCHAR(9))");
        store = new TypesTest_StoreImpl(db.database());
    }

    private void cell(String type, String... literals) {
        db.run("DROP TABLE IF EXISTS cell", "CREATE TABLE cell (content " + type + ")");
        for (String literal : literals) {
            db.run("INSERT INTO cell VALUES (" + literal + ")");
        }
    }

    private static void assertRefused(Supplier<?> read, String problem) {
        assertThatThrownBy(read::get)
                .isInstanceOf(DatabaseException.class)
                .hasMessageContainingAll("column content", problem);
    }

    @OnDatabases
    void primitivesComeBackEqual() {
        for (Primitives row : List.of(
                new Primitives(
                        true,
                        Byte.MAX_VALUE,
                        Short.MAX_VALUE,
                        Integer.MAX_VALUE,
                        Long.MAX_VALUE,
                        0.1f,
                        Math.PI * 1e300,
                        'é'),
                new Primitives(
                        false,
                        Byte.MIN_VALUE,
                        Short.MIN_VALUE,
                        Integer.MIN_VALUE,
                        Long.MIN_VALUE,
                        -1.5e-30f,
                        0,
                        ' '))) {
            db.run("DELETE FROM primitives");
            store.add(row);
            assertThat(store.primitives()).isEqualTo(row);
        }
    }

    @OnDatabases
    void boxesKeepNullApartFromZero() {
        for (Boxes row : List.of(
                new Boxes(false, (byte) 0, (short) 0, 0, 0L, 0f, 0d, '0'),
                new Boxes(null, null, null, null, null, null, null, null))) {
            db.run("DELETE FROM primitives");
            store.add(row);
            assertThat(store.boxes()).isEqualTo(row);
        }
    }

    @OnDatabases
    void otherTypesComeBackEqualAndCanBeLookedUp() {
        Others row = new Others(
                "Zoë ' \" \\ 日本 🙂",
                new BigDecimal("10.50"),
                new BigDecimal("12345678901234567890.12345678"),
                BigInteger.TWO.pow(90),
                TOKEN,
                Tier.GOLD,
                Optional.of(""),
                "x");
        store.add(row);
        assertThat(store.others()).isEqualTo(row);
        assertThat(store.lookUp(
                        TOKEN,
                        List.of(TOKEN),
                        new BigDecimal("20.5"),
                        List.of(new BigDecimal("10.5"), new BigDecimal("1E+3"))))
                .isEqualTo(1);
        assertThat(db.rows("SELECT token, trim(tier) FROM others")).containsExactly(TOKEN + "|GOLD");
    }

    @OnDatabases
    void otherTypesMayBeNull() {
        Others row = new Others(null, null, null, null, null, null, Optional.empty(), null);
        store.add(row);
        assertThat(store.others()).isEqualTo(row);
    }

    @OnDatabases
    void bytesComeBackEqual() {
        for (byte[] bytes : new byte[][] {{0, -1, 39, 92}, {}, null}) {
            cell("{bytes}");
            store.put(bytes);
            assertThat(store.bytes()).isEqualTo(bytes);
        }
    }

    @OnDatabases
    void aNumberThatDoesNotFitIsAnError() {
        cell("BIGINT", "3000000000");
        assertThat(store.asLong()).isEqualTo(3_000_000_000L);
        assertRefused(store::asInt, "3000000000 does not fit an int");
        assertRefused(store::asShort, "does not fit a short");
        cell("INT", "200");
        assertRefused(store::asByte, "200 does not fit a byte");
        cell("DECIMAL(10,2)", "3.70");
        assertRefused(store::asLong, "does not fit");
        assertRefused(store::asBigInteger, "does not fit");
        cell("DOUBLE PRECISION", "1e300");
        assertRefused(store::asFloat, "does not fit a float");
        assertRefused(store::asLong, "does not fit");
        cell("{huge}", "'99999999999999999999'");
        assertRefused(store::asLong, "does not fit");
    }

    @OnDatabases
    void aNumberThatFitsIsReadFromAnyNumericColumn() {
        cell("DECIMAL(10,2)", "3.00");
        assertThat(List.of(store.asInt(), store.asDouble())).containsExactly(3, 3.0);
        cell("BIGINT", "3", "4");
        assertThat(store.sum()).isEqualTo(7);
    }

    @OnDatabases
    void textIsNeverQuietlyZeroOrFalse() {
        cell("VARCHAR(40)", "'SILVER'");
        assertRefused(store::asInt, "not a number");
        assertRefused(store::asDouble, "not a number");
        assertRefused(store::asBoolean, "not a boolean");
        assertRefused(store::asChar, "does not fit a char");
        assertRefused(store::asTier, "'SILVER' is none of the enum's names [FREE, GOLD]");
        cell("VARCHAR(40)", "'1-2-3-4-5'");
        assertRefused(store::asUuid, "not a UUID");
        cell("VARCHAR(40)", "'true'");
        assertThat(store.asBoolean()).isTrue();
    }

    @OnDatabases
    void nanIsStoredOrRefused() {
        cell("DOUBLE PRECISION");
        if (db.kind() == SQLITE || db.kind().isMySqlFamily()) {
            assertThatThrownBy(() -> store.add(new Boxes(null, null, null, null, null, null, Double.NaN, null)))
                    .hasMessageContainingAll(":row.wide", "NaN");
            assertThat(db.rows("SELECT count(*) FROM primitives")).containsExactly("0");
        } else {
            store.put(Double.NaN);
            assertThat(store.asDouble()).isNaN();
        }
    }

    @OnDatabases({MYSQL, MARIADB})
    void numbersThatTheDriverDisguisesAreStillNumbers() {
        cell("TINYINT(1)", "5");
        assertThat(store.asInt()).isEqualTo(5);
        assertThat(store.asDecimal()).isEqualByComparingTo("5");
        cell("YEAR", "2025");
        assertThat(store.asInt()).isEqualTo(2025);
        cell("BIT(1)", "1");
        assertThat(store.asBoolean()).isTrue();
        cell("BIGINT UNSIGNED", "18446744073709551615");
        assertRefused(store::asLong, "");
        assertThat(store.asBigInteger()).isEqualTo("18446744073709551615");
    }

    @OnDatabases(DUCKDB)
    void aDecimalTooLongForDuckDbIsAnErrorAndNotNull() {
        cell("{huge}");
        assertThatThrownBy(() -> store.put(new BigDecimal("1".repeat(45)))).isInstanceOf(DatabaseException.class);
        assertThat(db.rows("SELECT count(*) FROM cell")).containsExactly("0");
    }

    @OnDatabases({MYSQL, MARIADB, DUCKDB})
    void anUnsignedNumberDoesNotWrap() {
        cell(db.kind() == DUCKDB ? "UINTEGER" : "INT UNSIGNED", "4000000000");
        assertThat(store.asLong()).isEqualTo(4_000_000_000L);
        assertRefused(store::asInt, "");
        cell(db.kind() == DUCKDB ? "UBIGINT" : "BIGINT UNSIGNED", "18000000000000000000");
        assertThat(store.asBigInteger()).isEqualTo(new BigInteger("18000000000000000000"));
        assertRefused(store::asLong, "");
    }
}
