package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.twinstar.Column;
import dev.twinstar.Dialect;
import dev.twinstar.Embedded;
import dev.twinstar.From;
import dev.twinstar.Id;
import dev.twinstar.KeyedBy;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.Sql;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.ListEngine;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;

class OptionalColumnsTest {
    record Person(
            long id,
            @Column(optional = true) String name,
            @Column(optional = true) Optional<Integer> age) {}

    record Home(String city, @Column(optional = true) String street) {}

    record Pet(@Id long id, String name) {}

    record Owner(
            @Id long id,

            @Column(optional = true) @Embedded(prefix = "home_") @Nullable
            Home home,

            @Column(optional = true) @From("p") List<Pet> pets,

            @Column(value = "name", optional = true) @From(value = "p", gather = true)
            Set<String> petNames) {}

    static class Bean {
        long id;

        @Column(optional = true)
        String name = "unnamed";

        @Column(optional = true)
        Optional<Integer> age;
    }

    @Queries
    interface People {
        @Query("SELECT id, name FROM person")
        Person withoutAge();

        @Query("SELECT ** FROM person")
        Person whole();

        @Query("${text}")
        Person given(Sql text);

        @Query("${text}")
        Owner owner(Sql text);

        @Query("SELECT id FROM person")
        Owner alone();

        @KeyedBy("id")
        @Query("SELECT id FROM person")
        Map<Long, Bean> beans();
    }

    @Queries
    interface Broken {
        @Query("SELECT name FROM person")
        Person required();

        @Query("SELECT id, name AS age FROM person")
        Person mistyped();

        @Query("SELECT id, name AS pets_name FROM person")
        Owner half();
    }

    private People people;

    @BeforeEach
    void fill(TestDb db) {
        db.run(
                "CREATE TABLE person (id BIGINT, name VARCHAR(20), age INTEGER)",
                "INSERT INTO person VALUES (1, 'Ada', 36)");
        people = new OptionalColumnsTest_PeopleImpl(db.database());
    }

    @OnDatabases
    void aColumnThatTheResultLacksIsNullOrEmpty(TestDb db) {
        assertThat(people.whole()).isEqualTo(new Person(1, "Ada", Optional.of(36)));
        assertThat(db.sent()).containsExactly("SELECT id, name, age FROM person");
        assertThat(people.withoutAge()).isEqualTo(new Person(1, "Ada", Optional.empty()));
        assertThat(people.given(Sql.of("SELECT age, id FROM person"))).isEqualTo(new Person(1, null, Optional.of(36)));
        assertThat(people.given(Sql.of("SELECT id FROM person"))).isEqualTo(new Person(1, null, Optional.empty()));
        assertThatThrownBy(() -> people.given(Sql.of("SELECT age FROM person")))
                .hasMessageContaining("the result has no column id");
    }

    @OnDatabases
    void aClassIsGivenNullAsIfTheColumnWereThere() {
        Bean bean = people.beans().get(1L);

        assertThat(bean.name).isNull();
        assertThat(bean.age).isEmpty();
    }

    @OnDatabases
    void aNestedRowOrAListIsMissingWholeOrNotAtAll() {
        assertThat(people.alone()).isEqualTo(new Owner(1, null, List.of(), Set.of()));
        assertThat(people.owner(Sql.of("SELECT id, name AS home_city, age AS pets_id, name AS pets_name FROM person")))
                .isEqualTo(new Owner(1, new Home("Ada", null), List.of(new Pet(36, "Ada")), Set.of()));
        assertThatThrownBy(() -> people.owner(Sql.of("SELECT id, name AS pets_name FROM person")))
                .hasMessageContaining("the result has no column pets_id");
        assertThatThrownBy(() -> people.owner(Sql.of("SELECT id, name AS home_street FROM person")))
                .hasMessageContaining("the result has no column home_city");
    }

    @OnDatabases
    void verifyAllowsWhatACallAllows(TestDb db) {
        OptionalColumnsTest_PeopleImpl.verify(db.database());

        assertThat(catchThrowable(() -> OptionalColumnsTest_BrokenImpl.verify(db.database()))
                        .getSuppressed())
                .extracting(fault -> ((DatabaseException) fault).method())
                .containsExactly("Broken.half", "Broken.mistyped", "Broken.required");
    }

    @Queries(dialect = Dialect.TEXT)
    interface OnEngine {
        @Query("people")
        Person person();

        @Query("people")
        Owner owner();
    }

    @OnDatabases(Db.H2)
    void anEnginesResultMayLackThemToo() {
        OnEngine onEngine = new OptionalColumnsTest_OnEngineImpl(new ListEngine(List.of("id"), List.of(List.of(1L))));

        assertThat(onEngine.person()).isEqualTo(new Person(1, null, Optional.empty()));
        assertThat(onEngine.owner()).isEqualTo(new Owner(1, null, List.of(), Set.of()));
    }
}
