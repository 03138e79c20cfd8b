package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.Batch;
import dev.twinstar.Embedded;
import dev.twinstar.From;
import dev.twinstar.Id;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Transaction;
import dev.twinstar.Update;
import dev.twinstar.runtime.ConstraintViolationException;
import dev.twinstar.runtime.DuplicateKeyException;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The code of {@code docs/recipes.md}, and what that page says of it. */
class RecipesTest {
    private static final Instant MONDAY = Instant.parse("2025-03-03T09:00:00Z");
    private static final Instant FRIDAY = Instant.parse("2025-03-07T17:00:00Z");

    record Account(@Id long id, String email) {}

    @Queries
    interface Accounts {
        String LIVE = "SELECT ** FROM account WHERE deleted_at IS NULL";

        @Query(LIVE + " AND id = :id")
        Optional<Account> find(long id);

        @Update("UPDATE account SET deleted_at = :now WHERE id = :id AND deleted_at IS NULL")
        boolean delete(long id, Instant now);

        @Update("UPDATE account SET deleted_at = NULL WHERE id = :id AND deleted_at IS NOT NULL")
        boolean restore(long id);
    }

    record Memo(@Id long id, String body) {}

    record Stamp(String by, Instant at) {}

    record AuditedMemo(@Embedded Memo memo, Stamp created, Stamp updated) {}

    @Queries
    interface Memos {
        @Update("""
                INSERT INTO memo (**, created_by, created_at, updated_by, updated_at)
                VALUES (:memo.**, :by, :at, :by, :at)""")
        void add(Memo memo, Stamp stamp);

        @Update("UPDATE memo SET ** = :memo.**, updated_by = :by, updated_at = :at WHERE id = :id")
        boolean save(Memo memo, Stamp stamp);

        @Query("SELECT ** FROM memo WHERE id = :id")
        AuditedMemo audited(long id);
    }

    record Price(@Id String sku, int cents, String currency) {}

    @Queries
    interface Prices {
        // PostgreSQL, SQLite and DuckDB
        @Update("INSERT INTO price (**) VALUES (:**) ON CONFLICT (sku) DO UPDATE SET ** = excluded.**")
        void put(Price price);

        // MySQL and MariaDB
        @Update("INSERT INTO price (**) VALUES (:**) ON DUPLICATE KEY UPDATE ** = VALUES(**)")
        void putOnMySql(Price price);

        // H2
        @Update("MERGE INTO price (**) KEY (sku) VALUES (:**)")
        void putOnH2(Price price);
    }

    record Tag(@Id long id, String name) {}

    record Post(@Id long id, String title, @From("t") List<Tag> tags) {}

    @Queries
    interface Posts {
        @Query("""
                SELECT p.** FROM post p
                LEFT JOIN post_tag pt ON pt.post_id = p.id
                LEFT JOIN tag t ON t.id = pt.tag_id
                WHERE p.id IN (SELECT f.post_id FROM post_tag f WHERE f.tag_id = :tagId)
                ORDER BY p.id, t.name""")
        List<Post> tagged(long tagId);

        @Update("DELETE FROM post_tag WHERE post_id = :postId")
        void unlink(long postId);

        @Batch("INSERT INTO post_tag (post_id, tag_id) VALUES (:postId, :tagIds)")
        void link(long postId, Set<Long> tagIds);

        @Transaction
        default void setTags(long postId, Set<Long> tagIds) {
            unlink(postId);
            link(postId, tagIds);
        }
    }

    @OnDatabases
    void aDeletedRowIsHiddenUntilItIsRestored(TestDb db) {
        Accounts accounts = accounts(db);

        assertThat(accounts.restore(1)).isFalse();
        assertThat(accounts.delete(1, MONDAY)).isTrue();
        assertThat(accounts.delete(1, FRIDAY)).isFalse();
        assertThat(accounts.find(1)).isEmpty();
        assertThat(accounts.restore(1)).isTrue();
        assertThat(accounts.find(1)).contains(new Account(1, "ada@example.com"));
    }

    @OnDatabases({Db.POSTGRESQL, Db.SQLITE})
    void aPartialIndexFreesTheValueOfADeletedRow(TestDb db) {
        Accounts accounts = accounts(db);
        db.run("CREATE UNIQUE INDEX live_email ON account (email) WHERE deleted_at IS NULL");

        accounts.delete(1, MONDAY);
        db.run("INSERT INTO account VALUES (2, 'ada@example.com', NULL)");

        assertThatThrownBy(() -> accounts.restore(1)).isInstanceOf(DuplicateKeyException.class);
    }

    @OnDatabases
    void anUpdateChangesOnlyTheSecondStamp(TestDb db) {
        db.run("""
                CREATE TABLE memo (id BIGINT PRIMARY KEY, body VARCHAR(20),
                    created_by VARCHAR(20), created_at {instant}, updated_by VARCHAR(20), updated_at {instant})""");
        Memos memos = new RecipesTest_MemosImpl(db.database());
        Stamp first = new Stamp("ada", MONDAY);
        Stamp second = new Stamp("bob", FRIDAY);

        memos.add(new Memo(1, "Draft"), first);
        assertThat(memos.audited(1)).isEqualTo(new AuditedMemo(new Memo(1, "Draft"), first, first));

        assertThat(memos.save(new Memo(1, "Final"), second)).isTrue();
        assertThat(memos.audited(1)).isEqualTo(new AuditedMemo(new Memo(1, "Final"), first, second));
    }

    @OnDatabases({Db.POSTGRESQL, Db.SQLITE, Db.DUCKDB, Db.MYSQL, Db.MARIADB, Db.H2})
    void anUpsertInsertsOrReplaces(TestDb db) {
        db.run("CREATE TABLE price (sku VARCHAR(9) PRIMARY KEY, cents INT, currency VARCHAR(3))");
        Prices prices = new RecipesTest_PricesImpl(db.database());

        for (Price price : List.of(new Price("a", 1, "EUR"), new Price("b", 2, "EUR"), new Price("a", 3, "CHF"))) {
            switch (db.kind()) {
                case MYSQL, MARIADB -> prices.putOnMySql(price);
                case H2 -> prices.putOnH2(price);
                default -> prices.put(price);
            }
        }

        assertThat(db.rows("SELECT * FROM price ORDER BY sku")).containsExactly("a|3|CHF", "b|2|EUR");
    }

    @OnDatabases
    void aPostThatIsFoundByOneTagHasAllOfThem(TestDb db) {
        Posts posts = posts(db);
        posts.setTags(1, Set.of(1L, 2L));
        posts.setTags(2, Set.of(1L));
        posts.setTags(2, Set.of(2L));

        assertThat(posts.tagged(1))
                .containsExactly(new Post(1, "Joins", List.of(new Tag(2, "java"), new Tag(1, "sql"))));
        assertThat(posts.tagged(2).stream().map(Post::title).toList()).containsExactly("Joins", "Records");
        assertThat(db.lastSent()).doesNotContain("JOIN");

        posts.setTags(1, Set.of());
        assertThat(db.rows("SELECT * FROM post_tag")).containsExactly("2|2");
    }

    @OnDatabases
    void anUnknownTagLeavesTheOldLinks(TestDb db) {
        Posts posts = posts(db);
        posts.setTags(1, Set.of(1L));

        assertThatThrownBy(() -> posts.setTags(1, Set.of(2L, 9L))).isInstanceOf(ConstraintViolationException.class);
        posts.setTags(2, Set.of(1L));
        posts.setTags(2, Set.of(1L, 2L));

        assertThat(db.rows("SELECT * FROM post_tag ORDER BY 1, 2")).containsExactly("1|1", "2|1", "2|2");
    }

    private static Accounts accounts(TestDb db) {
        db.run(
                "CREATE TABLE account (id BIGINT PRIMARY KEY, email VARCHAR(20), deleted_at {instant})",
                "INSERT INTO account VALUES (1, 'ada@example.com', NULL)");
        return new RecipesTest_AccountsImpl(db.database());
    }

    private static Posts posts(TestDb db) {
        db.run(
                "CREATE TABLE post (id BIGINT PRIMARY KEY, title VARCHAR(20))",
                "CREATE TABLE tag (id BIGINT PRIMARY KEY, name VARCHAR(20))",
                """
                CREATE TABLE post_tag (post_id BIGINT, tag_id BIGINT, PRIMARY KEY (post_id, tag_id),
                    FOREIGN KEY (post_id) REFERENCES post (id), FOREIGN KEY (tag_id) REFERENCES tag (id))""",
                "INSERT INTO post VALUES (1, 'Joins'), (2, 'Records')",
                "INSERT INTO tag VALUES (1, 'sql'), (2, 'java')");
        return new RecipesTest_PostsImpl(db.database());
    }
}
