package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.Column;
import dev.twinstar.Id;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Update;
import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.NoRowException;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import javax.sql.DataSource;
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

    record Book(@Id long id, String title, int pageCount) {}

    @Queries
    interface Books {
        @Query("SELECT ** FROM book WHERE page_count < :most ORDER BY title")
        List<Book> shorterThan(int most);

        @Update("INSERT INTO book (**) VALUES (:**)")
        void add(Book book);
    }

    record Author(
            @Id(generated = true) long id,
            String fullName,
            @Column("mail") Optional<String> email) {}

    enum State {
        OPEN
    }

    record Loan(UUID id, State state, LocalDate due, BigDecimal fee, Optional<Instant> returned) {}

    @Queries
    interface Library {
        @Update("INSERT INTO author (**) VALUES (:**)")
        void add(Author author);

        @Query("SELECT ** FROM author")
        Author author();

        @Update("INSERT INTO loan (**) VALUES (:**)")
        void add(Loan loan);

        @Query("SELECT ** FROM loan")
        Loan loan();
    }

    private final Person ada = new Person(1, "Ada");

    @BeforeEach
    void createTable(TestDb db) {
        db.run("CREATE TABLE person (id BIGINT PRIMARY KEY, name VARCHAR(20))");
    }

    @OnDatabases(Db.H2)
    void theGeneratedClassRunsTheStatements(TestDb db) {
        db.run("CREATE TABLE book (id BIGINT, title VARCHAR(20), page_count INT)");
        db.run("INSERT INTO book VALUES (2, 'Ulysses', 730)");
        DataSource dataSource = db.dataSource();

        Books books = new ManualExamplesTest_BooksImpl(Database.of(dataSource));
        books.add(new Book(1, "Emma", 474));
        List<Book> found = books.shorterThan(500);

        assertThat(found).containsExactly(new Book(1, "Emma", 474));
    }

    @OnDatabases(Db.H2)
    void aBuiltDatabaseTellsItsListener(TestDb db) {
        db.run("CREATE TABLE book (id BIGINT, title VARCHAR(20), page_count INT)");
        DataSource dataSource = db.dataSource();
        List<String> log = new ArrayList<>();

        Database database = Database.builder(dataSource)
                .timeout(Duration.ofSeconds(5))
                .listener(event -> log.add(event.sql()))
                .build();
        Books books = new ManualExamplesTest_BooksImpl(database);
        books.add(new Book(1, "Emma", 474));

        assertThat(log).containsExactly("INSERT INTO book (id, title, page_count) VALUES (?, ?, ?)");
    }

    @OnDatabases(Db.H2)
    void componentsNameTheColumns(TestDb db) {
        db.run("CREATE TABLE author (id {id}, full_name VARCHAR(20), mail VARCHAR(20))");
        Library library = new ManualExamplesTest_LibraryImpl(db.database());
        library.add(new Author(0, "Jane Austen", Optional.empty()));

        assertThat(library.author()).isEqualTo(new Author(1, "Jane Austen", Optional.empty()));
        assertThat(db.sent())
                .containsExactly(
                        "INSERT INTO author (full_name, mail) VALUES (?, ?)", "SELECT id, full_name, mail FROM author");
    }

    @OnDatabases(Db.H2)
    void builtInTypesNeedNoAnnotation(TestDb db) {
        db.run("CREATE TABLE loan (id UUID, state VARCHAR(9), due DATE, fee DECIMAL(5, 2), returned {instant})");
        Library library = new ManualExamplesTest_LibraryImpl(db.database());
        Loan loan = new Loan(
                new UUID(1, 2), State.OPEN, LocalDate.of(2025, 3, 1), new BigDecimal("1.50"), Optional.empty());
        library.add(loan);

        assertThat(library.loan()).isEqualTo(loan);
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
