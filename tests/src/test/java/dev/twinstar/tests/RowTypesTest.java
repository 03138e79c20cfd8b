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
import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.RowType;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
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

        @Query("SELECT * FROM person ORDER BY id")
        <T> List<T> unmarked(RowType<T> as);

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

        RowType<String> described = RowType.of(
                List.of("city", "id"),
                row -> String.join(
                        " ",
                        row.getString(1),
                        row.getObject(2).toString(),
                        row.getString(3),
                        row.getString(row.findColumn("id")),
                        row.getString("last_name"),
                        row.getMetaData().getColumnLabel(1).toLowerCase(Locale.ROOT)));

        assertThat(people.shouted(city, 1)).contains("London");
        assertThat(people.unmarked(city)).containsExactly("London", "Oslo");
        assertThat(people.unmarked(described)).first().isEqualTo("London 1 Lovelace 1 Lovelace city");
        assertThatThrownBy(() -> people.unmarked(RowType.of(List.of("town"), row -> 1)))
                .hasMessageContaining("the result has no column town");
        assertThatThrownBy(() -> people.unmarked(RowType.of(List.of("city"), row -> row.getString("town"))))
                .isInstanceOf(DatabaseException.class)
                .hasCauseInstanceOf(SQLException.class);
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
