package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.Batch;
import dev.twinstar.Embedded;
import dev.twinstar.Id;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Update;
import dev.twinstar.Version;
import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.Sql;
import dev.twinstar.runtime.StaleRowException;
import dev.twinstar.runtime.TransactionConflictException;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.sql.Connection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;

class VersionTest {
    record Article(@Id long id, @Version int version, String title) {}

    @Queries
    interface Articles {
        @Query("SELECT ** FROM article WHERE id = :id")
        Article find(long id);

        @Update("UPDATE article SET ** = :** WHERE ** = :**")
        void save(Article article);

        @Update("DELETE FROM article WHERE ** = :**")
        boolean delete(Article article);

        @Batch("UPDATE article SET ** = :** WHERE ** = :**")
        void saveAll(List<Article> articles);
    }

    record Draft(@Id Long id, @Version Long version, String title) {}

    record Title(@Id long id, String title) {}

    record Base(@Id long id, @Version short version) {}

    record Derived(@Embedded(prefix = "") Base base, String title) {}

    record Key(String shop, int num) {}

    record Audit(@Version int version) {}

    record Line(@Id @Embedded(prefix = "") Key key, Audit audit, Base article) {}

    static final class Bean {
        @Id
        public long id;

        @Version
        public Integer version;

        public String title;
    }

    @Queries
    interface Writes {
        @Update("INSERT INTO article (**) VALUES (:**)")
        void add(Draft draft);

        @Batch("INSERT INTO article (**) VALUES (:**)")
        void addAll(List<Draft> drafts);

        @Update("UPDATE article SET ** = :** WHERE ** = :**")
        int save(Draft draft);

        @Update("UPDATE article SET ** = :** WHERE ** = :**")
        void save(Bean bean);

        @SuppressWarnings("twinstar:UnraisedVersion")
        @Update("UPDATE article SET ** = :** WHERE ** = :**")
        void save(Title title);

        @SuppressWarnings("twinstar:UnraisedVersion")
        @Batch("UPDATE article SET ** = :** WHERE ** = :**")
        int saveAll(List<Title> titles);

        @Update("UPDATE line SET ** = :** WHERE ** = :**")
        void save(Line line);

        @Update("UPDATE article SET ** = :** WHERE ${condition}")
        void save(Derived derived, Sql condition);

        @Update("UPDATE article SET ** = :** WHERE id = :id")
        void overwrite(Article article);

        @Update("DELETE FROM article WHERE NOT ** = :**")
        void keepOnly(Article article);

        @Query("SELECT count(*) FROM article a WHERE a.** = :one.** OR a.** = :other.**")
        int current(Article one, Article other);

        @Query("UPDATE article SET ** = :** WHERE ** = :** RETURNING **")
        Article returning(Article article);

        @Query("UPDATE article SET ** = :** WHERE ** = :** RETURNING **")
        Optional<Article> returningIfCurrent(Article article);

        @Update("INSERT INTO article (**) VALUES (:**) ON CONFLICT (id) DO UPDATE SET ** = excluded.** WHERE ** = :**")
        void upsert(Article article);

        @Update("INSERT INTO article (**) VALUES (:**) ON DUPLICATE KEY UPDATE ** = VALUES(**)")
        void upsertOnMySql(Article article);

        @Update("""
                MERGE INTO article a USING (VALUES (0)) AS s (version) ON a.id = :id
                WHEN MATCHED AND ** = :** THEN UPDATE SET ** = :**
                WHEN NOT MATCHED THEN INSERT (**) VALUES (:**)""")
        void merge(Article article);

        @Update("UPDATE article AS a SET ** = :** FROM (SELECT 1 AS version) AS s WHERE ** = :**")
        void saveBesideAnotherTable(Article article);
    }

    private Articles articles;
    private Writes writes;

    @BeforeEach
    void create(TestDb db) {
        db.run(
                "CREATE TABLE article (id BIGINT PRIMARY KEY, version BIGINT NOT NULL, title VARCHAR(20))",
                "INSERT INTO article VALUES (1, 0, 'a'), (2, 0, 'b')");
        use(db.database());
    }

    private void use(Database database) {
        articles = new VersionTest_ArticlesImpl(database);
        writes = new VersionTest_WritesImpl(database);
    }

    private static List<String> stored(TestDb db) {
        return db.rows("SELECT * FROM article ORDER BY id");
    }

    @OnDatabases
    void aWriteFindsOnlyTheVersionThatWasRead(TestDb db) {
        Article read = articles.find(1);
        articles.save(new Article(read.id(), read.version(), "new"));
        assertThat(db.lastSent())
                .isEqualTo("UPDATE article SET version = version + 1, title = ? WHERE id = ? AND version = ?");

        assertThatThrownBy(() -> articles.save(read))
                .isInstanceOfSatisfying(
                        StaleRowException.class, e -> assertThat(e.index()).isEmpty())
                .hasMessageStartingWith("Articles.save: found no row to write");
        assertThat(writes.save(new Draft(1L, 0L, "late"))).isZero();
        assertThat(articles.delete(read)).isFalse();
        assertThat(db.lastSent()).isEqualTo("DELETE FROM article WHERE id = ? AND version = ?");
        assertThat(stored(db)).containsExactly("1|1|new", "2|0|b");

        writes.overwrite(read);
        assertThat(stored(db)).containsExactly("1|2|a", "2|0|b");
        assertThat(articles.delete(articles.find(1))).isTrue();
        VersionTest_ArticlesImpl.verify(db.database());
    }

    @OnDatabases
    void sixteenThreadsLoseNoUpdate(TestDb db) throws Exception {
        int threads = 16;
        int each = 3;
        db.run("UPDATE article SET title = '0'");
        CyclicBarrier allHaveRead = new CyclicBarrier(threads);
        AtomicInteger refused = new AtomicInteger();
        Callable<Void> counter = () -> {
            try (Connection connection = db.connect()) {
                Articles own = new VersionTest_ArticlesImpl(Database.of(connection));
                Article read = own.find(1);
                allHaveRead.await();
                for (int done = 0; done < each; read = own.find(1)) {
                    try {
                        own.save(new Article(1, read.version(), "" + (Integer.parseInt(read.title()) + 1)));
                        done++;
                    } catch (StaleRowException | TransactionConflictException lost) {
                        refused.incrementAndGet();
                    }
                }
            }
            return null;
        };
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            for (Future<Void> thread : pool.invokeAll(Collections.nCopies(threads, counter))) {
                thread.get();
            }
        } finally {
            pool.shutdown();
        }
        assertThat(articles.find(1)).isEqualTo(new Article(1, threads * each, "" + threads * each));
        assertThat(refused).hasValueGreaterThanOrEqualTo(threads - 1);
    }

    @OnDatabases
    void aBatchFailsWholeAndNamesTheElement(TestDb db) {
        Article first = new Article(1, 0, "x");
        Article second = new Article(2, 0, "y");
        assertThatThrownBy(() -> articles.saveAll(List.of(first, second, first)))
                .isInstanceOfSatisfying(
                        StaleRowException.class, e -> assertThat(e.index()).hasValue(2))
                .hasMessageContaining("element at index 2");
        assertThatThrownBy(() -> writes.saveAll(List.of(new Title(1, "x"), new Title(3, "z"))))
                .isInstanceOf(StaleRowException.class);
        assertThat(stored(db)).containsExactly("1|0|a", "2|0|b");

        articles.saveAll(List.of(first, second));
        assertThat(stored(db)).containsExactly("1|1|x", "2|1|y");
    }

    @OnDatabases({Db.POSTGRESQL, Db.MYSQL, Db.MARIADB})
    void noDriverSettingLetsAStaleElementPass(TestDb db) {
        use(Database.of(db.dataSource("&reWriteBatchedInserts=true&rewriteBatchedStatements=true&useBulkStmts=true")));
        List<Article> batch = LongStream.of(1, 2, 1, 2, 1)
                .mapToObj(id -> new Article(id, 0, "x"))
                .toList();

        assertThatThrownBy(() -> articles.saveAll(batch))
                .isInstanceOf(DatabaseException.class)
                .hasMessageFindingMatch(db.kind() == Db.MARIADB ? "Turn off useBulkStmts|index 2" : "index 2");
        assertThat(stored(db)).containsExactly("1|0|a", "2|0|b");
    }

    @OnDatabases
    void aRowThatIsWrittenUnchangedIsNotStale(TestDb db) {
        if (db.kind().isMySqlFamily()) {
            use(Database.of(db.dataSource("&useAffectedRows=true")));
        }
        writes.save(new Title(1, "a"));
        assertThat(db.sent().contains("SELECT 1 FROM article  WHERE id = ? FOR UPDATE"))
                .isEqualTo(db.kind().isMySqlFamily());
        assertThat(writes.saveAll(List.of(new Title(1, "a"), new Title(2, "c"))))
                .isEqualTo(2);
        articles.save(new Article(1, 0, "a"));
        assertThatThrownBy(() -> writes.save(new Title(3, "a"))).isInstanceOf(StaleRowException.class);
        assertThat(stored(db)).containsExactly("1|1|a", "2|0|c");
    }

    @OnDatabases
    void aNullVersionIsInsertedAsZeroAndIsNeverCompared(TestDb db) {
        writes.add(new Draft(3L, null, "c"));
        writes.add(new Draft(4L, 7L, "d"));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> writes.save(new Draft(3L, null, "x")))
                .withMessageContaining("draft.version is null");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> writes.save(new Draft(null, 0L, "x")))
                .withMessageContaining("draft.id is null");
        assertThat(stored(db)).endsWith("3|0|c", "4|7|d");

        writes.addAll(LongStream.range(10, 260)
                .mapToObj(id -> new Draft(id, id % 2 == 0 ? null : 1L, ""))
                .toList());
        assertThat(db.rows("SELECT count(*) FROM article WHERE id >= 10 AND version = 0"))
                .containsExactly("125");
    }

    @OnDatabases
    void aVersionNeverPassesTheLargestOfItsType(TestDb db) {
        db.run("UPDATE article SET version = " + Integer.MAX_VALUE);
        assertThatThrownBy(() -> articles.save(articles.find(1))).hasMessageContaining("largest of its type");
        assertThat(articles.delete(articles.find(1))).isTrue();
        assertThat(writes.save(new Draft(2L, (long) Integer.MAX_VALUE, "wider")))
                .isOne();
    }

    @OnDatabases
    void classesAndNestedRecordsHaveVersionsToo(TestDb db) {
        Bean bean = new Bean();
        bean.id = 1;
        bean.version = 0;
        bean.title = "bean";
        writes.save(bean);
        assertThatThrownBy(() -> writes.save(bean)).isInstanceOf(StaleRowException.class);

        db.run(
                "CREATE TABLE line (shop VARCHAR(9), num INT, audit_version INT, article_id INT, article_version INT)",
                "INSERT INTO line VALUES ('s', 1, 4, 0, 0), ('s', 2, 4, 0, 0)");
        writes.save(new Line(new Key("s", 2), new Audit(4), new Base(1, (short) 9)));
        assertThat(db.lastSent())
                .isEqualTo("UPDATE line SET audit_version = audit_version + 1, article_id = ?, article_version = ?"
                        + " WHERE shop = ? AND num = ? AND audit_version = ?");
        assertThat(db.rows("SELECT * FROM line ORDER BY num")).containsExactly("s|1|4|0|0", "s|2|5|1|9");
    }

    @OnDatabases
    void theConditionMayComeAtRunTime(TestDb db) {
        Derived derived = new Derived(new Base(1, (short) 0), "late");
        writes.save(derived, Sql.of("** = :**"));
        assertThat(db.lastSent()).endsWith("version = version + 1, title = ? WHERE id = ? AND version = ?");
        assertThatThrownBy(() -> writes.save(derived, Sql.of("(** = :**)"))).isInstanceOf(StaleRowException.class);
        writes.save(derived, Sql.of("id = 3"));
        assertThat(stored(db)).containsExactly("1|1|late", "2|0|b");
    }

    @OnDatabases
    void theConditionIsOneTermBesideNotAndOr(TestDb db) {
        Article first = articles.find(1);
        assertThat(writes.current(first, new Article(2, 5, ""))).isOne();
        assertThat(db.lastSent()).endsWith("WHERE (a.id = ? AND a.version = ?) OR (a.id = ? AND a.version = ?)");
        writes.keepOnly(first);
        assertThat(db.lastSent()).isEqualTo("DELETE FROM article WHERE NOT (id = ? AND version = ?)");
        writes.keepOnly(first);
        assertThat(stored(db)).containsExactly("1|0|a");
    }

    @OnDatabases({Db.POSTGRESQL, Db.SQLITE, Db.DUCKDB})
    void returningUpsertsAndFrom(TestDb db) {
        Article first = new Article(1, 0, "x");
        assertThat(writes.returning(first)).isEqualTo(new Article(1, 1, "x"));
        assertThatThrownBy(() -> writes.returning(first).title()).isInstanceOf(StaleRowException.class);
        assertThat(writes.returningIfCurrent(first)).isEmpty();

        writes.upsert(new Article(3, 0, "c"));
        writes.upsert(new Article(3, 0, "d"));
        assertThat(db.lastSent())
                .endsWith("SET version = article.version + 1, title = excluded.title"
                        + " WHERE article.id = ? AND article.version = ?");
        assertThatThrownBy(() -> writes.upsert(new Article(3, 0, "e"))).isInstanceOf(StaleRowException.class);

        writes.saveBesideAnotherTable(new Article(2, 0, "y"));
        assertThat(stored(db)).containsExactly("1|1|x", "2|1|y", "3|1|d");
    }

    @OnDatabases({Db.MYSQL, Db.MARIADB})
    void anUpsertOnMySqlAddsToTheStoredVersion(TestDb db) {
        writes.upsertOnMySql(new Article(1, 7, "x"));
        assertThat(db.lastSent()).endsWith("UPDATE version = article.version + 1, title = VALUES(title)");
        assertThat(stored(db)).containsExactly("1|1|x", "2|0|b");
    }

    @OnDatabases({Db.POSTGRESQL, Db.H2})
    void aMergeComparesAndRaisesTheTargetsVersion(TestDb db) {
        writes.merge(new Article(3, 0, "c"));
        writes.merge(new Article(3, 0, "d"));
        assertThat(db.lastSent()).contains("AND a.id = ? AND a.version = ? THEN UPDATE SET version = a.version + 1");
        assertThatThrownBy(() -> writes.merge(new Article(3, 0, "e"))).isInstanceOf(StaleRowException.class);
        assertThat(stored(db)).endsWith("3|1|d");
    }

    @OnDatabases(Db.H2)
    void narrowingKeepsTheVersionOfARowThatIsWrittenBack(TestDb db) {
        db.run("UPDATE article SET version = 5");
        articles.save(articles.find(1));
        assertThat(articles.delete(articles.find(2))).isTrue();
        articles.saveAll(List.of(articles.find(1)));
        assertThat(stored(db)).containsExactly("1|7|a");
        assertThat(articles.find(1).title()).isEqualTo("a");
        assertThat(db.lastSent()).isEqualTo("SELECT title FROM article WHERE id = ?");
    }
}
