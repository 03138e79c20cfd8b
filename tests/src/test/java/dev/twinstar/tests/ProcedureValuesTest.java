package dev.twinstar.tests;

import static dev.twinstar.tests.support.Db.HSQLDB;
import static dev.twinstar.tests.support.Db.MARIADB;
import static dev.twinstar.tests.support.Db.MYSQL;
import static dev.twinstar.tests.support.Db.POSTGRESQL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.Json;
import dev.twinstar.Procedure;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Scalar;
import dev.twinstar.Update;
import dev.twinstar.runtime.Database;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.Routines;
import dev.twinstar.tests.support.TestDb;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An OUT value is read as a column of its type is. */
class ProcedureValuesTest {
    enum Tier {
        GOLD
    }

    @Scalar
    record Code(String text) {}

    @SuppressWarnings("ArrayRecordComponent") // it is compared field by field
    record Sample(
            @Nullable Boolean flag,
            @Nullable Short small,
            @Nullable Long big,
            @Nullable Float single,
            @Nullable Double wide,
            @Nullable BigDecimal price,
            @Nullable BigDecimal huge,
            @Nullable String words,
            byte @Nullable [] bytes,
            @Nullable UUID token,
            @Nullable Tier tier,
            Optional<Code> code,
            @Nullable LocalDate born,
            @Nullable LocalTime alarm,
            @Nullable LocalDateTime met,
            @Nullable Instant seenAt,
            @Nullable Instant zoneless,
            @Nullable Timestamp stamp,
            @Nullable Year season) {}

    private static final List<String> COLUMNS = List.of(
            "flag BOOLEAN",
            "small SMALLINT",
            "big BIGINT",
            "single FLOAT(24)",
            "wide DOUBLE PRECISION",
            "price DECIMAL(10,2)",
            "huge {huge}",
            "words VARCHAR(20)",
            "bytes {bytes}",
            "token {uuid}",
            "tier VARCHAR(9)",
            "code VARCHAR(9)",
            "born DATE",
            "alarm {time}",
            "met {datetime}",
            "seen_at {instant}",
            "zoneless {datetime}",
            "stamp {datetime}",
            "season INTEGER");

    record OwnTypes(
            boolean yes,
            boolean no,
            long mask,
            Tier tier,
            int year,
            @Json String document) {}

    @Queries
    interface Samples {
        @Update("INSERT INTO sample (**) VALUES (:**)")
        void add(Sample sample);

        @Update("DELETE FROM sample")
        void clear();

        @Query("SELECT ** FROM sample")
        Sample asColumns();

        @Procedure("""
                fetch_sample(OUT flag, OUT small, OUT big, OUT single, OUT wide, OUT price, OUT huge, OUT words, OUT bytes,
                  OUT token, OUT tier, OUT code, OUT born, OUT alarm, OUT met, OUT seen_at, OUT zoneless,
                  OUT stamp, OUT season)""")
        Sample asOutValues();

        @Procedure("""
                echo(INOUT :flag, INOUT :small, INOUT :big, INOUT :single, INOUT :wide, INOUT :price, INOUT :huge,
                  INOUT :words, INOUT :bytes, INOUT :token, INOUT :tier, INOUT :code, INOUT :born, INOUT :alarm, INOUT :met,
                  INOUT :seenAt, INOUT :zoneless, INOUT :stamp, INOUT :season)""")
        Sample echo(Sample sample);

        @Query("SELECT count(*) FROM called")
        int calls();

        @Procedure("fraction(OUT amount)")
        int fraction();

        @Procedure("today(OUT today)")
        Object untyped();

        @Procedure("own_types(OUT yes, OUT no, OUT mask, OUT tier, OUT year, OUT document)")
        OwnTypes ownTypes();

        @Procedure("numbers(INOUT :numbers)")
        List<Integer> numbers(List<Integer> numbers);
    }

    @OnDatabases({MYSQL, MARIADB})
    void theTypesThatOnlyMySqlHasComeThroughItsVariables(TestDb db) {
        new Routines(db)
                .create(
                        "own_types(OUT a BIT(1), OUT b BIT(1), OUT c BIT(16), OUT d ENUM('FREE', 'GOLD'), OUT e YEAR, OUT f JSON)",
                        "SET a = 1, b = 0, c = 12594, d = 'GOLD', e = 2024, f = '[1, 2]'");

        assertThat(new ProcedureValuesTest_SamplesImpl(db.database()).ownTypes())
                .isEqualTo(new OwnTypes(true, false, 12594, Tier.GOLD, 2024, "[1, 2]"));
    }

    @OnDatabases({MYSQL, MARIADB})
    void anObjectIsRefusedBeforeTheCallWhereAVariableWouldLoseItsType(TestDb db) {
        db.run("CREATE TABLE called (id INTEGER)");
        new Routines(db).create("today(OUT a DATE)", "INSERT INTO called VALUES (1)", "SET a = CURRENT_DATE");
        Samples samples = new ProcedureValuesTest_SamplesImpl(db.database());

        assertThatThrownBy(samples::untyped).hasMessageContaining("argument 1 cannot be read as an Object");
        assertThat(samples.calls()).isZero();
    }

    @OnDatabases({POSTGRESQL, HSQLDB})
    void aListOfValuesIsAnArray(TestDb db) {
        new Routines(db).create("numbers(INOUT a INTEGER ARRAY)", "SET a = a || ARRAY[3]");

        assertThat(new ProcedureValuesTest_SamplesImpl(db.database()).numbers(List.of(1, 2)))
                .containsExactly(1, 2, 3);
    }

    private static Sample sample(boolean flag, LocalDateTime time) {
        return new Sample(
                flag,
                Short.MIN_VALUE,
                Long.MAX_VALUE,
                0.1f,
                0.1 + 0.2,
                new BigDecimal("10.50"),
                new BigDecimal("123456789012345678901234567890.12345678"),
                "007 ž ",
                new byte[] {0, -1, 39},
                new UUID(1, 2),
                Tier.GOLD,
                Optional.of(new Code("x")),
                time.toLocalDate(),
                time.toLocalTime(),
                time,
                time.toInstant(ZoneOffset.UTC),
                time.toInstant(ZoneOffset.UTC),
                Timestamp.valueOf(time.plusDays(7)),
                Year.of(2024));
    }

    @OnDatabases({POSTGRESQL, MYSQL, MARIADB, HSQLDB})
    void everyKindOfValueComesOutAsItsColumnWould(TestDb db) {
        db.run("CREATE TABLE sample (" + String.join(", ", COLUMNS) + ")");
        Routines routines = new Routines(db);
        routines.create(
                COLUMNS.stream().collect(Collectors.joining(", OUT o_", "fetch_sample(OUT o_", ")")),
                COLUMNS.stream()
                        .map(column -> "SET o_%1$s = (SELECT %1$s FROM sample)".formatted(column.split(" ", 2)[0]))
                        .toArray(String[]::new));
        routines.create(
                COLUMNS.stream().collect(Collectors.joining(", INOUT o_", "echo(INOUT o_", ")")), "SET o_big = o_big");
        routines.create("fraction(OUT amount DECIMAL(4,1))", "SET amount = 2.5");
        Sample nulls = new Sample(
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                Optional.empty(),
                null,
                null,
                null,
                null,
                null,
                null,
                null);
        // The tests run in Paris, where the first of these times is skipped and the second happens twice.
        List<Sample> all = List.of(
                nulls,
                sample(true, LocalDateTime.parse("2024-03-31T02:30:00.123456")),
                sample(false, LocalDateTime.parse("2024-10-27T02:30:00")),
                nulls);
        List<String> settings =
                db.kind().isMySqlFamily() ? List.of("", "&useServerPrepStmts=true&cachePrepStmts=true") : List.of("");

        for (String setting : settings) {
            Database database = Database.of(db.dataSource(setting));
            Samples samples = new ProcedureValuesTest_SamplesImpl(database);
            database.useTransaction(() -> {
                for (Sample sample : all) {
                    samples.clear();
                    samples.add(sample);
                    Sample columns = samples.asColumns();
                    assertThat(samples.asOutValues())
                            .as("OUT" + setting)
                            .usingRecursiveComparison()
                            .isEqualTo(columns);
                    assertThat(samples.echo(sample))
                            .as("INOUT" + setting)
                            .usingRecursiveComparison()
                            .isEqualTo(columns);
                }
            });
            assertThatThrownBy(samples::fraction).hasMessageContainingAll("amount", "2.5");
        }
    }
}
