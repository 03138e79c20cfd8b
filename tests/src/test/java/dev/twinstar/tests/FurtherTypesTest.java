package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.Batch;
import dev.twinstar.Converter;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Update;
import dev.twinstar.runtime.spi.Values;
import dev.twinstar.tests.support.BothWays;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.math.BigDecimal;
import java.net.URI;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;

/** Durations, years, months, zones, locales, currencies and URIs. */
class FurtherTypesTest {
    record Plan(Duration took, Year made, YearMonth due, ZoneId home, Locale lang, Currency cur, URI site) {}

    record Checked(Year made, Duration took, YearMonth due, ZoneId home, Locale lang, Currency cur, URI site) {
        Checked {
            Objects.requireNonNull(took);
            Objects.requireNonNull(due);
            Objects.requireNonNull(home);
            Objects.requireNonNull(lang);
            Objects.requireNonNull(cur);
            Objects.requireNonNull(site);
        }
    }

    @SuppressWarnings("ArrayRecordComponent")
    record Lists(List<Duration> tooks, Locale[] langs, List<Year> mades) {}

    @Queries
    interface Plans {
        @Update("INSERT INTO plans (**) VALUES (:**)")
        void add(Plan plan);

        @Batch("INSERT INTO plans (**) VALUES (:**)")
        long addAll(List<Plan> plans);

        @Query("SELECT ** FROM plans")
        Plan only();

        @Query("SELECT ** FROM plans")
        Checked checked();

        @Query("""
                SELECT count(*) FROM plans WHERE took = :took AND made = :made AND due = :due AND home = :home
                AND lang = :lang AND cur = :cur AND site = :site""")
        int equalTo(Plan plan);

        @Query("SELECT count(*) FROM plans WHERE took IN (:tooks) AND made IN (:mades) AND cur IN (:curs)")
        int among(List<Duration> tooks, List<Year> mades, List<Currency> curs);

        @Update("UPDATE plans SET took = took + :more")
        void extend(Duration more);

        @Update("UPDATE plans SET took = took + CAST(:more AS DECIMAL(21))")
        void extendByNumber(Duration more);

        @Query("SELECT v FROM one")
        Duration duration();

        @Update("INSERT INTO one VALUES (:v)")
        void addDuration(Duration v);

        @Update("INSERT INTO one VALUES (:v)")
        void addObject(Object v);

        @Query("SELECT count(*) FROM one WHERE v IN (:all)")
        int amongDurations(List<Duration> all);

        @Update("INSERT INTO one VALUES (make_interval(secs => CAST(:lap AS DECIMAL(21)) / 1e9))")
        void addInterval(Duration lap);

        @Query("SELECT v FROM one")
        List<Locale> locales();

        @Batch("INSERT INTO one VALUES (:all)")
        void addLocales(List<Locale> all);

        @Update("INSERT INTO lists (**) VALUES (:**)")
        void addLists(Lists lists);

        @Query("SELECT ** FROM lists")
        Lists lists();
    }

    static final class AmountAsText implements Converter<TemporalAmount, String> {
        @Override
        public String toDatabase(TemporalAmount value) {
            return value.toString();
        }

        @Override
        public TemporalAmount fromDatabase(String value) {
            return Duration.parse(value);
        }
    }

    @Queries(converters = AmountAsText.class)
    interface Converted {
        @Update("INSERT INTO one VALUES (:v)")
        void add(Duration v);
    }

    private static final String TABLE = "CREATE TABLE plans (took DECIMAL(21), made INT, due CHAR(7), home VARCHAR(40),"
            + " lang VARCHAR(40), cur CHAR(3), site VARCHAR(99))";

    private static final Plan NOTHING = new Plan(null, null, null, null, null, null, null);

    private Plans plans;

    private static Plan plan(Duration took, ZoneId home) {
        return new Plan(
                took,
                Year.of(1999),
                YearMonth.of(2025, 3),
                home,
                Locale.CANADA_FRENCH,
                Currency.getInstance("CHF"),
                URI.create("https://example.com/a%20b?c#d"));
    }

    private static void holding(TestDb db, String type, String... literals) {
        db.run("DROP TABLE IF EXISTS one", "CREATE TABLE one (v " + type + ")");
        for (String literal : literals) {
            db.run("INSERT INTO one VALUES (" + literal + ")");
        }
    }

    @BeforeEach
    void open(TestDb db) {
        plans = new FurtherTypesTest_PlansImpl(db.database());
    }

    @OnDatabases
    void theStoredFormsAreFixed(TestDb db) {
        db.run(TABLE);
        Plan plan = plan(Duration.ofDays(200).plusNanos(1), ZoneId.of("America/Toronto"));
        plans.add(plan);

        assertThat(db.rows("SELECT * FROM plans"))
                .containsExactly(
                        "17280000000000001|1999|2025-03|America/Toronto|fr_CA|CHF|https://example.com/a%20b?c#d");
        assertThat(plans.only()).isEqualTo(plan);
        assertThat(plans.checked().made()).isEqualTo(plan.made());
        assertThat(db.lastSent()).as("the other columns have placeholders").isEqualTo("SELECT made FROM plans");
        assertThat(plans.equalTo(plan)).isEqualTo(1);
        List<Year> years = List.of(plan.made());
        assertThat(plans.among(List.of(Duration.ZERO, plan.took()), years, List.of(plan.cur())))
                .isEqualTo(1);
        assertThat(plans.among(List.of(plan.took().minusNanos(1)), years, List.of(plan.cur())))
                .isZero();

        assertThatThrownBy(() -> plans.extend(Duration.ofSeconds(1))).hasMessageContaining("not as an interval");
        plans.extendByNumber(Duration.ofSeconds(1));
        assertThat(plans.only().took()).isEqualTo(plan.took().plusSeconds(1));

        for (Plan other : List.of(
                NOTHING, plan(Duration.ofMillis(-1500), ZoneOffset.ofHours(2)), plan(Duration.ZERO, ZoneOffset.UTC))) {
            db.run("DELETE FROM plans");
            plans.add(other);
            assertThat(plans.only()).isEqualTo(other);
        }
    }

    @OnDatabases
    void aBulkInsertStoresWhatSingleRowsDo(TestDb db) throws Exception {
        List<Plan> rows = IntStream.range(0, 250)
                .mapToObj(n -> n == 7 ? NOTHING : plan(Duration.ofMinutes(n), ZoneOffset.UTC))
                .toList();
        BothWays.Outcome outcome = new BothWays(db, TABLE)
                .comparing("SELECT * FROM plans ORDER BY took")
                .run(database -> new FurtherTypesTest_PlansImpl(database).addAll(rows));

        assertThat(outcome.bulk()).isEqualTo(db.kind().hasBulk());
        assertThat(outcome.rows())
                .hasSize(250)
                .contains("60000000000|1999|2025-03|Z|fr_CA|CHF|https://example.com/a%20b?c#d");
    }

    @OnDatabases({Db.H2, Db.POSTGRESQL, Db.DUCKDB, Db.HSQLDB})
    void theyAreElementsOfArrays(TestDb db) {
        db.run("CREATE TABLE lists (tooks DECIMAL(21) ARRAY, langs VARCHAR(9) ARRAY, mades INT ARRAY)");
        Lists lists = new Lists(
                List.of(Duration.ofDays(400_000), Duration.ofNanos(-1)),
                new Locale[] {Locale.UK, null},
                List.of(Year.of(-44)));
        plans.addLists(lists);

        assertThat(plans.lists()).usingRecursiveComparison().isEqualTo(lists);
    }

    @OnDatabases
    void aDurationIsNotCutOrReadInADoubtfulUnit(TestDb db) {
        holding(db, "BIGINT");
        assertThatThrownBy(() -> plans.addDuration(Duration.ofDays(400_000))).isInstanceOf(RuntimeException.class);
        assertThat(db.rows("SELECT v FROM one")).isEmpty();
        plans.addDuration(Duration.ofHours(1));
        assertThat(plans.duration()).isEqualTo(Duration.ofHours(1));

        for (String type : List.of("DECIMAL(21, 9)", "DOUBLE PRECISION")) {
            holding(db, type, "90.5");
            assertThatThrownBy(plans::duration).hasMessageContaining("may count something else");
        }
        if (db.kind() != Db.SQLITE) {
            holding(db, "INT", "90");
            assertThatThrownBy(plans::duration).hasMessageContaining("may count something else");
        }
        holding(db, "VARCHAR(20)", "'90'");
        assertThatThrownBy(plans::duration).hasMessageContaining("not a length of time");
        holding(db, "VARCHAR(20)", "'PT1M30S'");
        assertThat(plans.duration()).isEqualTo(Duration.ofSeconds(90));
    }

    @OnDatabases({Db.POSTGRESQL, Db.DUCKDB})
    void anIntervalIsReadUnlessItHasMonths(TestDb db) {
        holding(db, "INTERVAL", "INTERVAL '-2 days' + INTERVAL '100:00:01.000002'");
        assertThat(plans.duration()).isEqualTo(Duration.parse("PT52H1.000002S"));
        assertThatThrownBy(() -> plans.addDuration(Duration.ofSeconds(1))).hasMessageMatching("(?si).*interval.*");
        holding(db, "INTERVAL", "INTERVAL '1 day' - INTERVAL '00:00:00.5'");
        assertThat(plans.duration()).isEqualTo(Duration.ofDays(1).minusMillis(500));
        holding(db, "INTERVAL", "INTERVAL '1 month 1 day'");
        assertThatThrownBy(plans::duration).hasMessageContaining("no fixed length");
    }

    @OnDatabases(Db.POSTGRESQL)
    void theSqlCanMakeAnInterval(TestDb db) {
        holding(db, "INTERVAL");
        plans.addInterval(Duration.ofMillis(90_500));

        assertThat(db.rows("SELECT v FROM one")).containsExactly("00:01:30.5");
    }

    @OnDatabases(Db.H2)
    void anEngineIsGivenPlainValues() {
        assertThat(Values.toPlain(Values.DURATION, Duration.ofSeconds(2))).isEqualTo(new BigDecimal("2000000000"));
        assertThat(Values.fromPlain(Values.DURATION, 2_000_000_000L)).isEqualTo(Duration.ofSeconds(2));
        assertThat(Values.toPlain(Values.LOCALE, Locale.UK)).isEqualTo("en_GB");
        Instant instant = Instant.parse("2025-10-26T00:30:00Z");
        assertThat(Values.toPlain(Values.SQL_TIMESTAMP, Timestamp.from(instant)))
                .isEqualTo(instant);
        assertThat(Values.fromPlain(Values.SQL_TIMESTAMP, instant)).isEqualTo(Timestamp.from(instant));
    }

    @OnDatabases({Db.H2, Db.HSQLDB})
    void aStandardIntervalIsReadButNotGivenNanoseconds(TestDb db) {
        holding(db, "INTERVAL SECOND(9, 6)", "INTERVAL '-5.25' SECOND");
        assertThat(plans.duration()).isEqualTo(Duration.ofMillis(-5250));
        assertThatThrownBy(() -> plans.addDuration(Duration.ofNanos(5))).hasMessageContaining("its own unit");
        assertThatThrownBy(() -> plans.amongDurations(List.of(Duration.ofNanos(5), Duration.ZERO)))
                .hasMessageContaining("its own unit");
        holding(db, "INTERVAL MONTH", "INTERVAL '5' MONTH");
        assertThatThrownBy(plans::duration).hasMessageContaining("cannot read column v");
    }

    @OnDatabases({Db.MYSQL, Db.MARIADB})
    void aTimeOfMySqlIsRead(TestDb db) {
        holding(db, "TIME(6)", "'-100:00:01.5'");
        assertThat(plans.duration()).isEqualTo(Duration.parse("-PT100H1.5S"));
    }

    @OnDatabases(Db.H2)
    void aLocaleComesBackEqualOrIsRefused(TestDb db) {
        List<Locale> all = new ArrayList<>(List.of(Locale.getAvailableLocales()));
        for (String tag : List.of(
                "sr-Latn", "de-POSIX", "und-US", "zh-Hant-TW-u-nu-hanidec-x-a", "en-x-mine", "sl-rozaj-biske")) {
            all.add(Locale.forLanguageTag(tag));
        }
        holding(db, "VARCHAR(60)");
        plans.addLocales(all);
        assertThat(plans.locales()).isEqualTo(all);

        assertThatThrownBy(() -> plans.addLocales(List.of(Locale.forLanguageTag("und-Latn"))))
                .hasMessageContaining("would not be read back");
        holding(db, "CHAR(12)", "'en-US'", "'en_US'", "'zh_Hant_TW'");
        assertThat(plans.locales()).containsExactly(Locale.US, Locale.US, Locale.forLanguageTag("zh-Hant-TW"));
        holding(db, "VARCHAR(20)", "'en_US.UTF-8'");
        assertThatThrownBy(plans::locales).hasMessageContaining("not a Locale");
    }

    @OnDatabases(Db.H2)
    void whatIsNoValueOfItsTypeIsAnError(TestDb db) {
        db.run(TABLE);
        assertThatThrownBy(() -> plans.add(new Plan(null, null, YearMonth.of(10_000, 1), null, null, null, null)))
                .hasMessageContaining("years 0 to 9999");
        for (String column : List.of("due", "home", "cur", "site")) {
            db.run("DELETE FROM plans", "INSERT INTO plans (" + column + ") VALUES ('a b')");
            assertThatThrownBy(() -> assertThat(plans.only()).isNotNull())
                    .hasMessageContaining("cannot read column " + column + ": its text is not a valid value");
        }
    }

    @OnDatabases(Db.H2)
    void aConverterForASupertypeWinsAndAnObjectIsLeftToTheDriver(TestDb db) {
        holding(db, "VARCHAR(20)");
        new FurtherTypesTest_ConvertedImpl(db.database()).add(Duration.ofSeconds(90));
        assertThat(db.rows("SELECT v FROM one")).containsExactly("PT1M30S");

        holding(db, "INTERVAL SECOND(9)");
        plans.addObject(Duration.ofSeconds(90));
        assertThat(db.rows("SELECT v FROM one")).containsExactly("INTERVAL '90' SECOND");
    }
}
