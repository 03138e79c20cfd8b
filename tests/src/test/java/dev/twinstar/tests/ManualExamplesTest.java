package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.Id;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Update;
import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.NoRowException;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;

/** The manual's examples and claims that no test of a feature has. */
class ManualExamplesTest {
    record Person(@Id long id, String name) {}

    record Name(String name) {}

    @Queries(marker = "COLS")
    interface Contacts {
        @Query("SELECT COLS FROM person WHERE id = :id")
        Optional<Person> find(long id);

        @Update("INSERT INTO person (COLS) VALUES (:COLS)")
        void add(Person person);

        @Update("UPDATE person SET COLS = :COLS WHERE id = :person.id")
        boolean save(Person person);
    }

    @Queries
    interface Lookups {
        String BY_ID = " FROM person WHERE id = :id";

        @Query("SELECT ** FROM person WHERE id = :id")
        @Nullable
        Person findOrNull(long id);

        @Query("SELECT **" + BY_ID)
        Name name(long id);

        @Query("SELECT name" + BY_ID)
        String text(long id);

        @Query("SELECT id FROM person WHERE 1 = 1 [[ AND name = :name ]] ORDER BY ${order}")
        List<Long> ids(@Nullable String name, String order);

        @Update("UPDATE person SET name = :name")
        void rename(String name);
    }

    private final Person ada = new Person(1, "Ada");

    @BeforeEach
    void createTable(TestDb db) {
        db.run("CREATE TABLE person (id BIGINT PRIMARY KEY, name VARCHAR(20))");
    }

    @OnDatabases
    void aWordCanBeTheMarker(TestDb db) {
        Contacts contacts = new ManualExamplesTest_ContactsImpl(db.database());
        contacts.add(ada);

        assertThat(contacts.save(new Person(1, "Augusta"))).isTrue();
        assertThat(contacts.find(1)).contains(new Person(1, "Augusta"));
    }

    @OnDatabases
    void aMissingRowNeedsNullableButANullValueDoesNot(TestDb db) {
        db.run("INSERT INTO person VALUES (1, 'Ada')");
        Lookups lookups = new ManualExamplesTest_LookupsImpl(db.database());
        lookups.rename(null);

        assertThat(lookups.name(1)).isEqualTo(new Name(null));
        assertThat(lookups.text(1)).isNull();
        assertThat(lookups.findOrNull(2)).isNull();
        assertThatThrownBy(() -> lookups.text(2)).isInstanceOf(NoRowException.class);
    }

    @OnDatabases
    void aSplicedStringIsOneName(TestDb db) {
        db.run("INSERT INTO person VALUES (1, 'Bo'), (2, 'Ada')");
        Lookups lookups = new ManualExamplesTest_LookupsImpl(db.database());

        assertThat(lookups.ids(null, "name")).containsExactly(2L, 1L);
        assertThatThrownBy(() -> lookups.ids(null, "name DESC")).isInstanceOf(DatabaseException.class);
    }

    @OnDatabases
    void anotherLibraryKeepsItsTransaction(TestDb db) throws SQLException {
        try (Connection connection = db.connect()) {
            connection.setAutoCommit(false);

            Contacts contacts = new ManualExamplesTest_ContactsImpl(Database.of(connection));
            contacts.add(ada);
            connection.rollback();

            assertThat(contacts.find(1)).isEmpty();
        }
    }
}
