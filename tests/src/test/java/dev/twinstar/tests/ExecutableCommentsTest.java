package dev.twinstar.tests;

import static dev.twinstar.tests.support.Db.MARIADB;
import static dev.twinstar.tests.support.Db.MYSQL;
import static dev.twinstar.tests.support.Db.POSTGRESQL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.Batch;
import dev.twinstar.Dialect;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Update;
import dev.twinstar.runtime.Sql;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.TestDb;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;

/** What MySQL and MariaDB run from a comment counts as part of the statement. */
class ExecutableCommentsTest {
    record Word(String word, int uses) {}

    @Queries
    interface Words {
        @Update(
                value = "INSERT INTO word (word) VALUES (:word)"
                        + " /*!50000 ON DUPLICATE KEY UPDATE uses = uses + 1, id = last_insert_id(id) */ -- counts",
                keys = "id")
        long use(String word);

        @Update(
                value = "INSERT INTO word (word) VALUES (:word) /*!999999 too new */ /*M!999999 too new */;",
                keys = "id")
        long add(String word);

        @Batch("INSERT INTO word (word) VALUES (:words) /*! ON DUPLICATE KEY UPDATE uses = uses + 1 */")
        long useAll(List<String> words);

        @Query("SELECT /*! 'extra' AS extra, */ ** FROM word")
        List<Word> all();

        @Query("SELECT /*!40001 SQL_NO_CACHE */ ** FROM word")
        List<Word> uncached();
    }

    @Queries(dialect = Dialect.MYSQL)
    interface MySql {
        @Query("${sql}")
        int number(Sql sql);

        @Query("SELECT 1 /*!999999 + :n */ /*! + length(':n?') */ + :n")
        int unbound(int n);
    }

    private Words words;

    @BeforeEach
    void fill(TestDb db) {
        db.run(
                "CREATE TABLE word (id {id}, word VARCHAR(9) UNIQUE, uses INT DEFAULT 1)",
                "INSERT INTO word (word) VALUES ('a')");
        words = new ExecutableCommentsTest_WordsImpl(db.database());
    }

    @OnDatabases(MARIADB)
    void keysAreAskedForAfterTheComment(TestDb db) {
        assertThat(words.use("a")).isOne();
        assertThat(db.lastSent()).endsWith("*/ RETURNING id");
        assertThat(db.rows("SELECT word, uses FROM word")).containsExactly("a|2");
    }

    @OnDatabases({MYSQL, MARIADB, POSTGRESQL})
    void aCommentThatIsSkippedChangesNothing() {
        assertThat(words.add("b")).isEqualTo(2);
    }

    @OnDatabases({MYSQL, MARIADB})
    void aBatchOfUpsertsIsCountedAsItsStatementsWouldBe(TestDb db) {
        assertThat(words.useAll(Collections.nCopies(200, "a"))).isEqualTo(400);
        assertThat(db.rows("SELECT word, uses FROM word")).containsExactly("a|201");
    }

    @OnDatabases
    void aColumnThatACommentAddsDoesNotShiftTheOthers() {
        assertThat(words.all()).containsExactly(new Word("a", 1));
        assertThat(words.all().get(0).word()).isEqualTo("a");
    }

    @OnDatabases({MYSQL, MARIADB})
    void aHintInACommentDoesNotStopNarrowing(TestDb db) {
        assertThat(words.uncached().get(0).uses()).isOne();
        assertThat(db.lastSent()).isEqualTo("SELECT /*!40001 SQL_NO_CACHE */ uses FROM word");
    }

    @OnDatabases({MYSQL, MARIADB})
    void aParameterIsRefusedInACommentThatIsAlwaysRunAndLeftAloneInAnyOther(TestDb db) {
        MySql mySql = new ExecutableCommentsTest_MySqlImpl(db.database());

        for (String comment : List.of("/*! + :n */", "/*!50000 + ? */")) {
            assertThatThrownBy(() -> mySql.number(Sql.of("SELECT :n " + comment).bind("n", 1)))
                    .hasMessageContaining("inside a comment that the database runs");
        }
        assertThat(mySql.unbound(10)).isEqualTo(14);
    }
}
