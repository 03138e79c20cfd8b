package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.Batch;
import dev.twinstar.Column;
import dev.twinstar.Convert;
import dev.twinstar.Converter;
import dev.twinstar.Embedded;
import dev.twinstar.Id;
import dev.twinstar.Json;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Update;
import dev.twinstar.Version;
import dev.twinstar.runtime.Change;
import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.Sql;
import dev.twinstar.runtime.StaleRowException;
import dev.twinstar.tests.support.Db;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;

@NullMarked
@SuppressWarnings("twinstar:UnraisedVersion") // Patches with and without a version share one table.
class PatchTest {
    record ArticlePatch(Change<String> title, Change<@Nullable String> summary) {}

    record Edit(@Id long id, @Version int version, Change<String> title) {}

    record Revision(@Version int version, Change<String> title) {}

    @Queries
    interface Revisions {
        @Update("UPDATE article SET ** = :patch.** WHERE id = :id AND ** = :patch.**")
        void revise(long id, Revision patch);
    }

    @Queries
    interface Articles {
        @Update("UPDATE article SET ** = :patch.** WHERE id = :id")
        boolean patch(long id, ArticlePatch patch);

        @Update("UPDATE article SET ** = :** WHERE ** = :**")
        void edit(Edit edit);
    }

    static final class Commas implements Converter<List<String>, String> {
        @Override
        public String toDatabase(List<String> words) {
            return String.join(",", words);
        }

        @Override
        public List<String> fromDatabase(String text) {
            return List.of(text.split(",", -1));
        }
    }

    static final class BeanPatch {
        @Column("summary")
        @Convert(Commas.class)
        private Change<@Nullable List<String>> words = Change.keep();

        @Json
        public Change<String> extra = Change.keep();

        public Change<@Nullable List<String>> getWords() {
            return words;
        }
    }

    record Wrapped(@Embedded(prefix = "") ArticlePatch texts) {}

    record Texts(String title, @Nullable String summary) {}

    @Queries
    interface Writes {
        @Update("UPDATE article SET ** = :** WHERE id = 1")
        int patch(BeanPatch patch);

        @Update("UPDATE article SET ** = :**, version = 9 WHERE ${condition}")
        int stamp(Wrapped patch, Sql condition);

        @Batch("UPDATE article SET ** = :** WHERE ** = :**")
        int editAll(List<Edit> edits);

        @Update("${text}")
        void patchRead(ArticlePatch patch, Edit read, Sql text);

        @Update("INSERT INTO article (id, **) VALUES (:id, :**)")
        void add(long id, ArticlePatch patch);

        @Update("INSERT INTO article (id, **) VALUES (:id, :**) ON CONFLICT (id) DO UPDATE SET ** = excluded.**")
        int upsert(long id, ArticlePatch patch);

        @Query("UPDATE article SET ** = :** WHERE id = :id RETURNING **")
        Texts returning(long id, ArticlePatch patch);
    }

    private static final ArticlePatch NOTHING = new ArticlePatch(Change.keep(), Change.keep());

    private Articles articles;
    private Writes writes;

    @BeforeEach
    void create(TestDb db) {
        db.run(
                "CREATE TABLE article (id BIGINT PRIMARY KEY, version INT DEFAULT 0, title VARCHAR(20) DEFAULT 'none',"
                        + " summary VARCHAR(20), extra {json})",
                "INSERT INTO article (id, title, summary) VALUES (1, 'a', 'first'), (2, 'b', 'second')");
        articles = new PatchTest_ArticlesImpl(db.database());
        writes = new PatchTest_WritesImpl(db.database());
    }

    private static List<String> stored(TestDb db) {
        return db.rows("SELECT id, version, title, summary FROM article ORDER BY id");
    }

    @OnDatabases
    void onlyTheChangedColumnsAreWritten(TestDb db) {
        articles.patch(1, new ArticlePatch(Change.keep(), Change.to(null)));
        assertThat(db.lastSent()).isEqualTo("UPDATE article SET summary = ? WHERE id = ?");
        assertThat(articles.patch(2, new ArticlePatch(Change.to("x"), Change.keep())))
                .isTrue();
        assertThat(db.lastSent()).isEqualTo("UPDATE article SET title = ? WHERE id = ?");
        assertThat(stored(db)).containsExactly("1|0|a|null", "2|0|x|second");

        assertThat(articles.patch(1, new ArticlePatch(Change.to("y"), Change.to("z"))))
                .isTrue();
        assertThat(stored(db)).startsWith("1|0|y|z");
    }

    @OnDatabases(Db.H2)
    void aVersionThatOnlyTheConditionHasMustBeRaisedByHand(TestDb db) {
        ArticlePatch patch = new ArticlePatch(Change.to("x"), Change.keep());
        Edit read = new Edit(1, 0, Change.keep());
        assertThatIllegalArgumentException()
                .isThrownBy(() ->
                        writes.patchRead(patch, read, Sql.of("UPDATE article SET ** = :patch.** WHERE ** = :read.**")))
                .withMessageContaining("Write version = version + 1 beside the marker");

        Sql raise = Sql.of("UPDATE article SET ** = :patch.**, version = version + 1 WHERE ** = :read.**");
        writes.patchRead(patch, read, raise);
        assertThatThrownBy(() -> writes.patchRead(patch, read, raise)).isInstanceOf(StaleRowException.class);
        assertThat(stored(db)).startsWith("1|1|x|first");
    }

    @OnDatabases
    void withNothingToChangeItStillSaysWhetherTheRowExists(TestDb db) {
        for (String setting : db.kind().isMySqlFamily() ? List.of("", "&useAffectedRows=true") : List.of("")) {
            Articles set = new PatchTest_ArticlesImpl(Database.of(db.dataSource(setting)));
            assertThat(set.patch(1, NOTHING)).isTrue();
            assertThat(set.patch(3, NOTHING)).isFalse();
            assertThat(set.patch(1, new ArticlePatch(Change.to("a"), Change.keep())))
                    .isTrue();
            set.edit(new Edit(1, 0, Change.keep()));
            assertThatThrownBy(() -> set.edit(new Edit(1, 1, Change.keep()))).isInstanceOf(StaleRowException.class);
        }
        assertThat(db.sent())
                .contains(
                        "UPDATE article SET title = title WHERE id = ?",
                        "UPDATE article SET version = version WHERE id = ? AND version = ?");
        assertThat(stored(db)).containsExactly("1|0|a|first", "2|0|b|second");
    }

    @OnDatabases
    void aPatchWithoutAnIdComparesItsVersion(TestDb db) {
        Revisions revisions = new PatchTest_RevisionsImpl(db.database());
        revisions.revise(1, new Revision(0, Change.to("x")));
        assertThat(db.lastSent())
                .isEqualTo("UPDATE article SET version = version + 1, title = ? WHERE id = ? AND version = ?");
        assertThatThrownBy(() -> revisions.revise(1, new Revision(0, Change.to("y"))))
                .isInstanceOf(StaleRowException.class);
        revisions.revise(1, new Revision(1, Change.keep()));
        assertThat(stored(db)).containsExactly("1|1|x|first", "2|0|b|second");
    }

    @OnDatabases
    void eachElementOfABatchHasItsOwnColumns(TestDb db) {
        List<Edit> edits =
                List.of(new Edit(1, 0, Change.to("x")), new Edit(2, 0, Change.keep()), new Edit(1, 1, Change.to("y")));
        assertThat(writes.editAll(edits)).isEqualTo(3);
        assertThatThrownBy(() -> writes.editAll(List.of(new Edit(2, 0, Change.to("z")), new Edit(1, 0, Change.keep()))))
                .isInstanceOfSatisfying(
                        StaleRowException.class, e -> assertThat(e.index()).hasValue(1));
        assertThat(stored(db)).containsExactly("1|2|y|first", "2|0|b|second");
    }

    @OnDatabases
    void aClassIsAPatchWithItsColumnsAndConversions(TestDb db) {
        BeanPatch patch = new BeanPatch();
        patch.words = Change.to(List.of("p", "q"));
        patch.extra = Change.to("[1]");
        writes.patch(patch);
        assertThat(db.rows("SELECT summary, extra FROM article WHERE id = 1")).containsExactly("p,q|[1]");

        patch.words = Change.to(null);
        patch.extra = Change.keep();
        writes.patch(patch);
        assertThat(db.rows("SELECT summary, extra FROM article WHERE id = 1")).containsExactly("null|[1]");
    }

    @OnDatabases
    void keptColumnsLeaveTheOtherAssignmentsAndTheDefaults(TestDb db) {
        assertThat(writes.stamp(new Wrapped(NOTHING), Sql.of("id = 1"))).isOne();
        assertThat(db.lastSent()).isEqualTo("UPDATE article SET version = 9 WHERE id = 1");
        writes.add(3, new ArticlePatch(Change.keep(), Change.to("third")));
        assertThat(db.lastSent()).isEqualTo("INSERT INTO article (id, summary) VALUES (?, ?)");
        writes.add(4, NOTHING);
        assertThat(stored(db)).containsExactly("1|9|a|first", "2|0|b|second", "3|0|none|third", "4|0|none|null");
    }

    @OnDatabases({Db.POSTGRESQL, Db.SQLITE, Db.DUCKDB})
    void upsertsAndReturning(TestDb db) {
        assertThat(writes.upsert(1, new ArticlePatch(Change.to("x"), Change.keep())))
                .isOne();
        assertThat(writes.upsert(1, NOTHING)).isOne();
        assertThat(writes.returning(1, NOTHING)).isEqualTo(new Texts("x", "first"));
    }

    @OnDatabases(Db.H2)
    void nullsThatTheTypesRuleOutAreRefusedBeforeAnythingIsSent(TestDb db) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> articles.patch(1, new ArticlePatch(Change.to(null), Change.keep())))
                .withMessageContaining("patch.title cannot be set to null");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> articles.patch(1, new ArticlePatch(Change.keep(), null)))
                .withMessageContaining("patch.summary is null. Use Change.keep()");
        assertThat(db.sent()).isEmpty();
    }

    @OnDatabases({Db.H2, Db.POSTGRESQL})
    void verifyChecksTheFullestStatement(TestDb db) {
        PatchTest_ArticlesImpl.verify(db.database());
        db.run("ALTER TABLE article DROP COLUMN summary");
        assertThatThrownBy(() -> PatchTest_ArticlesImpl.verify(db.database())).hasMessageContaining("Articles.patch");
    }

    @OnDatabases(Db.H2)
    void aChangeIsAValue() {
        assertThat(Change.to("a").map(String::length)).isEqualTo(Change.to(1)).hasSameHashCodeAs(Change.to(1));
        assertThat(Change.<String>keep().map(String::length))
                .isEqualTo(Change.keep())
                .isNotEqualTo(Change.to(null));
        assertThat(Change.keep().orElse("now")).isEqualTo("now");
        assertThat(Change.<@Nullable String>to(null).orElse("now")).isNull();
        assertThatThrownBy(() -> Change.keep().value()).isInstanceOf(NoSuchElementException.class);
    }
}
