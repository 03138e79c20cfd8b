package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinstar.Dialect;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Update;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

/** A list as the elements of an array constructor, and as the argument of a function that takes any array. */
class ArrayUsesTest {
    enum Tone {
        DARK,
        LIGHT
    }

    @Queries(dialect = Dialect.POSTGRESQL)
    interface Tagged {
        @Query("SELECT count(*) FROM t WHERE ids = ARRAY[:ids] AND n IN (:numbers) AND tags = array [ :tags ]")
        int exactly(List<Long> ids, List<Integer> numbers, List<String> tags);

        @Query("SELECT count(*) FROM t WHERE ids = ARRAY[:{value}]")
        int computed(Object value);

        @Query("SELECT count(*) FROM t WHERE 2 = ANY(ARRAY[:ids])")
        int anyOf(long[] ids);

        @Query("SELECT ARRAY[:row::int[]]::text")
        String nested(List<Integer> row);

        @Query("SELECT count(*) FROM t WHERE n IN (SELECT x FROM unnest(:ids) u(x))")
        int inUnnested(List<Long> ids);

        @Query("SELECT x * 2 FROM unnest(:amounts) u(x) ORDER BY x")
        List<Double> doubled(List<BigDecimal> amounts);

        @Update("UPDATE t SET tags = ARRAY[:tags]")
        void retag(List<String> tags);

        @Query("SELECT tags FROM t")
        String[] tags();

        @Query("SELECT * FROM unnest(:names)")
        List<String> unnested(List<String> names);

        @Query("SELECT name || tone FROM unnest(ARRAY[:names], :tones) u(name, tone) WHERE cardinality(:names) = 2")
        List<String> paired(List<String> names, List<Tone> tones);
    }

    private Tagged tagged;

    @BeforeEach
    void createTable(TestDb db) {
        db.run(
                "CREATE TABLE t (n INT, ids BIGINT ARRAY, tags VARCHAR(9) ARRAY)",
                "INSERT INTO t VALUES (1, ARRAY[1, 2], ARRAY['a', 'b,c']), (2, ARRAY[7], ARRAY['z'])");
        tagged = new ArrayUsesTest_TaggedImpl(db.database());
    }

    @OnDatabases({Db.POSTGRESQL, Db.H2, Db.DUCKDB})
    void aListGivesTheElementsOfAConstructor(TestDb db) {
        assertThat(tagged.exactly(List.of(1L, 2L), List.of(1, 5), List.of("a", "b,c")))
                .isEqualTo(1);
        assertThat(db.lastSent()).isEqualTo("SELECT count(*) FROM t WHERE ids = ? AND n = ANY(?) AND tags = ?");
        assertThat(tagged.exactly(List.of(2L, 1L), List.of(1), List.of("a", "b,c")))
                .isZero();
        assertThat(tagged.computed(List.of(1L, 2L))).isEqualTo(1);
        if (db.kind() != Db.H2) {
            assertThat(tagged.computed(7L)).isEqualTo(1);
        }
        assertThat(tagged.anyOf(new long[] {1, 2})).isEqualTo(2);
        db.run("DELETE FROM t WHERE n = 2");
        tagged.retag(List.of("x", "y"));
        assertThat(tagged.tags()).containsExactly("x", "y");
    }

    @OnDatabases({Db.POSTGRESQL, Db.H2, Db.DUCKDB})
    void anUnnestedListKeepsItsType() {
        assertThat(tagged.inUnnested(List.of(2L, 9L))).isEqualTo(1);
        assertThat(tagged.doubled(
                        Stream.of("10.1", "1.5", "2.25").map(BigDecimal::new).toList()))
                .containsExactly(3.0, 4.5, 20.2);
        assertThat(tagged.unnested(List.of("a", "b,\"c"))).containsExactly("a", "b,\"c");
        assertThat(tagged.unnested(List.of())).isEmpty();
    }

    @OnDatabases(Db.POSTGRESQL)
    void aListThatIsCastIsOneElement() {
        assertThat(tagged.nested(List.of(3, 4))).isEqualTo("{{3,4}}");
    }

    @OnDatabases(Db.POSTGRESQL)
    void otherFunctionsOfAnyArrayTakeTextToo() {
        assertThat(tagged.paired(List.of("a", "b"), List.of(Tone.values()))).containsExactly("aDARK", "bLIGHT");
    }
}
