package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.Column;
import dev.twinstar.Convert;
import dev.twinstar.Converter;
import dev.twinstar.From;
import dev.twinstar.Id;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Scalar;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;

/** A mapper calls the driver's getters only where they give what the exact reading would. */
class MapperTest {
    enum Size {
        SMALL
    }

    record Part(long id, int stock, Optional<Integer> fewest, Long most, boolean sold, Size size) {}

    static final class Counted implements Converter<Duration, Long> {
        static final AtomicInteger READS = new AtomicInteger();

        @Override
        public Long toDatabase(Duration value) {
            return value.toDays();
        }

        @Override
        public Duration fromDatabase(Long days) {
            READS.incrementAndGet();
            return Duration.ofDays(days);
        }
    }

    @Scalar
    record Grade(Size size) {}

    record Converted(
            @Convert(Counted.class) Duration id,
            int stock,
            Double fewest,
            Boolean sold,
            @Column("size") Optional<Grade> grade) {}

    @Scalar
    @SuppressWarnings("UnusedTypeParameter") // it tells one kind of key from another
    record Key<T>(long value) {}

    record Held(@Id long id) {}

    /** Each of these could be mistaken for something in a mapper's own code. */
    record Awkward(
            @Id Key<?> id,
            @Column("sold") boolean stored,
            @Column("size") Grade results,
            @Column("most") @Convert(Counted.class) Duration row) {
        Awkward(Key<?> id, boolean stored, String results, String row) {
            this(id, stored, new Grade(Size.valueOf(results)), Duration.parse(row));
        }
    }

    record Holder(
            @Id long id,
            @Column("sold") boolean stored,
            @Column("most") @Convert(Counted.class) Duration most,
            @From("h") List<Held> held) {}

    @Queries
    interface Parts {
        @Query("SELECT ** FROM part ORDER BY id")
        List<Part> all();

        @Query("SELECT ** FROM part ORDER BY id")
        List<Converted> converted();

        @Query("SELECT ** FROM part")
        Awkward awkward();

        @Query("SELECT p.** FROM part p JOIN part h ON h.id = p.id")
        Holder holder();

        @Query("SELECT stock, id, most, fewest, sold, size FROM part ORDER BY id")
        List<Part> swapped();
    }

    private Parts parts;

    private void create(TestDb db, String stockType, String rows) {
        db.run(
                "DROP TABLE IF EXISTS part",
                "CREATE TABLE part (id BIGINT, stock " + stockType
                        + ", fewest INT, most INT, sold BOOLEAN, size VARCHAR(9))",
                "INSERT INTO part VALUES " + rows);
    }

    @BeforeEach
    void connect(TestDb db) {
        parts = new MapperTest_PartsImpl(db.database());
    }

    @OnDatabases
    void zeroIsToldFromNullWhereverTheColumnsStand(TestDb db) {
        create(db, "INT", "(0, 7, 0, NULL, FALSE, 'SMALL'), (1, 0, NULL, 0, TRUE, NULL)");
        List<Part> expected = List.of(
                new Part(0, 7, Optional.of(0), null, false, Size.SMALL),
                new Part(1, 0, Optional.empty(), 0L, true, null));

        assertThat(parts.all()).isEqualTo(expected);
        assertThat(parts.swapped()).isEqualTo(expected);
    }

    @OnDatabases
    void aNullInAPrimitiveNamesItsColumn(TestDb db) {
        create(db, "INT", "(1, NULL, 0, 0, TRUE, NULL)");

        assertThatThrownBy(() -> parts.all().toString()).hasMessageMatching("(?si).*column stock: it is NULL.*");
    }

    @OnDatabases
    void aColumnWhoseTypeHasChangedIsNotCutToFit(TestDb db) {
        create(db, "INT", "(1, 2, 0, 0, TRUE, NULL)");
        assertThat(parts.all()).hasSize(1);
        create(db, "DECIMAL(3, 1)", "(1, 2.5, 0, 0, TRUE, NULL)");

        assertThatThrownBy(() -> parts.all().toString()).hasMessageMatching("(?si).*column stock: .*2\\.5.*");
    }

    @OnDatabases
    void conversionsKeepNullAndRunOnce(TestDb db) {
        create(db, "INT", "(1, 0, 0, 0, FALSE, 'SMALL'), (2, 0, NULL, 0, NULL, NULL)");
        assertThat(parts.converted())
                .containsExactly(
                        new Converted(Duration.ofDays(1), 0, 0.0, false, Optional.of(new Grade(Size.SMALL))),
                        new Converted(Duration.ofDays(2), 0, null, null, Optional.empty()));

        create(db, "INT", "(1, NULL, 0, 0, TRUE, NULL)");
        Counted.READS.set(0);
        assertThatThrownBy(() -> parts.converted().toString()).hasMessageContaining("it is NULL");
        assertThat(Counted.READS).hasValue(1);
    }

    @OnDatabases(Db.H2)
    void aRecordsNamesAndConstructorsDoNotConfuseItsMapper(TestDb db) {
        create(db, "INT", "(1, 0, 0, 2, TRUE, 'SMALL')");
        assertThat(parts.awkward()).isEqualTo(new Awkward(new Key<>(1), true, "SMALL", "P2D"));
        assertThat(parts.holder()).isEqualTo(new Holder(1, true, Duration.ofDays(2), List.of(new Held(1))));
    }
}
