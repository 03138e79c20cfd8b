package dev.twinstar.tests;

import static dev.twinstar.tests.support.Db.DUCKDB;
import static dev.twinstar.tests.support.Db.H2;
import static dev.twinstar.tests.support.Db.MARIADB;
import static dev.twinstar.tests.support.Db.MYSQL;
import static dev.twinstar.tests.support.Db.POSTGRESQL;
import static dev.twinstar.tests.support.Db.SQLITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.Dialect;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.util.List;

/** Each dialect's quotes, comments and operators reach its database as they were written. */
class DialectsTest {
    @Queries(dialect = Dialect.POSTGRESQL)
    interface Postgres {
        @Query("SELECT :n::int + '2'::int")
        int cast(String n);

        @Query("SELECT make_interval(days := :d)::text")
        String namedArgument(int d);

        @Query(
                "SELECT '{\"k\":1}'::jsonb ? :key AND '{\"k\":1}'::jsonb ?| :keys AND '{\"k\":1}'::jsonb ?& :keys AND '[\"k\"]'::jsonb??:key AND '[\"k\"]'::jsonb?:key")
        boolean operators(String key, List<String> keys);

        @Query("SELECT '{\"k\":1}'::jsonb ?? ?")
        boolean operatorAmongPositions(String key);

        @Query("SELECT '{\"k\":1}'::jsonb ? 'k' AND '{\"k\":1}'::jsonb @? '$.k'")
        boolean operatorWithoutParameters();

        @Query("SELECT $q$ it's :x ** $q$ || E'\\' :x' || '\\' /* a /* :x */ :x */ || :y")
        String quotes(String y);

        @Query("SELECT (ARRAY[7,8,9])[2:3] || tags[1:cardinality(tags)] || tags[:i] FROM (SELECT ARRAY[1,2] AS tags) t")
        int[] slices(int i);
    }

    @Queries(dialect = Dialect.MYSQL)
    interface MySql {
        @Query("SELECT concat('it\\'s :x', \"\\\":x\", :y, 1--1, @v:=3) AS `:x` # it's :x")
        String quotes(String y);
    }

    @Queries(dialect = Dialect.SQLITE)
    interface Sqlite {
        @Query("SELECT '\\' || :y AS [it's :x]")
        String quotes(String y);

        @Query("SELECT coalesce(@other, :y)")
        String foreignParameter(String y);
    }

    @Queries(dialect = Dialect.H2)
    interface Hypersonic {
        @Query("SELECT $$it's :x$$ || :y // it's :x")
        String quotes(String y);
    }

    @Queries(dialect = Dialect.DUCKDB)
    interface Duck {
        @Query("SELECT {'a':7 // 2}.a + [1, 2, 3][2:3][:i]")
        int structs(int i);
    }

    @OnDatabases(POSTGRESQL)
    void postgres(TestDb db) {
        Postgres postgres = new DialectsTest_PostgresImpl(db.database());
        assertThat(postgres.cast("5")).isEqualTo(7);
        assertThat(db.lastSent()).isEqualTo("SELECT ?::int + '2'::int");
        assertThat(postgres.namedArgument(3)).isEqualTo("3 days");
        assertThat(postgres.operators("k", List.of("k"))).isTrue();
        assertThat(postgres.operators("k", List.of("k", "other"))).isFalse();
        assertThat(postgres.operatorAmongPositions("k")).isTrue();
        assertThat(postgres.operatorWithoutParameters()).isTrue();
        assertThat(postgres.quotes("!")).isEqualTo(" it's :x ** ' :x\\!");
        assertThat(postgres.slices(2)).containsExactly(8, 9, 1, 2, 2);
    }

    @OnDatabases({MYSQL, MARIADB})
    void mySql(TestDb db) {
        assertThat(new DialectsTest_MySqlImpl(db.database()).quotes("!")).isEqualTo("it's :x\":x!23");
    }

    @OnDatabases(SQLITE)
    void sqlite(TestDb db) {
        Sqlite sqlite = new DialectsTest_SqliteImpl(db.database());
        assertThat(sqlite.quotes("!")).isEqualTo("\\!");
        assertThatThrownBy(() -> sqlite.foreignParameter("!")).hasMessageContaining("SQLite would take for NULL");
    }

    @OnDatabases(H2)
    void h2(TestDb db) {
        assertThat(new DialectsTest_HypersonicImpl(db.database()).quotes("!")).isEqualTo("it's :x!");
    }

    @OnDatabases(DUCKDB)
    void duckDb(TestDb db) {
        assertThat(new DialectsTest_DuckImpl(db.database()).structs(2)).isEqualTo(6);
    }
}
