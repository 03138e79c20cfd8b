package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinstar.Column;
import dev.twinstar.From;
import dev.twinstar.Id;
import dev.twinstar.KeyedBy;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Update;
import dev.twinstar.runtime.RowType;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;

/** Which columns are fetched for rows that are classes. */
class NarrowedClassesTest {
    abstract static class Entity {
        @Id
        private long id;

        long getId() {
            return id;
        }

        void setId(long id) {
            this.id = id;
        }
    }

    static class Customer extends Entity {
        private String name;
        private String email;
        private String notes;

        String getName() {
            return name;
        }

        void setName(String name) {
            this.name = Objects.requireNonNull(name);
        }

        String getEmail() {
            return email;
        }

        void setEmail(String email) {
            this.email = email.trim();
        }

        String getNotes() {
            return notes;
        }

        void setNotes(String notes) {
            this.notes = notes;
        }
    }

    static final class Purchase {
        @Id
        final long id;

        final String item;
        final int price;

        Purchase(long id, String item, int price) {
            this.id = id;
            this.item = Objects.requireNonNull(item);
            this.price = price;
        }
    }

    static class Buyer extends Entity {
        String name;

        @From("p")
        List<Purchase> purchases = new ArrayList<>();
    }

    static class Shopper extends Entity {
        String name;

        @Column(optional = true)
        @Nullable
        String notes = "none yet";

        @From(value = "p", gather = true)
        @Column("item")
        Set<String> items;
    }

    static class NameOnly implements RowType.Mapper<Customer> {
        @Override
        public Customer map(ResultSet row) throws SQLException {
            Customer customer = new Customer();
            customer.setNotes(row.getString("name"));
            return customer;
        }
    }

    @Queries
    interface Customers {
        @Query("SELECT c.** FROM customer c LEFT JOIN purchase p ON p.customer_id = c.id ORDER BY c.id, p.id")
        Shopper shopper();

        @Query("SELECT id, name, name AS items FROM customer")
        Shopper withoutNotes();

        @Query("SELECT ** FROM customer")
        @KeyedBy("email")
        Map<String, Customer> byEmail();

        @Query(value = "SELECT name, email FROM customer", mapper = NameOnly.class)
        Customer mapped();

        @Query("SELECT ** FROM customer WHERE id = :id")
        Optional<Customer> find(long id);

        @Update("UPDATE customer SET ** = :** WHERE id = :id")
        void save(Customer customer);

        @Query("SELECT c.** FROM customer c LEFT JOIN purchase p ON p.customer_id = c.id ORDER BY c.id, p.id")
        List<Buyer> buyers();
    }

    private TestDb db;
    private Customers customers;

    @BeforeEach
    void fill(TestDb given) {
        db = given;
        db.run(
                "CREATE TABLE customer (id BIGINT, name VARCHAR(9), email VARCHAR(9), notes VARCHAR(9))",
                "CREATE TABLE purchase (id BIGINT, customer_id BIGINT, item VARCHAR(9), price INT)",
                "INSERT INTO customer VALUES (1, 'Ada', 'a@b.c', 'Polite')",
                "INSERT INTO purchase VALUES (1, 1, 'Pen', 2), (2, 1, 'Ink', 3)");
        customers = new NarrowedClassesTest_CustomersImpl(db.database());
    }

    private Customer require(long id) {
        return customers.find(id).orElseThrow();
    }

    @OnDatabases
    void aBeanFetchesWhatIsReadAndWhatItsSettersUse() {
        String notes = require(1).getNotes(); // SELECT email, notes FROM customer WHERE id = ?

        assertThat(notes).isEqualTo("Polite");
        assertThat(db.sent()).containsExactly("SELECT email, notes FROM customer WHERE id = ?");
    }

    @OnDatabases
    void aRowThatIsChangedAndSavedKeepsItsOtherColumns() {
        Customer customer = require(1);
        customer.setName("Eve");
        customers.save(customer);

        Customer saved = require(1);
        assertThat(saved.getId() + saved.getName() + saved.getEmail() + saved.getNotes())
                .isEqualTo("1Evea@b.cPolite");
    }

    @OnDatabases
    void aGatheredSetIsAlwaysFetchedBesideWhatIsRead() {
        assertThat(customers.shopper().items).containsExactly("Pen", "Ink");
        assertThat(db.lastSent()).startsWith("SELECT c.id, p.item AS items FROM");

        assertThat(customers.shopper().name).isEqualTo("Ada");
        assertThat(db.lastSent()).startsWith("SELECT c.id, c.name, p.item AS items FROM");
    }

    @OnDatabases
    void anOptionalColumnThatIsMissingIsAssignedNull() {
        assertThat(customers.withoutNotes().notes).isNull();
    }

    @OnDatabases
    void keyedMapsAndMappersGetWholeRows() {
        assertThat(customers.byEmail().get("a@b.c").getNotes()).isEqualTo("Polite");
        assertThat(customers.mapped().getNotes()).isEqualTo("Ada");
        assertThat(db.sent())
                .containsExactly("SELECT id, name, email, notes FROM customer", "SELECT name, email FROM customer");
    }

    @OnDatabases
    void gatheredClassesAreNarrowedAndAnUnreadListLosesItsJoin() {
        int total = customers.buyers().get(0).purchases.stream()
                .mapToInt(purchase -> purchase.price)
                .sum();
        assertThat(total).isEqualTo(5);
        assertThat(db.lastSent()).startsWith("SELECT c.id, p.id AS purchases_id, p.price AS purchases_price FROM");

        assertThat(customers.buyers().get(0).name).isEqualTo("Ada");
        assertThat(db.lastSent()).isEqualTo("SELECT c.id, c.name FROM customer c ORDER BY c.id");
    }
}
