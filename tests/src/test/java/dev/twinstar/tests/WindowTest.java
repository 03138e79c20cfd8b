package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.Dialect;
import dev.twinstar.From;
import dev.twinstar.Id;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.Keyset;
import dev.twinstar.runtime.Sort;
import dev.twinstar.runtime.Sql;
import dev.twinstar.runtime.Window;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;

class WindowTest {
    record Article(@Id long id, String title, @Nullable Integer stars) {}

    record Tag(String name) {}

    record Tagged(@Id long id, @From("t") Tag tag) {}

    record Counted(@Id long id, long tags) {}

    record Link(@Id long articleId, @Id String name) {}

    record Loose(@Id @Nullable Long articleId, String name) {}

    @Queries
    interface Articles {
        @Query("SELECT ** FROM tag WHERE name = 'x' AND ${after} ORDER BY ${sort}")
        Window<Loose> loose(Sort<Loose> sort, Keyset after);

        @Query("SELECT ** FROM article WHERE live AND ${after} ORDER BY ${sort}")
        Window<Article> feed(Sort<Article> sort, Keyset after);

        @Query(
                "SELECT ** FROM article WHERE ${after} AND (id IN (:ids) OR stars = :stars) ORDER BY ABS(id - :near) DESC")
        Window<Article> farthest(List<Long> ids, int stars, long near, Keyset after);

        @Query("SELECT ** FROM article WHERE ${after}")
        Window<Article> all(Keyset after);

        @Query("SELECT id AS old_id, 10 - id AS id, title, stars FROM article WHERE ${after} ORDER BY 3 DESC")
        Window<Article> renumbered(Keyset after);

        @Query("SELECT a.** FROM article a JOIN tag t ON t.article_id = a.id WHERE ${after} ORDER BY ${sort}")
        Window<Tagged> tagged(Sort<Tagged> sort, Keyset after);

        @Query("SELECT a.** FROM article a JOIN tag t ON t.article_id = a.id WHERE ${after}")
        Window<Article> oncePerTag(Keyset after);

        @Query("SELECT DISTINCT a.** FROM article a JOIN tag t ON t.article_id = a.id WHERE ${after} ORDER BY ${sort}")
        Window<Article> withTags(Sort<Article> sort, Keyset after);

        @Query("SELECT DISTINCT a.** FROM article a JOIN tag t ON t.article_id = a.id WHERE ${after} ORDER BY t.${key}")
        Window<Article> byTag(String key, Keyset after);

        @Query("""
                SELECT a.**, COUNT(t.name) AS tags FROM article a LEFT JOIN tag t ON t.article_id = a.id
                GROUP BY a.id HAVING ${after} ORDER BY ${sort}""")
        Window<Counted> counted(Sort<Counted> sort, Keyset after);

        @Query("""
                SELECT a.** FROM article a JOIN (SELECT NULLIF(article_id, 2) AS id FROM tag WHERE name = 'x') t ON a.id = 1
                WHERE ${after} ORDER BY a.id, t.id DESC""")
        Window<Article> besideNullId(Keyset after);

        @Query("SELECT ** FROM tag WHERE ${after} ORDER BY name DESC")
        Window<Link> links(Keyset after);

        @Query("SELECT ** FROM article WHERE ${after} AND ${condition}")
        Window<Article> where(Sql condition, Keyset after);

        @Query("${sql}")
        Window<Article> run(Sql sql, Keyset after);
    }

    @Queries(dialect = Dialect.POSTGRESQL)
    interface Jobs {
        @Query("SELECT ** FROM article WHERE to_jsonb(title) ? :title AND ${after} ORDER BY stars, id DESC")
        Window<Article> titled(String title, Keyset after);

        @Query("SELECT ** FROM article WHERE ${after} ORDER BY stars, id DESC FOR UPDATE")
        Window<Article> locked(Keyset after);
    }

    private Articles articles;

    @BeforeEach
    void fill(TestDb db) {
        db.run(
                "CREATE TABLE article (id BIGINT PRIMARY KEY, title VARCHAR(5000), stars INT, live BOOLEAN DEFAULT TRUE)",
                "CREATE TABLE tag (article_id BIGINT, name VARCHAR(9))",
                "INSERT INTO article (id, title, stars) VALUES (1, 'b', 2), (2, 'a', NULL), (3, 'b', 2), (4, 'c', 1)",
                "INSERT INTO tag VALUES (2, 'x'), (2, 'y'), (3, 'x')");
        articles = new WindowTest_ArticlesImpl(db.database());
    }

    /** All the rows, one to a window. */
    static <T> List<T> walk(Function<Keyset, Window<T>> query) {
        Window<T> window = query.apply(Keyset.first(1));
        List<T> all = new ArrayList<>(window.items());
        while (window.next().isPresent() && all.size() < 100) {
            window = query.apply(Keyset.after(window.next().get(), 1));
            all.addAll(window.items());
        }
        return all;
    }

    @OnDatabases
    void eachWindowGoesOnWhereTheLastEnded() {
        Sort<Article> sort = Sort.desc("stars").nullsLast();
        Window<Article> first = articles.feed(sort, Keyset.first(2));
        Window<Article> second = articles.feed(sort, Keyset.after(first.next().orElseThrow(), 2));

        assertThat(first.items()).containsExactlyInAnyOrder(new Article(1, "b", 2), new Article(3, "b", 2));
        assertThat(first.next().orElseThrow()).matches("[A-Za-z0-9_-]+");
        assertThat(second)
                .isEqualTo(new Window<>(List.of(new Article(4, "c", 1), new Article(2, "a", null)), Optional.empty()));
    }

    @OnDatabases
    void aFixedOrderMayHaveExpressionsParametersAndPositions() {
        assertThat(walk(after -> articles.farthest(List.of(2L, 4L), 2, 4, after)))
                .extracting(Article::id)
                .containsExactly(1L, 2L, 3L, 4L);
        assertThat(walk(articles::all)).extracting(Article::id).containsExactly(1L, 2L, 3L, 4L);
        assertThat(walk(after -> articles.run(Sql.of("SELECT ** FROM article WHERE ${after} ORDER BY id DESC"), after)))
                .extracting(Article::id)
                .containsExactly(4L, 3L, 2L, 1L);
        assertThat(walk(articles::renumbered))
                .isSortedAccordingTo((a, b) -> b.title().compareTo(a.title()))
                .extracting(Article::id)
                .containsExactlyInAnyOrder(6L, 7L, 8L, 9L);
    }

    @OnDatabases
    void groupsDistinctRowsAndCompositeIdsComeOnce() {
        assertThat(walk(after -> articles.counted(Sort.parse("-tags,id"), after)))
                .containsExactly(new Counted(2, 2), new Counted(3, 1), new Counted(1, 0), new Counted(4, 0));
        assertThat(walk(after -> articles.withTags(Sort.desc("title"), after)))
                .extracting(Article::id)
                .containsExactly(3L, 2L);
        assertThat(walk(articles::besideNullId)).extracting(Article::id).containsExactly(1L, 1L);
        assertThat(walk(articles::links))
                .startsWith(new Link(2, "y"))
                .containsExactlyInAnyOrder(new Link(2, "y"), new Link(2, "x"), new Link(3, "x"));
        assertThat(walk(after -> articles.tagged(Sort.parse("tag.name,id"), after)))
                .containsExactly(new Tagged(2, new Tag("x")), new Tagged(3, new Tag("x")), new Tagged(2, new Tag("y")));
    }

    @OnDatabases
    void whatWouldLoseRowsIsRefused(TestDb db) {
        // A tag's name tells two rows of one article apart, but nothing does if it is not selected.
        assertThat(walk(after -> articles.tagged(Sort.asc("id"), after)))
                .extracting(row -> row.id() + ":" + row.tag().name())
                .isEqualTo(db.rows("SELECT article_id, name FROM tag ORDER BY article_id, name").stream()
                        .map(row -> row.replaceAll("\\W+", ":"))
                        .toList());
        assertThatThrownBy(() -> walk(articles::oncePerTag))
                .isInstanceOf(DatabaseException.class)
                .hasMessageContaining("two rows have the same ids");
        assertThatThrownBy(() -> articles.byTag("name", Keyset.first(1)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("not among what DISTINCT selects");
        assertThatThrownBy(() -> articles.where(Sql.of("id = 1 OR id = 2"), Keyset.first(1)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("put any OR beside it in brackets");

        db.run("UPDATE article SET title = '" + "z".repeat(4000) + "' WHERE id = 4");
        assertThat(walk(after -> articles.feed(Sort.asc("title"), after))).hasSize(4);
        assertThatThrownBy(() -> articles.feed(Sort.desc("title"), Keyset.first(1)))
                .isInstanceOf(DatabaseException.class)
                .hasMessageContaining(db.kind().isMySqlFamily() ? "so long a value" : "do not fit a keyset");
    }

    @OnDatabases
    void aRowWhoseIdIsNullIsNotSkipped(TestDb db) {
        db.run("INSERT INTO tag VALUES (NULL, 'x')");

        for (String sort : List.of("articleId", "-articleId", "name", "-name,-articleId")) {
            assertThat(walk(after -> articles.loose(Sort.parse(sort), after)))
                    .as(sort)
                    .containsExactlyInAnyOrder(new Loose(2L, "x"), new Loose(3L, "x"), new Loose(null, "x"));
        }
    }

    @OnDatabases({Db.H2, Db.DUCKDB})
    void nullsAreWhereASettingPutsThem(TestDb db) {
        db.run(db.kind() == Db.H2 ? "SET DEFAULT_NULL_ORDERING HIGH" : "SET GLOBAL default_null_order = 'NULLS_FIRST'");
        Articles changed = new WindowTest_ArticlesImpl(Database.of(db.dataSource()));

        for (String order : List.of("stars", "stars DESC")) {
            Sql query = Sql.of("SELECT ** FROM article WHERE ${after} ORDER BY " + order);
            assertThat(walk(after -> changed.run(query, after)))
                    .extracting(article -> String.valueOf(article.id()))
                    .isEqualTo(db.rows("SELECT id FROM article ORDER BY " + order + ", id"));
        }
    }

    @OnDatabases
    void textsThatTheCollationTakesForEqualAreRefusedAndOthersWalked(TestDb db) {
        db.run("INSERT INTO tag VALUES (3, 'X')");
        Function<Keyset, Window<Tagged>> query = after -> articles.tagged(Sort.asc("id"), after);

        if (db.kind().isMySqlFamily()
                && db.rows("SELECT name FROM tag WHERE name = 'X'").size() > 1) {
            assertThatThrownBy(() -> walk(query))
                    .isInstanceOf(DatabaseException.class)
                    .hasMessageContaining("two rows have the same ids");
        } else {
            assertThat(walk(query)).hasSize(4).doesNotHaveDuplicates();
        }
    }

    @OnDatabases(Db.POSTGRESQL)
    void postgresMayLockRowsAndHaveAQuestionMarkOperator(TestDb db) {
        Jobs jobs = new WindowTest_JobsImpl(db.database());

        assertThat(walk(after -> jobs.titled("b", after)))
                .extracting(Article::id)
                .containsExactly(3L, 1L);
        assertThat(walk(jobs::locked)).extracting(Article::id).containsExactly(4L, 3L, 1L, 2L);
    }

    @OnDatabases({Db.H2, Db.POSTGRESQL})
    void verifyChecksAWindowWithAFixedOrder(TestDb db) {
        WindowTest_ArticlesImpl.verify(db.database());
        db.run("DROP TABLE tag");

        assertThatThrownBy(() -> WindowTest_ArticlesImpl.verify(db.database())).hasMessageContaining("Articles.links");
    }

    @OnDatabases(Db.H2)
    void aSizeIsInRange() {
        assertThatThrownBy(() -> Keyset.first(0)).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> Keyset.first(100_001)).isInstanceOf(IllegalArgumentException.class);
        assertThat(articles.all(Keyset.first(100_000)).items()).hasSize(4);
    }

    @OnDatabases(Db.POSTGRESQL)
    void postgresGetsOneBranchForEachRangeOfTheIndex(TestDb db) {
        walk(after -> articles.feed(Sort.parse("title,-id"), after));

        assertThat(db.lastSent())
                .contains("live AND title >= ? AND title <= ? AND id < ? ORDER BY")
                .contains("live AND title > ? ORDER BY")
                .contains("live AND title IS NULL ORDER BY")
                .doesNotContain(" OR ");

        walk(after -> articles.feed(Sort.parse("-title,-id"), after));

        assertThat(db.lastSent()).contains("live AND ((title, id) < (?, ?))").doesNotContain("UNION");
    }
}
