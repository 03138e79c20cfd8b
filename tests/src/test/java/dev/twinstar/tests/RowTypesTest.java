package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.From;
import dev.twinstar.Id;
import dev.twinstar.Projected;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Update;
import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.RowType;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

class RowTypesTest {
    @Projected
    record Name(String lastName) {}

    @Projected
    record Pet(@Id long id) {}

    @Projected
    record Keeper(@Id long id, @From("t") List<Pet> pets) {}

    @Queries
    interface People {
        @Query("SELECT ** FROM person WHERE city = :city ORDER BY id")
        <T> List<T> byCity(String city, RowType<T> as);

        @Query("SELECT upper(last_name) AS last_name, ** FROM person WHERE id = ?")
        <T> Optional<T> shouted(RowType<T> as, long id);

        @Query("SELECT p.** FROM person p LEFT JOIN pet t ON t.person_id = p.id ORDER BY p.id, t.id")
        <T> Stream<T> joined(RowType<T> as);

        @Query("SELECT p.** FROM person p LEFT JOIN pet t ON t.person_id = p.id ORDER BY t.id LIMIT 1")
        <T> List<T> limited(RowType<T> as);

        Pets pets();
    }

    @Queries
    interface Pets {
        @Update("DELETE FROM pet")
        int clear();

        People people();
    }

    private People people;

    @BeforeEach
    void fill(TestDb db) {
        db.run(
                "CREATE TABLE person (id BIGINT, last_name VARCHAR(20), city VARCHAR(20))",
                "CREATE TABLE pet (id BIGINT, person_id BIGINT)",
                "INSERT INTO person VALUES (1, 'Lovelace', 'London'), (2, 'Abel', 'Oslo')",
                "INSERT INTO pet VALUES (5, 1), (6, 1)");
        people = new RowTypesTest_PeopleImpl(db.database());
    }

    @OnDatabases
    void theCallerChoosesTheColumns(TestDb db) {
        List<Name> names = people.byCity("London", RowTypesTest_NameRowType.INSTANCE);

        RowType<String> label = RowType.of(List.of("id", "city"), row -> row.getLong(1) + " " + row.getString("city"));

        assertThat(names).containsExactly(new Name("Lovelace"));
        assertThat(people.byCity("Oslo", label)).containsExactly("2 Oslo");
        assertThat(people.shouted(RowTypesTest_NameRowType.INSTANCE, 2)).contains(new Name("ABEL"));
        assertThat(db.sent())
                .containsExactly(
                        "SELECT last_name FROM person WHERE city = ? ORDER BY id",
                        "SELECT id, city FROM person WHERE city = ? ORDER BY id",
                        "SELECT upper(last_name) AS last_name FROM person WHERE id = ?");
    }

    @OnDatabases
    void aMapperByHandNeverSeesItsColumnsOutOfOrder() {
        RowType<String> city = RowType.of(List.of("city", "last_name"), row -> row.getString(1));

        assertThatThrownBy(() -> people.shouted(city, 1)).hasMessageContaining("must begin with [city, last_name]");
        assertThatThrownBy(() -> RowType.of(List.of("a", "A"), row -> 1)).isInstanceOf(IllegalArgumentException.class);
    }

    @OnDatabases
    void aChosenTypeGathersAndIsCheckedAsAConstantWouldBe() {
        RowType<Keeper> keeper = RowTypesTest_KeeperRowType.INSTANCE;

        assertThat(people.joined(keeper))
                .containsExactly(new Keeper(1, List.of(new Pet(5), new Pet(6))), new Keeper(2, List.of()));
        assertThat(people.limited(RowTypesTest_NameRowType.INSTANCE)).hasSize(1);
        assertThatThrownBy(() -> people.limited(keeper))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageStartingWith("People.limited: [LimitedLists]");
    }

    @OnDatabases
    void oneInterfaceReachesAnotherOnTheSameDatabase(TestDb db) {
        Database database = db.database();
        People reached = new RowTypesTest_PetsImpl(database).people();

        assertThatThrownBy(() -> database.useTransaction(() -> {
                    assertThat(reached.pets().clear()).isEqualTo(2);
                    throw new IOException();
                }))
                .isInstanceOf(IOException.class);
        assertThat(db.rows("SELECT id FROM pet")).hasSize(2);
    }
}
