package dev.twinstar.tests;

import static dev.twinstar.tests.support.Db.DUCKDB;
import static dev.twinstar.tests.support.Db.H2;
import static dev.twinstar.tests.support.Db.MARIADB;
import static dev.twinstar.tests.support.Db.MYSQL;
import static dev.twinstar.tests.support.Db.POSTGRESQL;
import static dev.twinstar.tests.support.Db.SQLITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twinstar.Column;
import dev.twinstar.Id;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Update;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;

class MarkerTest {
    record Person(@Id(generated = true) long id, String firstName, String lastName) {}

    @Queries
    interface People {
        @Query("SELECT ** FROM person WHERE id = :id")
        Optional<Person> find(long id);

        @Update("INSERT INTO person (**) VALUES (:**)")
        void add(Person person);

        @Update("UPDATE person SET ** = :** WHERE id = :person.id")
        boolean save(Person person);
    }

    record Resident(long id, String firstName, String city, int pets) {}

    record Tally(long id, int pets) {}

    record Setting(
            @Id String name,
            String content,
            @Column(insertable = false) int hits,
            @Column(updatable = false) String author) {}

    @Queries
    interface Forms {
        @Query("SELECT p.** FROM person p ORDER BY p.id")
        List<Person> qualified();

        @Query("""
                SELECT a.city, p.**, count(t.id) pets
                FROM person p JOIN address a ON a.person_id = p.id LEFT JOIN pet t ON t.person_id = p.id
                GROUP BY a.city, p.** ORDER BY p.id""")
        List<Resident> residents();

        @Query("SELECT **, person_id AS id, count(*) AS pets FROM pet GROUP BY person_id")
        List<Tally> nothingLeftFirst();

        @Query("SELECT person_id AS id, count(*) AS pets, t.** FROM pet t GROUP BY person_id")
        List<Tally> nothingLeftLast();

        @Query("SELECT **, upper(first_name) AS first_name FROM person WHERE id = 1")
        Person overridden();

        @Query(
                "WITH early AS (SELECT ** FROM person WHERE id = 1) SELECT ** FROM early UNION ALL SELECT DISTINCT ** FROM person WHERE id = 2 ORDER BY id")
        List<Person> everywhere();

        @Query("SELECT /* ** :no ? */ ** FROM person -- ** :no\r\nWHERE first_name <> '** :no '' ?' AND id = 1;")
        Person hidden();

        @Update("INSERT INTO person (**) VALUES (:one.**), (:other.**)")
        int addBoth(Person one, Person other);

        @Update("INSERT INTO person (id, **) VALUES (:id, :**)")
        void addWithId(Person person);

        @Update("INSERT INTO person (**, last_name) VALUES (:**, 'Anon')")
        void addAnonymous(Person person);

        @Update("UPDATE person SET last_name = upper(last_name), ** = :** WHERE id = :id")
        long shout(Person person);

        @Update("INSERT INTO setting (**) VALUES (:**)")
        void add(Setting setting);

        @Update("UPDATE setting SET ** = :** WHERE name = :name")
        void save(Setting setting);

        @Query("INSERT INTO person (**) VALUES (:**) RETURNING **")
        Person addReturning(Person person);

        @Update("INSERT INTO setting (**) VALUES (:**) ON CONFLICT (name) DO UPDATE SET ** = excluded.**")
        void upsert(Setting setting);

        @Update("INSERT INTO setting (**) VALUES (:**) ON DUPLICATE KEY UPDATE ** = VALUES(**)")
        void upsertOnDuplicate(Setting setting);

        @Update("INSERT INTO setting SET ** = :**")
        void insertSet(Setting setting);

        @Update("MERGE INTO setting (**) KEY (name) VALUES (:**)")
        void merge(Setting setting);

        @Query("SELECT DISTINCT ON (last_name) **, 2 ** 3 AS eight FROM person WHERE id ** 2 = 4")
        Person power();
    }

    @Queries(marker = "<columns>")
    interface OwnMarker {
        @Query("SELECT <columns> FROM person WHERE id = 1")
        Person first();

        @Query(value = "SELECT p./*all*/ FROM person p WHERE id = 2", marker = "/*all*/")
        Person second();

        @Update(value = "UPDATE person SET COLS = :person.COLS WHERE id = :id AND 'COLS' <> 'x'", marker = "COLS")
        int save(Person person);
    }

    private static final Person ADA = new Person(1, "Ada", "Lovelace");
    private static final Person ALAN = new Person(2, "Alan", "Turing");

    private People people;
    private Forms forms;

    @BeforeEach
    void createTables(TestDb db) {
        db.run(
                "CREATE TABLE person (id {id}, last_name VARCHAR(50), first_name VARCHAR(50))",
                "INSERT INTO person (first_name, last_name) VALUES ('Ada', 'Lovelace'), ('Alan', 'Turing')",
                "CREATE TABLE address (person_id BIGINT, city VARCHAR(50))",
                "INSERT INTO address VALUES (1, 'London'), (2, 'Wilmslow')",
                "CREATE TABLE pet (id BIGINT, person_id BIGINT)",
                "INSERT INTO pet VALUES (7, 1), (8, 1)",
                "CREATE TABLE setting (name VARCHAR(50) PRIMARY KEY, content VARCHAR(50), hits INT DEFAULT 5, author VARCHAR(50))");
        people = new MarkerTest_PeopleImpl(db.database());
        forms = new MarkerTest_FormsImpl(db.database());
    }

    @OnDatabases
    void readsInsertsAndUpdates(TestDb db) {
        people.add(new Person(0, "Grace", "Murray"));
        assertThat(people.save(new Person(3, "Grace", "Hopper"))).isTrue();
        assertThat(people.find(3)).contains(new Person(3, "Grace", "Hopper"));
        assertThat(db.sent())
                .containsExactly(
                        "INSERT INTO person (first_name, last_name) VALUES (?, ?)",
                        "UPDATE person SET first_name = ?, last_name = ? WHERE id = ?",
                        "SELECT id, first_name, last_name FROM person WHERE id = ?");
        assertThat(people.save(new Person(9, "No", "One"))).isFalse();
    }

    @OnDatabases
    void qualifiesEachColumn(TestDb db) {
        assertThat(forms.qualified()).containsExactly(ADA, ALAN);
        assertThat(db.lastSent()).isEqualTo("SELECT p.id, p.first_name, p.last_name FROM person p ORDER BY p.id");
    }

    @OnDatabases
    void givesOnlyWhatTheListLacks(TestDb db) {
        assertThat(forms.residents())
                .containsExactly(new Resident(1, "Ada", "London", 2), new Resident(2, "Alan", "Wilmslow", 0));
        assertThat(db.lastSent())
                .startsWith("SELECT a.city, p.id, p.first_name, count(t.id) pets\n")
                .contains("GROUP BY a.city, p.id, p.first_name ORDER");
        assertThat(forms.overridden()).isEqualTo(new Person(1, "ADA", "Lovelace"));
    }

    @OnDatabases
    void vanishesWithItsCommaWhenNothingIsLacking(TestDb db) {
        assertThat(forms.nothingLeftFirst()).isEqualTo(forms.nothingLeftLast()).containsExactly(new Tally(1, 2));
        assertThat(db.sent())
                .containsExactly(
                        "SELECT person_id AS id, count(*) AS pets FROM pet GROUP BY person_id",
                        "SELECT person_id AS id, count(*) AS pets FROM pet t GROUP BY person_id");
    }

    @OnDatabases
    void isReplacedInSubqueriesAndBranches(TestDb db) {
        assertThat(forms.everywhere()).containsExactly(ADA, ALAN);
        assertThat(db.lastSent()).doesNotContain("*");
    }

    @OnDatabases
    void isLeftAloneInStringsAndComments(TestDb db) {
        assertThat(forms.hidden()).isEqualTo(ADA);
        assertThat(db.lastSent())
                .isEqualTo(
                        "SELECT /* ** :no ? */ id, first_name, last_name FROM person -- ** :no\r\nWHERE first_name <> '** :no '' ?' AND id = 1;");
    }

    @OnDatabases(DUCKDB)
    void isAnOperatorBetweenOperands(TestDb db) {
        assertThat(forms.power()).isEqualTo(ALAN);
        assertThat(db.lastSent())
                .isEqualTo(
                        "SELECT DISTINCT ON (last_name) id, first_name, last_name, 2 ** 3 AS eight FROM person WHERE id ** 2 = 4");
    }

    @OnDatabases
    void writesBesideColumnsNamedByHand(TestDb db) {
        assertThat(forms.addBoth(new Person(0, "a", "b"), new Person(0, "c", "d")))
                .isEqualTo(2);
        forms.addAnonymous(new Person(0, "e", "ignored"));
        forms.addWithId(new Person(50, "f", "g"));
        assertThat(forms.shout(new Person(50, "h", "ignored"))).isEqualTo(1);
        assertThat(db.rows("SELECT id, first_name, last_name FROM person WHERE id > 2 ORDER BY id"))
                .containsExactly("3|a|b", "4|c|d", "5|e|Anon", "50|h|G");
    }

    @OnDatabases
    void honoursInsertableAndUpdatable(TestDb db) {
        forms.add(new Setting("theme", "dark", 99, "ada"));
        assertThat(db.rows("SELECT * FROM setting")).containsExactly("theme|dark|5|ada");
        forms.save(new Setting("theme", "light", 6, "alan"));
        assertThat(db.rows("SELECT * FROM setting")).containsExactly("theme|light|6|ada");
    }

    @OnDatabases({POSTGRESQL, SQLITE, DUCKDB, MARIADB})
    void returnsTheInsertedRow(TestDb db) {
        assertThat(forms.addReturning(new Person(0, "Grace", "Hopper"))).isEqualTo(new Person(3, "Grace", "Hopper"));
        assertThat(db.lastSent())
                .isEqualTo(
                        "INSERT INTO person (first_name, last_name) VALUES (?, ?) RETURNING id, first_name, last_name");
        assertThat(db.rows("SELECT count(*) FROM person")).containsExactly("3");
    }

    @OnDatabases({POSTGRESQL, SQLITE, DUCKDB, MARIADB, MYSQL})
    void upsertsOnlyWhatWasInsertedAndMayBeUpdated(TestDb db) {
        Consumer<Setting> upsert = db.kind().isMySqlFamily() ? forms::upsertOnDuplicate : forms::upsert;
        upsert.accept(new Setting("theme", "dark", 0, "ada"));
        db.run("UPDATE setting SET hits = 8");
        upsert.accept(new Setting("theme", "light", 0, "alan"));
        assertThat(db.rows("SELECT * FROM setting")).containsExactly("theme|light|8|ada");
        assertThat(db.lastSent())
                .endsWith(
                        db.kind().isMySqlFamily()
                                ? "UPDATE content = VALUES(content)"
                                : "SET content = excluded.content");
    }

    @OnDatabases({H2, MARIADB, MYSQL})
    void otherFormsOfInsertKeepTheId(TestDb db) {
        Consumer<Setting> insert = db.kind() == H2 ? forms::merge : forms::insertSet;
        insert.accept(new Setting("theme", "dark", 0, "ada"));
        assertThat(db.rows("SELECT * FROM setting")).containsExactly("theme|dark|5|ada");
    }

    @OnDatabases
    void anyTextCanBeTheMarker(TestDb db) {
        OwnMarker own = new MarkerTest_OwnMarkerImpl(db.database());
        assertThat(List.of(own.first(), own.second())).containsExactly(ADA, ALAN);
        assertThat(own.save(ADA)).isEqualTo(1);
        assertThat(db.sent())
                .containsExactly(
                        "SELECT id, first_name, last_name FROM person WHERE id = 1",
                        "SELECT p.id, p.first_name, p.last_name FROM person p WHERE id = 2",
                        "UPDATE person SET first_name = ?, last_name = ? WHERE id = ? AND 'COLS' <> 'x'");
    }
}
