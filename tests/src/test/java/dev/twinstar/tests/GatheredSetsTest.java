package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.Column;
import dev.twinstar.From;
import dev.twinstar.Id;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Scalar;
import dev.twinstar.Update;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

class GatheredSetsTest {
    record Post(
            @Id long id,
            String title,

            @From(value = "t", gather = true) @Column("name")
            Set<String> tags) {}

    @Scalar
    record Stars(int count) {}

    record Vote(@Id long id) {}

    record Rated(
            @Id long id,
            String title,

            @From(value = "t", gather = true) @Column("name")
            Set<String> tags,

            @From(value = "v", gather = true) Set<Stars> stars,
            @From("v") List<Vote> votes) {
        Rated {
            tags = Set.copyOf(tags);
        }
    }

    record Blog(@Id long blogId, @From("p") List<Post> posts) {}

    static class Bean {
        @Id
        long id;

        @From(value = "t", gather = true)
        @Column("name")
        private Set<String> tags;

        void setTags(Set<String> tags) {
            this.tags = tags;
        }
    }

    record Labelled(long id, @From("l") @Column("names") Set<String> tags) {}

    record Ungathered(long id, @From("t") @Column("name") Set<String> tags) {}

    @Queries
    interface Posts {
        @Query("SELECT p.** FROM post p LEFT JOIN tag t ON t.post_id = p.id ORDER BY p.id, t.name")
        List<Post> posts();

        @Query("""
                SELECT p.** FROM post p LEFT JOIN tag t ON t.post_id = p.id LEFT JOIN vote v ON v.post_id = p.id
                ORDER BY p.id, v.id""")
        Stream<Rated> rated();

        @Query("""
                SELECT b.** FROM (SELECT DISTINCT blog_id FROM post) b LEFT JOIN post p ON p.blog_id = b.blog_id
                LEFT JOIN tag t ON t.post_id = p.id ORDER BY b.blog_id, p.id""")
        Blog blog();

        @Query("SELECT t.name AS tags, p.id FROM post p LEFT JOIN tag t ON t.post_id = p.id WHERE p.id = :id")
        Bean bean(long id);

        @Update("INSERT INTO post (**) VALUES (:**)")
        void add(Post post);
    }

    @Queries
    interface Arrays {
        @Query("SELECT p.** FROM post p JOIN label l ON l.post_id = p.id ORDER BY l.id LIMIT 2")
        List<Labelled> labelled();

        @Query("SELECT p.** FROM post p JOIN tag t ON t.post_id = p.id")
        List<Ungathered> ungathered();
    }

    private static final Post FIRST = new Post(1, "One", Set.of("java", "sql"));
    private static final Post SECOND = new Post(2, "Two", Set.of());

    private Posts posts;

    @BeforeEach
    void fill(TestDb db) {
        db.run(
                "CREATE TABLE post (id BIGINT, blog_id BIGINT, title VARCHAR(20))",
                "CREATE TABLE tag (post_id BIGINT, name VARCHAR(20))",
                "CREATE TABLE vote (id BIGINT, post_id BIGINT, stars INTEGER)",
                "INSERT INTO post VALUES (1, 9, 'One'), (2, 9, 'Two')",
                "INSERT INTO tag VALUES (1, 'sql'), (1, NULL), (1, 'java'), (1, 'sql')",
                "INSERT INTO vote VALUES (1, 1, 5), (2, 1, 0), (3, 1, 5)");
        posts = new GatheredSetsTest_PostsImpl(db.database());
    }

    @OnDatabases
    void eachValueIsGatheredOnceAndNoMatchGivesAnEmptySet(TestDb db) {
        List<Post> found = posts.posts();

        assertThat(found).containsExactly(FIRST, SECOND);
        assertThat(found.get(0).tags()).containsExactly("java", "sql");
        assertThat(db.sent())
                .containsExactly(
                        "SELECT p.id, p.title, t.name AS tags FROM post p LEFT JOIN tag t ON t.post_id = p.id ORDER BY p.id, t.name");
        GatheredSetsTest_PostsImpl.verify(db.database());
    }

    @OnDatabases
    void joinsThatMultiplyEachOtherAddNothing() {
        List<Vote> votes = List.of(new Vote(1), new Vote(2), new Vote(3));

        assertThat(posts.rated())
                .containsExactly(
                        new Rated(1, "One", FIRST.tags(), Set.of(new Stars(5), new Stars(0)), votes),
                        new Rated(2, "Two", Set.of(), Set.of(), List.of()));
    }

    @OnDatabases
    void setsAreGatheredInListsAndInClasses() {
        assertThat(posts.blog()).isEqualTo(new Blog(9, List.of(FIRST, SECOND)));
        assertThat(posts.bean(1).tags).isEqualTo(FIRST.tags());
        assertThat(posts.bean(2).tags).isEmpty();
    }

    @OnDatabases
    void aNarrowedCallerGetsWholeSets(TestDb db) {
        assertThat(posts.posts().get(0).tags()).isEqualTo(FIRST.tags());
        assertThat(db.lastSent()).startsWith("SELECT p.id, t.name AS tags FROM");

        try (Stream<Rated> rated = posts.rated()) {
            assertThat(rated.map(post -> post.stars().size()).toList()).containsExactly(2, 0);
        }
        assertThat(db.lastSent()).doesNotContain("title");

        assertThat(posts.blog().posts().get(0).tags()).isEqualTo(FIRST.tags());
        assertThat(posts.blog().blogId()).isEqualTo(9);
        assertThat(db.lastSent()).doesNotContain("JOIN");
    }

    @OnDatabases
    void theMarkerDoesNotWriteASet(TestDb db) {
        posts.add(new Post(3, "Three", Set.of("new")));

        assertThat(db.sent()).containsExactly("INSERT INTO post (id, title) VALUES (?, ?)");
    }

    @OnDatabases({Db.H2, Db.POSTGRESQL})
    void withoutGatherASetIsAnArrayColumnOfTheJoinedTable(TestDb db) {
        db.run(
                "CREATE TABLE label (id BIGINT, post_id BIGINT, names VARCHAR(20) ARRAY)",
                "INSERT INTO label VALUES (1, 1, ARRAY['a', 'b']), (2, 1, ARRAY['c'])");
        Arrays arrays = new GatheredSetsTest_ArraysImpl(db.database());

        assertThat(arrays.labelled()).containsExactly(new Labelled(1, Set.of("a", "b")), new Labelled(1, Set.of("c")));
        assertThatThrownBy(arrays::ungathered).hasMessageContaining("@From(gather = true)");
    }
}
