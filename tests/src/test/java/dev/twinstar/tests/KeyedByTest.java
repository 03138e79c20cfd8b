package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.twinstar.Dialect;
import dev.twinstar.Embedded;
import dev.twinstar.From;
import dev.twinstar.Id;
import dev.twinstar.KeyedBy;
import dev.twinstar.Parallel;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.RowType;
import dev.twinstar.runtime.Sql;
import dev.twinstar.runtime.StatementEvent;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.ListEngine;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;

class KeyedByTest {
    record Pet(@Id long id, String name, Long ownerId) {}

    record Stray(long id, Optional<Long> ownerId) {}

    record Owner(@Id long id, @From("p") List<Pet> pets) {}

    record Tag(String name, Long ownerId) {}

    record Tagged(long id, @Embedded Tag tag) {}

    record Page(Map<Long, Pet> byId, Map<Long, List<Pet>> byOwner, String lastName) {}

    interface Base<K, T> {
        @KeyedBy("id")
        @Query("${text}")
        Map<K, T> given(Sql text);
    }

    @Queries
    interface Pets extends Base<Long, Pet> {
        @KeyedBy("id")
        @Query("SELECT ** FROM pet ORDER BY name")
        Map<Long, Pet> byId();

        @KeyedBy("ownerId")
        @Query("SELECT ** FROM pet WHERE owner_id IN (:owners) ORDER BY name")
        Map<Long, List<Pet>> byOwner(List<Long> owners);

        @KeyedBy("ownerId")
        @Query("SELECT ** FROM pet WHERE id IN (:ids)")
        Map<Long, Pet> onePerOwner(List<Long> ids);

        @KeyedBy("ownerId")
        @Query("SELECT ** FROM pet")
        Map<Long, List<Pet>> allByOwner();

        @KeyedBy("ownerId")
        @Query("SELECT ** FROM pet WHERE id > 2 ORDER BY id")
        Map<Optional<Long>, List<Stray>> withStrays();

        @KeyedBy("id")
        @Query("SELECT o.** FROM owner o LEFT JOIN pet p ON p.owner_id = o.id ORDER BY p.name, o.id")
        Map<Long, Owner> owners();

        @KeyedBy("tag")
        @Query("SELECT ** FROM pet")
        Map<Tag, Tagged> byTag();

        @KeyedBy("name")
        @Query("SELECT ** FROM pet WHERE id = 1")
        Map<String, Pet> chosen(RowType<Pet> as);

        @KeyedBy("name")
        @Query("UPDATE pet SET name = 'Same' RETURNING **")
        Map<String, Pet> renameAll();

        default String lastName(Map<Long, Pet> byId) {
            return byId.get(4L).name();
        }

        @Parallel(oneTrip = true)
        Page page(List<Long> owners);
    }

    private static final Pet TOM = new Pet(1, "Tom", 7L);
    private static final Pet REX = new Pet(2, "Rex", 8L);
    private static final Pet ABE = new Pet(3, "Abe", 7L);
    private static final Pet ZED = new Pet(4, "Zed", null);

    private final List<StatementEvent> events = new ArrayList<>();
    private Pets pets;

    @BeforeEach
    void fill(TestDb db) {
        db.run(
                "CREATE TABLE owner (id BIGINT)",
                "CREATE TABLE pet (id BIGINT, name VARCHAR(20), owner_id BIGINT)",
                "INSERT INTO owner VALUES (7), (8), (9)",
                "INSERT INTO pet VALUES (1, 'Tom', 7), (2, 'Rex', 8), (3, 'Abe', 7), (4, 'Zed', NULL)");
        pets = new KeyedByTest_PetsImpl(
                Database.builder(db.dataSource()).listener(events::add).build());
    }

    @OnDatabases
    void keysAndGroupsComeInTheOrderOfTheRows() {
        assertThat(pets.byId()).containsExactly(entry(3L, ABE), entry(2L, REX), entry(1L, TOM), entry(4L, ZED));
        assertThat(pets.byOwner(List.of(8L, 7L)))
                .containsExactly(entry(7L, List.of(ABE, TOM)), entry(8L, List.of(REX)));
        assertThat(pets.byOwner(List.of(9L))).isEmpty();
        assertThat(events).extracting(StatementEvent::rows).containsExactly(4L, 3L, 0L);
    }

    @OnDatabases
    void aCallerThatReadsOneComponentStillGetsItsKeys(TestDb db) {
        assertThat(pets.byId().get(2L).name()).isEqualTo("Rex");
        assertThat(db.sent()).containsExactly("SELECT id, name, owner_id FROM pet ORDER BY name");
    }

    @OnDatabases
    void aRepeatedOrNullKeyFailsTheStatement() {
        assertThat(pets.onePerOwner(List.of(1L, 2L))).isEqualTo(Map.of(7L, TOM, 8L, REX));
        assertThatThrownBy(() -> pets.onePerOwner(List.of(1L, 3L)))
                .isInstanceOf(DatabaseException.class)
                .hasMessageContainingAll("Pets.onePerOwner", "two rows have the same ownerId");
        assertThat(events.get(1).failure()).isInstanceOf(DatabaseException.class);
        assertThatThrownBy(() -> pets.onePerOwner(List.of(4L))).hasMessageContaining("null for the key ownerId");
        assertThatThrownBy(pets::allByOwner).hasMessageContaining("null for the key ownerId");
        assertThat(pets.withStrays().keySet()).containsExactly(Optional.of(7L), Optional.empty());
    }

    @OnDatabases({Db.POSTGRESQL, Db.SQLITE, Db.DUCKDB})
    void aWriteThatRepeatsAKeySaysWhatBecameOfIt(TestDb db) {
        assertThatThrownBy(pets::renameAll)
                .hasMessageContainingAll("two rows have the same name", "The write is saved all the same");
        assertThat(db.rows("SELECT DISTINCT name FROM pet")).containsExactly("Same");
    }

    @OnDatabases
    void rowsOfEveryKindCanBeKeyed() {
        RowType<Pet> upper = RowType.of(List.of("name"), row -> new Pet(0, row.getString(1) + "!", null));

        assertThat(pets.owners())
                .isEqualTo(Map.of(
                        7L, new Owner(7, List.of(ABE, TOM)),
                        8L, new Owner(8, List.of(REX)),
                        9L, new Owner(9, List.of())));
        assertThat(pets.byTag().get(new Tag("Zed", null)).id()).isEqualTo(4);
        assertThat(pets.given(Sql.of("SELECT ** FROM pet WHERE id = 2"))).isEqualTo(Map.of(2L, REX));
        assertThat(pets.chosen(upper)).containsOnlyKeys("Tom!");
    }

    @OnDatabases
    void aPlanSharesTheMapAmongItsSteps() {
        assertThat(pets.page(List.of(8L)))
                .isEqualTo(new Page(Map.of(1L, TOM, 2L, REX, 3L, ABE, 4L, ZED), Map.of(8L, List.of(REX)), "Zed"));
    }

    @Queries(dialect = Dialect.TEXT)
    interface OnEngine {
        @KeyedBy("ownerId")
        @Query("pets **")
        Map<Long, List<Pet>> byOwner();

        @KeyedBy("ownerId")
        @Query("pets **")
        Map<Long, Pet> onePerOwner();
    }

    @OnDatabases(Db.H2)
    void anEnginesRowsAreKeyedToo() {
        OnEngine onEngine = new KeyedByTest_OnEngineImpl(new ListEngine(
                List.of("id", "name", "owner_id"), List.of(List.of(1L, "Tom", 7L), List.of(3L, "Abe", 7L))));

        assertThat(onEngine.byOwner()).isEqualTo(Map.of(7L, List.of(TOM, ABE)));
        assertThatThrownBy(onEngine::onePerOwner)
                .isInstanceOf(DatabaseException.class)
                .hasMessageContaining("two rows have the same ownerId");
    }
}
