package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.twinstar.Batch;
import dev.twinstar.Column;
import dev.twinstar.Convert;
import dev.twinstar.Converter;
import dev.twinstar.Embedded;
import dev.twinstar.From;
import dev.twinstar.Id;
import dev.twinstar.Ordered;
import dev.twinstar.Projected;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.RowConstructor;
import dev.twinstar.Rule;
import dev.twinstar.Transient;
import dev.twinstar.Update;
import dev.twinstar.runtime.Sort;
import dev.twinstar.runtime.Sql;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;

/** Classes that are not records, as rows. */
class ClassesTest {
    static class Pet {
        @Id
        private long id;

        private String name;

        @Transient
        private boolean selected;

        public long getId() {
            return id;
        }

        public void setId(long id) {
            this.id = id;
        }

        public String getName() {
            return name;
        }

        public void setName(String name) {
            this.name = name;
        }

        public String getLabel() {
            return (selected ? "* " : "") + name;
        }
    }

    @Queries
    interface Pets {
        @Query("SELECT ** FROM pet ORDER BY id")
        List<Pet> all();

        @Update("INSERT INTO pet (**) VALUES (:**)")
        void add(Pet pet);

        @Update("UPDATE pet SET ** = :** WHERE id = :id")
        void save(Pet pet);
    }

    abstract static class Entity<K> {
        static int made;

        private K id;
        transient int cached = 7;

        @Id
        public K id() {
            return id;
        }

        public Entity<K> id(K id) {
            this.id = id;
            return this;
        }
    }

    /** Each property has another style of accessor. */
    static class Styles extends Entity<Long> {
        public String name;
        private boolean tame;

        @Column("wild")
        private boolean isWild;

        private String url;
        private Integer xCoord;

        boolean isTame() {
            return tame;
        }

        Styles setTame(boolean tame) {
            this.tame = tame;
            return this;
        }

        boolean isWild() {
            return isWild;
        }

        void setWild(boolean wild) {
            isWild = wild;
        }

        Optional<String> getURL() {
            return Optional.ofNullable(url);
        }

        void setURL(String url) {
            this.url = url;
        }

        Integer getxCoord() {
            return xCoord;
        }

        void setxCoord(Integer xCoord) {
            this.xCoord = xCoord;
        }

        void setxCoord(String text) {
            throw new AssertionError(text);
        }
    }

    /** Its constructor takes two strings in another order than its fields have. */
    @Projected
    static final class Link {
        final String name;
        final String address;

        Link(@Column("url") String address, String name) {
            this.address = address;
            this.name = name;
        }
    }

    static final class Tag {
        private final long id;
        private final String name;

        private Tag(long id, String name) {
            this.id = id;
            this.name = name;
        }

        @RowConstructor
        static Tag of(long id, String name) {
            return new Tag(id, name.strip());
        }

        @Override
        public String toString() {
            return id + name;
        }
    }

    /** Each step returns a new builder. */
    static final class Built<T> {
        final long id;
        final T name;

        private Built(long id, T name) {
            this.id = id;
            this.name = name;
        }

        static <T> Builder<T> builder() {
            return new Builder<>(0, null);
        }

        record Builder<T>(long id, T name) {
            Builder<T> withId(long id) {
                return new Builder<>(id, name);
            }

            Builder<T> name(T name) {
                return new Builder<>(id, name);
            }

            Built<T> build() {
                return new Built<>(id, name);
            }
        }
    }

    static class Upper implements Converter<String, String> {
        @Override
        public String toDatabase(String value) {
            return value.toUpperCase(Locale.ROOT);
        }

        @Override
        public String fromDatabase(String value) {
            return value.toLowerCase(Locale.ROOT);
        }
    }

    static class Loud {
        final long id;

        @Convert(Upper.class)
        private String name;

        final transient int uses;

        Loud(int uses, long id) {
            this.uses = uses;
            this.id = id;
        }

        String getName() {
            return name;
        }

        void setName(String name) {
            this.name = name;
        }
    }

    static class Owner {
        @Id
        long id;

        @From("p")
        List<Pet> pets = new ArrayList<>();

        @From("f")
        @Nullable
        Pet favourite;
    }

    record Linked(long id, @Embedded Link link) {}

    record Named(long id, String name) {}

    /** Its method is named as a setter would be. */
    static class Asking {
        String name;

        boolean name(String other) {
            return other.equals(name);
        }
    }

    static class Copying {
        private String name;

        String name() {
            return name;
        }

        Copying name(String name) {
            Copying copy = new Copying();
            copy.name = name;
            return copy;
        }
    }

    static class Key {
        long id;
    }

    static class Overview {
        Pet first;
        int total;
    }

    @Queries
    interface Shapes {
        @Batch("INSERT INTO pet (**) VALUES (:**)")
        void addAll(List<Styles> pets);

        @Query("SELECT ** FROM pet ORDER BY ${sort}")
        List<Styles> sorted(Sort<Styles> sort);

        @Query("SELECT ** FROM pet WHERE id = :id")
        Link link(long id);

        @Query("SELECT ** FROM pet WHERE id = :id")
        Linked linked(long id);

        @Query("SELECT name, id FROM pet WHERE id = :id")
        Tag tag(long id);

        @Query("SELECT ** FROM pet WHERE id = :id")
        Built<String> built(long id);

        @Query("SELECT ** FROM pet WHERE id = :id")
        Loud loud(long id);

        @Query("SELECT ** FROM pet")
        Asking asking();

        @Query("SELECT ** FROM pet")
        Copying copying();

        @Update("UPDATE pet SET name = :loud.name WHERE id = :id")
        void rename(Loud loud);

        @Query("""
                SELECT o.** FROM owner o
                LEFT JOIN pet p ON p.owner_id = o.id
                LEFT JOIN pet f ON f.id = o.favourite_id
                ORDER BY o.id, p.id""")
        List<Owner> owners();

        @Update("${sql}")
        void run(Sql sql, Pet pet);

        @Update("INSERT INTO pet (**, url) VALUES (:**, :other.label)")
        void addRecord(Named row, Pet other);

        @Update("${sql}")
        void runWithRecord(Sql sql, Named row, Pet other);

        @Update(value = "INSERT INTO visit (name) VALUES (:name)", keys = "id")
        Key visit(Pet pet);

        @Query("SELECT count(*) FROM pet WHERE (name, url) IN (:links)")
        int among(List<Link> links);

        @Query("SELECT ** FROM pet WHERE id = 1")
        Pet first();

        @Query("SELECT count(*) FROM pet")
        int total();

        @Ordered
        Overview overview();

        @Rule("[pets :> id=?n name=?name]; [keys :> id=?n]; ?n * 10 :> ?id")
        List<Pet> renumbered(List<Pet> pets, List<Key> keys);

        @Rule("[pets :> ?result]; ?result.getId() > 1")
        List<Pet> later(List<Pet> pets);

        @Query("SELECT ** FROM pet ORDER BY id")
        List<Pet> stored();

        @Rule("[stored :> _ ?result]")
        List<String> names();
    }

    private Pets pets;
    private Shapes shapes;

    @BeforeEach
    void createTables(TestDb db) {
        db.run(
                "CREATE TABLE pet (id BIGINT PRIMARY KEY, name VARCHAR(20), tame BOOLEAN, wild BOOLEAN,"
                        + " url VARCHAR(20), x_coord INT, owner_id BIGINT)",
                "INSERT INTO pet VALUES (1, 'Rex', TRUE, FALSE, 'rex.example', 3, 1)");
        pets = new ClassesTest_PetsImpl(db.database());
        shapes = new ClassesTest_ShapesImpl(db.database());
    }

    private static Pet pet(long id, String name) {
        Pet pet = new Pet();
        pet.setId(id);
        pet.setName(name);
        return pet;
    }

    @OnDatabases(Db.H2)
    void aMethodThatOnlyLooksLikeASetterLosesNoValue() {
        assertThat(shapes.asking().name).isEqualTo("Rex");
        assertThatThrownBy(() -> shapes.copying().name()).hasMessageContaining("Copying.name returned another object");
    }

    @OnDatabases
    void aBeanIsWrittenAndRead(TestDb db) {
        pets.add(pet(2, "Tom"));
        assertThat(db.lastSent()).isEqualTo("INSERT INTO pet (id, name) VALUES (?, ?)");
        pets.save(pet(1, "Max"));
        assertThat(db.lastSent()).isEqualTo("UPDATE pet SET name = ? WHERE id = ?");

        assertThat(pets.all())
                .extracting(Pet::getId, Pet::getLabel)
                .containsExactly(tuple(1L, "Max"), tuple(2L, "Tom"));
        assertThat(db.lastSent()).isEqualTo("SELECT id, name FROM pet ORDER BY id");
    }

    @OnDatabases
    void inheritedPropertiesComeFirstAndEveryStyleOfAccessorServes(TestDb db) {
        Styles wolf = new Styles();
        wolf.id(2L);
        wolf.name = "Wolf";
        wolf.setWild(true);
        shapes.addAll(List.of(wolf));

        assertThat(shapes.sorted(Sort.parse("-id")))
                .extracting(
                        Styles::id,
                        pet -> pet.name,
                        Styles::isTame,
                        Styles::isWild,
                        Styles::getURL,
                        Styles::getxCoord,
                        pet -> pet.cached)
                .containsExactly(
                        tuple(2L, "Wolf", false, true, Optional.empty(), null, 7),
                        tuple(1L, "Rex", true, false, Optional.of("rex.example"), 3, 7));
        assertThat(db.lastSent()).startsWith("SELECT id, name, tame, wild, url, x_coord FROM pet");
    }

    @OnDatabases
    void constructorsStaticMethodsAndBuildersTakePropertiesByName() {
        assertThat(List.of(shapes.link(1), shapes.linked(1).link()))
                .extracting(link -> link.name + " " + link.address)
                .containsExactly("Rex rex.example", "Rex rex.example");
        assertThat(shapes.tag(1)).hasToString("1Rex");
        assertThat(shapes.built(1)).extracting(row -> row.id, row -> row.name).containsExactly(1L, "Rex");
    }

    @OnDatabases
    void aConverterOnAFieldAppliesToItsColumnAndItsPath(TestDb db) {
        Loud loud = shapes.loud(1);
        assertThat(loud)
                .extracting(row -> row.id, Loud::getName, row -> row.uses)
                .containsExactly(1L, "rex", 0);

        shapes.rename(loud);
        assertThat(db.rows("SELECT name FROM pet")).containsExactly("REX");
    }

    @OnDatabases
    void beansAreGatheredFromAJoin(TestDb db) {
        db.run(
                "CREATE TABLE owner (id BIGINT PRIMARY KEY, favourite_id BIGINT)",
                "INSERT INTO owner VALUES (1, 2), (2, NULL)",
                "INSERT INTO pet (id, name, owner_id) VALUES (2, 'Tom', 1)");

        List<Owner> owners = shapes.owners();

        assertThat(owners.get(0).pets).extracting(Pet::getName).containsExactly("Rex", "Tom");
        assertThat(owners.get(0).favourite.getName()).isEqualTo("Tom");
        assertThat(owners.get(1).favourite).isNull();
        owners.get(1).pets.add(pet(3, "New"));
        assertThat(owners.get(1).pets).hasSize(1);
    }

    @OnDatabases
    void theMarkerMeansAClassOnlyWhereNoRecordIsAParameter(TestDb db) {
        Sql insert = Sql.of("INSERT INTO pet (**) VALUES (:**)");
        shapes.run(insert, pet(2, "Tom"));
        shapes.addRecord(new Named(3, "Kit"), pet(8, "Not"));
        shapes.runWithRecord(insert, new Named(4, "Bo"), pet(9, "Not"));

        assertThat(db.rows("SELECT name FROM pet ORDER BY id")).containsExactly("Rex", "Tom", "Kit", "Bo");
    }

    @OnDatabases({Db.H2, Db.POSTGRESQL})
    void aClassTakesKeysAndIsATuple(TestDb db) {
        db.run("CREATE TABLE visit (id BIGINT GENERATED BY DEFAULT AS IDENTITY (START WITH 5), name VARCHAR(20))");

        assertThat(shapes.visit(pet(1, "Rex")).id).isEqualTo(5);
        assertThat(shapes.among(List.of(new Link("rex.example", "Rex"), new Link("a", "b"))))
                .isEqualTo(1);
    }

    @OnDatabases
    void plansAndRulesMakeAndReadClasses() {
        Overview overview = shapes.overview();
        assertThat(overview.first.getName() + overview.total).isEqualTo("Rex1");

        Key key = new Key();
        key.id = 2;
        List<Pet> given = List.of(pet(1, "Rex"), pet(2, "Tom"));
        assertThat(shapes.renumbered(given, List.of(key)))
                .extracting(Pet::getId, Pet::getName)
                .containsExactly(tuple(20L, "Tom"));
        assertThat(shapes.later(given)).containsExactly(given.get(1));
        assertThat(shapes.names()).containsExactly("Rex");
    }
}
