package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.Batch;
import dev.twinstar.Dialect;
import dev.twinstar.From;
import dev.twinstar.Id;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Update;
import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.Sort;
import dev.twinstar.runtime.Sql;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

class DynamicTest {
    record Person(@Id long id, String lastName, String city) {}

    record Pet(@Id long id, String name) {}

    record Keeper(@Id long id, @From("t") List<Pet> pets) {}

    record Counted(long id, int pets) {}

    record Filter(Optional<String> city, @Nullable Long after, String lastName) {}

    enum Field {
        CITY,
        LAST_NAME
    }

    @Queries
    interface People {
        @Query("""
                SELECT ** FROM ${table} WHERE active
                [[ AND city = :city ]]
                [[ AND id IN (:ids) ]]
                ORDER BY ${sort} LIMIT :limit""")
        List<Person> search(
                String table, Optional<String> city, @Nullable List<Long> ids, Sort<Person> sort, int limit);

        @Query("${sql}")
        List<Person> run(Sql sql, long id);

        @Query(
                "SELECT id FROM person WHERE id > 0 [[ AND city = :city [[ AND id > :after ]] ]] [[ AND last_name LIKE :{part.get() + '%'} ]] ORDER BY id")
        List<Long> filtered(@Nullable Filter filter, Optional<String> part);

        @Query("SELECT id FROM ${table} WHERE id > ? [[ AND city = ? ]] AND id < ? [[ ORDER BY ${sort} ]]")
        List<Long> positional(
                long after, String table, @Nullable String city, long before, @Nullable Sort<Person> sort);

        @Query("SELECT ${field} FROM person WHERE id = 1")
        String field(Field field);

        @Query("SELECT ${alias}.** FROM ${schema}.${table} ${alias} WHERE id = 1")
        Person qualified(String schema, String table, String alias);

        @Query("SELECT id FROM person WHERE ${condition} AND id < :before ORDER BY id")
        List<Long> where(Sql condition, long before, Filter filter);

        @Query(
                "SELECT p.**, count(t.id) AS pets FROM person p LEFT JOIN pet t ON t.person_id = p.id GROUP BY p.id ORDER BY ${sort}")
        List<Counted> counted(Sort<Counted> sort);

        @Query("SELECT p.** FROM person p JOIN pet t ON t.person_id = p.id ORDER BY ${sort}")
        Stream<Keeper> keepers(Sort<Keeper> sort);

        @Query("SELECT p.** FROM person p WHERE id = 1 UNION SELECT q.** FROM person q WHERE id = 2 ORDER BY ${sort}")
        List<Person> union(Sort<Person> sort);

        @Query("SELECT id AS old_id, 10 - id AS id, last_name, city FROM person ORDER BY ${sort}")
        List<Person> renumbered(Sort<Person> sort);

        @Query("SELECT **, NULLIF(city, 'Oslo') AS city FROM person ORDER BY ${sort}")
        List<Person> withoutOslo(Sort<Person> sort);

        @Update("DELETE FROM person WHERE ${column} <> 'keep'")
        int deleteUnless(String column);

        @Batch("UPDATE ${table} SET id = id [[ , city = :city ]] WHERE last_name = :lastName")
        int patch(String table, List<Filter> changes);
    }

    @Queries(dialect = Dialect.POSTGRESQL)
    interface Lists {
        @Query(
                "SELECT (ARRAY[[1,2],[3,4]])[2][1] + (ARRAY[[ :n, 2 ], [ 3, 4 ]])[1][1] + (ARRAY[[ :n ]])[1][1] [[ + :more ]]")
        int sum(int n, @Nullable Integer more);
    }

    private static final Person ADA = new Person(1, "Lovelace", "London");
    private static final Person NIELS = new Person(2, "Abel", "Oslo");
    private static final Person ALAN = new Person(3, "Turing", "London");
    private static final Filter NONE = new Filter(Optional.empty(), null, "Abel");

    private People people;

    @BeforeEach
    void fill(TestDb db) {
        db.run(
                "CREATE TABLE person (id BIGINT, last_name VARCHAR(20), city VARCHAR(20), active BOOLEAN DEFAULT TRUE)",
                "CREATE TABLE pet (id BIGINT, name VARCHAR(20), person_id BIGINT)",
                "INSERT INTO person (id, last_name, city) VALUES (1, 'Lovelace', 'London'), (2, 'Abel', 'Oslo'), (3, 'Turing', 'London')",
                "INSERT INTO pet VALUES (1, 'Rex', 2), (2, 'Tom', 2), (3, 'Bo', 3)");
        people = new DynamicTest_PeopleImpl(db.database());
    }

    private static String quoted(TestDb db, String plain) {
        return switch (db.kind()) {
            case H2, HSQLDB -> '"' + plain.toUpperCase(Locale.ROOT) + '"';
            case POSTGRESQL, DUCKDB -> '"' + plain + '"';
            default -> '`' + plain + '`';
        };
    }

    @OnDatabases
    void absentFiltersAreLeftOutAndAnEmptyListIsAValue(TestDb db) {
        Sort<Person> sort = Sort.asc("city").thenDesc("id");

        assertThat(people.search("person", Optional.empty(), null, sort, 9)).containsExactly(ALAN, ADA, NIELS);
        assertThat(people.search("person", Optional.of("London"), null, Sort.parse("lastName, -id"), 1))
                .containsExactly(ADA);
        assertThat(db.sent())
                .containsExactly(
                        "SELECT id, last_name, city FROM " + quoted(db, "person")
                                + " WHERE active\nORDER BY city, id DESC LIMIT ?",
                        "SELECT id, last_name, city FROM " + quoted(db, "person")
                                + " WHERE active\nAND city = ?\nORDER BY last_name, id DESC LIMIT ?");
        assertThat(people.search("person", Optional.empty(), List.of(2L, 3L), sort, 9))
                .containsExactly(ALAN, NIELS);
        assertThat(people.search("person", Optional.empty(), List.of(), sort, 9))
                .isEmpty();
    }

    @OnDatabases
    void fragmentsNestFollowPathsAndEvaluateNothingWhenLeftOut(TestDb db) {
        assertThat(people.filtered(null, Optional.empty())).containsExactly(1L, 2L, 3L);
        assertThat(db.lastSent()).isEqualTo("SELECT id FROM person WHERE id > 0 ORDER BY id");
        assertThat(people.filtered(new Filter(Optional.empty(), 2L, ""), Optional.of("A")))
                .containsExactly(2L);
        assertThat(people.filtered(new Filter(Optional.of("London"), null, ""), Optional.empty()))
                .containsExactly(1L, 3L);
        assertThat(people.filtered(new Filter(Optional.of("London"), 2L, ""), Optional.empty()))
                .containsExactly(3L);
    }

    @OnDatabases
    void leavingAFragmentOutShiftsNoQuestionMark() {
        assertThat(people.positional(0, "person", null, 3, Sort.desc("id"))).containsExactly(2L, 1L);
        assertThat(people.positional(0, "person", "Oslo", 3, null)).containsExactly(2L);
    }

    @OnDatabases
    void anIdentifierIsOneNameAndMeansWhatItWouldUnquoted(TestDb db) {
        String schema = db.kind() == Db.SQLITE
                ? "main"
                : db.rows(db.kind().isMySqlFamily() ? "SELECT database()" : "SELECT current_schema")
                        .get(0);

        assertThat(people.field(Field.LAST_NAME)).isEqualTo("Lovelace");
        assertThat(people.qualified(schema, "person", "order")).isEqualTo(ADA);
        assertThatThrownBy(() -> people.positional(0, schema + ".person", null, 9, null))
                .isInstanceOf(DatabaseException.class);
    }

    @OnDatabases
    void aMisspeltColumnIsAnErrorAndNotAString(TestDb db) {
        assertThatThrownBy(() -> people.deleteUnless("citty")).isInstanceOf(DatabaseException.class);
        assertThat(db.rows("SELECT id FROM person")).hasSize(3);
    }

    @OnDatabases
    void aSortNamesColumnsAsTheSelectListDoes(TestDb db) {
        assertThat(people.counted(Sort.parse("-pets,id")))
                .extracting(Counted::id)
                .containsExactly(2L, 3L, 1L);
        assertThat(db.lastSent()).endsWith("ORDER BY pets DESC, p.id");
        assertThat(people.renumbered(Sort.asc("id"))).extracting(Person::id).containsExactly(7L, 8L, 9L);
        assertThat(people.union(Sort.asc("lastName"))).containsExactly(NIELS, ADA);
        assertThat(people.keepers(Sort.parse("id,-pets.name")))
                .containsExactly(
                        new Keeper(2, List.of(new Pet(2, "Tom"), new Pet(1, "Rex"))),
                        new Keeper(3, List.of(new Pet(3, "Bo"))));
        assertThatThrownBy(() -> people.keepers(Sort.parse("pets.name,id"))).hasMessageContaining("[UnorderedStream]");
    }

    @OnDatabases
    void nullsGoWhereTheSortSays(TestDb db) {
        db.run("UPDATE person SET city = NULL WHERE id = 3");
        Sort<Person> sort = Sort.desc("city").nullsLast().thenAsc("id");

        assertThat(sort).hasToString("-city:nullsLast,id").isEqualTo(Sort.parse("-city:nullsLast,id"));
        Map.of(
                        "city:nullsFirst", List.of(3L, 1L, 2L),
                        "city:nullsLast", List.of(1L, 2L, 3L),
                        "-city:nullsFirst", List.of(3L, 2L, 1L),
                        "-city:nullsLast", List.of(2L, 1L, 3L))
                .forEach((keys, ids) -> assertThat(people.positional(0, "person", null, 9, Sort.parse(keys)))
                        .as(keys)
                        .isEqualTo(ids));
        assertThat(people.withoutOslo(Sort.asc("city").nullsLast().thenAsc("id")))
                .extracting(Person::id)
                .containsExactly(1L, 2L, 3L);
        assertThat(people.withoutOslo(Sort.desc("city").nullsFirst().thenAsc("id")))
                .extracting(Person::id)
                .containsExactly(2L, 3L, 1L);
    }

    @OnDatabases
    void trustedTextIsSubstitutedAtRunTime(TestDb db) {
        String table = "person";
        List<Person> found =
                people.run(Sql.of("SELECT ** FROM ").identifier(table).append(" WHERE id = :id"), 3);

        assertThat(found).containsExactly(ALAN);
        assertThat(db.lastSent())
                .isEqualTo("SELECT id, last_name, city FROM " + quoted(db, "person") + " WHERE id = ?");
        assertThat(people.run(Sql.of("SELECT ** FROM person WHERE id = ?"), 2)).containsExactly(NIELS);
        assertThat(people.run(Sql.of("SELECT city, last_name, id FROM person WHERE id = 1"), 0))
                .containsExactly(ADA);
    }

    @OnDatabases
    void trustedTextSeesItsOwnValuesAndTheMethods() {
        Sql some = Sql.of("id IN (:ids) [[ AND city = :town ]]").bind("ids", List.of(1L, 2L));

        assertThatThrownBy(() -> people.where(Sql.of("id NOT IN (:ids)").bind("ids", null), 9, NONE))
                .hasMessageContaining("the list is null");
        assertThat(people.where(some.bind("town", Optional.empty()), 9, NONE)).containsExactly(1L, 2L);
        assertThat(people.where(some.bind("town", Optional.of("Oslo")), 9, NONE))
                .containsExactly(2L);
        assertThat(people.where(Sql.of("last_name = :filter.lastName [[ AND city = :city ]]"), 9, NONE))
                .containsExactly(2L);
        assertThat(people.where(Sql.of("id > 0 -- a comment must not swallow what follows"), 2, NONE))
                .containsExactly(1L);
    }

    @OnDatabases
    void eachElementOfABatchHasItsOwnFragments(TestDb db) {
        assertThat(people.patch("person", List.of(NONE, new Filter(Optional.of("Bath"), null, "Turing"))))
                .isEqualTo(2);
        assertThat(db.rows("SELECT city FROM person ORDER BY id")).containsExactly("London", "Oslo", "Bath");
    }

    @OnDatabases(Db.POSTGRESQL)
    void theBracketsOfAnArrayAreNoFragment(TestDb db) {
        Lists lists = new DynamicTest_ListsImpl(db.database());

        assertThat(lists.sum(10, null)).isEqualTo(23);
        assertThat(lists.sum(10, 100)).isEqualTo(123);
    }

    @OnDatabases
    void badInputIsRefusedBeforeAnythingIsSent(TestDb db) {
        Map<String, Runnable> refusals = new LinkedHashMap<>();
        refusals.put(":nme matches no parameter", () -> people.run(Sql.of("SELECT ** FROM person WHERE id = :nme"), 1));
        refusals.put(
                ":twon matches no parameter", () -> people.where(Sql.of("id > 0 [[ AND city = :twon ]]"), 1, NONE));
        refusals.put("never closed", () -> people.run(Sql.of("SELECT ** FROM person WHERE city = 'Oslo"), 1));
        refusals.put(
                "inside a quote",
                () -> people.run(Sql.of("SELECT '").identifier("x").append("'"), 1));
        refusals.put("or comment", () -> people.run(Sql.of("SELECT 1 -- ").identifier("x"), 1));
        refusals.put(
                "touches another name",
                () -> people.run(Sql.of("SELECT ** FROM per").identifier("son"), 1));
        refusals.put(
                "Pass the whole name",
                () -> people.run(Sql.of("SELECT ").identifier("a").identifier("b"), 1));
        refusals.put(
                "[NothingOptional]",
                () -> people.where(Sql.of("id > 0 [[ AND city = :c ]]").bind("c", null), 1, NONE));
        refusals.put("has a value already", () -> people.where(Sql.of("id > 0").bind("before", 99), 1, NONE));
        refusals.put("never uses [town]", () -> people.where(Sql.of("id > 0").bind("town", "Oslo"), 1, NONE));
        refusals.put(
                "bound twice", () -> people.run(Sql.of("SELECT :x").bind("x", 1).bind("x", 2), 1));
        refusals.put("Java cannot be compiled", () -> people.run(Sql.of("SELECT :{id + 1}"), 1));
        refusals.put("Use Sql.identifier", () -> people.run(Sql.of("SELECT ** FROM ${id}"), 1));
        refusals.put("? number 2", () -> people.run(Sql.of("SELECT ?, ?"), 1));
        refusals.put("statement is empty", () -> people.run(Sql.of(" "), 1));
        refusals.put("gives no rows", () -> people.run(Sql.of("DELETE FROM person"), 1));
        refusals.put("1 MiB", () -> people.run(Sql.of("SELECT 1").append(" ".repeat(1 << 20)), 1));
        refusals.put("is no sort key. Use one of [id, lastName, city]", () -> people.union(Sort.parse("active")));
        refusals.put("empty sort key", () -> people.union(Sort.parse("id,,city")));
        refusals.put("null or absent", () -> people.deleteUnless(null));
        refusals.put("it is empty", () -> people.deleteUnless(""));

        refusals.forEach((cause, call) -> assertThatThrownBy(call::run)
                .as(cause)
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(cause));
        assertThat(db.sent()).isEmpty();
    }

    @OnDatabases(Db.DUCKDB)
    void duckDbIsNotMadeToReadAFile(TestDb db, @TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("people.csv"), "id,city\n1,Oslo\n");

        assertThatThrownBy(() -> people.positional(0, file.toString(), null, 9, null))
                .hasMessageContaining("would read a file");
        assertThatThrownBy(() -> people.positional(0, "people.CSV", null, 9, null))
                .hasMessageContaining("would read a file");
    }

    @OnDatabases(Db.H2)
    void aShapeIsStillRightAfterTheCacheHasTurnedOver() {
        for (int i = 0; i < 3000; i++) {
            assertThat(people.where(Sql.of("id = " + (i % 3 + 1) + " /* " + i % 1400 + " */"), 9, NONE))
                    .containsExactly(i % 3 + 1L);
        }
    }
}
