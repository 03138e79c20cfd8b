package dev.twinstar.tests;

import static dev.twinstar.tests.support.Db.DUCKDB;
import static dev.twinstar.tests.support.Db.H2;
import static dev.twinstar.tests.support.Db.HSQLDB;
import static dev.twinstar.tests.support.Db.MARIADB;
import static dev.twinstar.tests.support.Db.MYSQL;
import static dev.twinstar.tests.support.Db.POSTGRESQL;
import static dev.twinstar.tests.support.Db.SQLITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinstar.Column;
import dev.twinstar.Dialect;
import dev.twinstar.Procedure;
import dev.twinstar.Queries;
import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.DuplicateKeyException;
import dev.twinstar.runtime.NoRowException;
import dev.twinstar.runtime.QueryTimeoutException;
import dev.twinstar.runtime.RowType;
import dev.twinstar.runtime.StatementEvent;
import dev.twinstar.runtime.TooManyRowsException;
import dev.twinstar.tests.support.OnDatabases;
import dev.twinstar.tests.support.Proxies;
import dev.twinstar.tests.support.Routines;
import dev.twinstar.tests.support.TestDb;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

class ProcedureTest {
    record Article(long id, String title) {}

    record Archived(int moved, int left, List<Article> articles) {}

    record Overview(List<Article> articles, Set<String> titles) {}

    record Quota(int left) {}

    static class Tally {
        @Column("moved")
        int count;

        int left;
        List<Article> articles = List.of();
    }

    @Queries
    interface Articles {
        @Procedure("archive(:authorId, OUT moved, INOUT :left)")
        Archived archive(long authorId, int left);

        @Procedure(
                "-- the call\r\narchive( /* who, */ :{author - 1},\r\n out \"moved\" -- count\r\n, inout :quota.left);")
        Archived archiveOddly(long author, Quota quota);

        @Procedure("archive(1, OUT moved, INOUT :left)")
        Tally tally(int left);

        @Procedure("add_article(:id, :title)")
        void add(Article article);

        @Procedure("add_article(IN 7 + 2, 'a, (b')")
        void addFixed();

        @Procedure("\"Count All\"(OUT total)")
        int count();

        @Procedure("twice(INOUT ?)")
        Optional<Integer> twice(@Nullable Integer number);

        @Procedure("twice(OUT number)")
        int twiceNothing();

        @Procedure("by_author(:authorId)")
        List<Article> articles(long authorId);

        @Procedure("overview")
        Overview overview();
    }

    @Queries
    interface Singles {
        @Procedure("by_author(:authorId)")
        Optional<Article> articles(long authorId);

        @Procedure("by_author(:authorId)")
        Article articles(int authorId);

        @Procedure("by_author(:authorId)")
        <T> List<T> articles(long authorId, RowType<T> type);
    }

    @Queries
    interface Wrong {
        @Procedure("missing(1)")
        void missing();

        @Procedure("add_article(1)")
        void tooFewArguments();

        @Procedure("add_article(:id, OUT title)")
        String outForIn(long id);

        @Procedure("twice(:number)")
        void inForInOut(int number);

        @Procedure("\"Count All\"(INOUT :total)")
        int inOutForOut(int total);
    }

    @Queries
    interface Odd {
        @Procedure("overview()")
        List<Article> takesOneOfTwo();

        @Procedure("by_author(1)")
        Overview takesTwoOfOne();

        @Procedure("overview()")
        void takesNone();

        @Procedure("fails_late()")
        List<Article> articles();

        @Procedure("fails_late()")
        void failsLate();

        @Procedure(value = "slow()", timeout = 1)
        void slow();
    }

    private static Articles articles(TestDb db) {
        db.run(
                "CREATE TABLE article (id BIGINT PRIMARY KEY, author BIGINT, title VARCHAR(20), archived INTEGER)",
                "INSERT INTO article VALUES (1, 1, 'One', 0), (2, 1, 'Two', 0), (3, 2, 'Three', 0)");
        Routines routines = new Routines(db);
        routines.create(
                "archive(IN who BIGINT, OUT moved INTEGER, INOUT quota INTEGER)",
                "UPDATE article SET archived = 1 WHERE author = who",
                "SET moved = (SELECT count(*) FROM article WHERE archived = 1)",
                "SET quota = quota - (SELECT count(*) FROM article WHERE archived = 1)",
                "articles: SELECT title, id FROM article WHERE author = who ORDER BY id");
        routines.create(
                "add_article(IN new_id BIGINT, IN new_title VARCHAR(20))",
                "INSERT INTO article VALUES (new_id, 9, new_title, 0)");
        routines.create("\"Count All\"(OUT total BIGINT)", "SET total = (SELECT count(*) FROM article)");
        routines.create("twice(INOUT n INTEGER)", "SET n = n * 2");
        routines.create(
                "by_author(IN who BIGINT)", "articles: SELECT id, title FROM article WHERE author = who ORDER BY id");
        routines.create(
                "overview()",
                "articles: SELECT id, title FROM article WHERE id = 3",
                "titles: SELECT title FROM article ORDER BY title");
        return new ProcedureTest_ArticlesImpl(db.database());
    }

    @OnDatabases({POSTGRESQL, MYSQL, MARIADB, HSQLDB})
    void valuesGoInAndOutAndResultSetsFillLists(TestDb db) {
        Articles articles = articles(db);
        List<Article> first = List.of(new Article(1, "One"), new Article(2, "Two"));

        assertThat(articles.archive(1, 10)).isEqualTo(new Archived(2, 8, first));
        assertThat(db.sent())
                .contains(
                        db.kind() == POSTGRESQL
                                ? "CALL archive(?, NULL, ?)"
                                : db.kind() == HSQLDB
                                        ? "{call archive(?, ?, ?)}"
                                        : "CALL archive(?, @twinstar_2, @twinstar_3)");
        assertThat(db.rows("SELECT sum(archived) FROM article")).containsExactly("2");
        assertThat(articles.archiveOddly(2, new Quota(5))).isEqualTo(new Archived(2, 3, first));
        assertThat(articles.tally(7))
                .extracting(tally -> tally.count, tally -> tally.left, tally -> tally.articles)
                .containsExactly(2, 5, first);
        assertThat(articles.articles(1)).isEqualTo(first);
        assertThat(articles.articles(5)).isEmpty();
        assertThat(articles.overview())
                .isEqualTo(new Overview(List.of(new Article(3, "Three")), Set.of("One", "Three", "Two")));
        assertThat(articles.twice(21)).contains(42);
        assertThat(articles.twice(null)).isEmpty();
        assertThatThrownBy(articles::twiceNothing).hasMessageContainingAll("number", "a primitive cannot hold");

        articles.add(new Article(4, "Four"));
        articles.addFixed();
        assertThat(articles.count()).isEqualTo(5);
        assertThat(articles.articles(9)).containsExactly(new Article(4, "Four"), new Article(9, "a, (b"));

        Singles singles = new ProcedureTest_SinglesImpl(db.database());
        assertThat(singles.articles(2L)).contains(new Article(3, "Three"));
        assertThat(singles.articles(5L)).isEmpty();
        assertThat(singles.articles(2)).isEqualTo(new Article(3, "Three"));
        assertThatThrownBy(() -> singles.articles(1)).isInstanceOf(TooManyRowsException.class);
        assertThatThrownBy(() -> singles.articles(5)).isInstanceOf(NoRowException.class);
    }

    @OnDatabases({POSTGRESQL, MYSQL, MARIADB, HSQLDB})
    void aCallJoinsTheTransactionAndTellsListenersAndTranslatesFailures(TestDb db) {
        articles(db);
        List<StatementEvent> events = new ArrayList<>();
        Database database =
                Database.builder(db.dataSource()).listener(events::add).build();
        Articles articles = new ProcedureTest_ArticlesImpl(database);
        Singles singles = new ProcedureTest_SinglesImpl(database);

        assertThatThrownBy(() -> database.useTransaction(() -> {
                    articles.archive(1, 10);
                    assertThatThrownBy(() -> singles.articles(1)).isInstanceOf(TooManyRowsException.class);
                    assertThat(articles.overview().titles()).hasSize(3);
                    throw new IllegalStateException("undo");
                }))
                .hasMessage("undo");

        assertThat(db.rows("SELECT sum(archived) FROM article")).containsExactly("0");
        assertThat(events).extracting(StatementEvent::rows).containsExactly(2L, 1L, 4L);
        assertThat(events.get(0).sql()).contains("archive(?, ");
        assertThatThrownBy(() -> articles.add(new Article(1, "Again"))).isInstanceOf(DuplicateKeyException.class);
    }

    @OnDatabases({POSTGRESQL, MYSQL, MARIADB, HSQLDB})
    void wrongCallsAreFoundByVerifyAndNeverRun(TestDb db) {
        articles(db);
        Wrong wrong = new ProcedureTest_WrongImpl(db.database());

        ProcedureTest_ArticlesImpl.verify(db.database());
        assertThatThrownBy(() -> ProcedureTest_WrongImpl.verify(db.database()))
                .hasMessageContainingAll(
                        "5 faults",
                        "Wrong.missing",
                        "Wrong.tooFewArguments",
                        "add_article takes (IN, IN), but the call has (IN, OUT)",
                        "twice takes (INOUT), but the call has (IN)",
                        "takes (OUT), but the call has (INOUT)");
        assertThatThrownBy(() -> wrong.outForIn(8)).hasMessageContaining("takes (IN, IN)");
        assertThatThrownBy(() -> wrong.inOutForOut(8)).hasMessageContaining("takes (OUT)");
        assertThatThrownBy(wrong::missing).isInstanceOf(DatabaseException.class);

        assertThat(db.rows("SELECT count(*), sum(archived) FROM article")).containsExactly("3|0");
    }

    @OnDatabases({POSTGRESQL, MYSQL, MARIADB, HSQLDB})
    void resultSetsThatTheMethodDoesNotExpectAreNeverTakenForOthers(TestDb db) {
        articles(db);
        Odd odd = new ProcedureTest_OddImpl(db.database());
        boolean named = db.kind() == POSTGRESQL;

        assertThatThrownBy(odd::takesOneOfTwo)
                .hasMessageContaining(named ? "\"takes_one_of_two\"" : "gave 2 result sets, but the method takes 1");
        assertThatThrownBy(odd::takesTwoOfOne)
                .hasMessageContaining(named ? "\"titles\"" : "gave 1 result set, but the method takes 2");
        odd.takesNone();

        new Routines(db)
                .create(
                        "fails_late()",
                        "articles: SELECT id, title FROM article",
                        "INSERT INTO article VALUES (1, 1, 'Again', 0)");
        assertThatThrownBy(odd::articles).isInstanceOf(DuplicateKeyException.class);
        assertThatThrownBy(odd::failsLate).isInstanceOf(DuplicateKeyException.class);
    }

    @OnDatabases({POSTGRESQL, MYSQL, MARIADB})
    void aTimeoutStopsTheProcedure(TestDb db) {
        String sleep = db.kind() == POSTGRESQL ? "PERFORM pg_sleep(20)" : "DO SLEEP(20)";
        new Routines(db).create("slow()", sleep, sleep);

        assertThatThrownBy(new ProcedureTest_OddImpl(db.database())::slow).isInstanceOf(QueryTimeoutException.class);
    }

    @OnDatabases(HSQLDB)
    void anUnknownDatabaseIsCalledByStandardJdbc(TestDb db) {
        articles(db);
        Database unknown = Database.of(Proxies.dataSource(() -> renamed(db.connect())));
        Articles articles = new ProcedureTest_ArticlesImpl(unknown);

        assertThat(articles.archive(2, 10)).isEqualTo(new Archived(1, 9, List.of(new Article(3, "Three"))));
        // The literal in this call leaves the driver's description of its parameters in doubt.
        assertThat(articles.tally(7).left).isEqualTo(4);
    }

    private static Connection renamed(Connection real) throws SQLException {
        DatabaseMetaData metaData = Proxies.around(
                DatabaseMetaData.class,
                real.getMetaData(),
                (method, arguments, call) -> method.equals("getDatabaseProductName") ? "Other" : call.proceed());
        return Proxies.around(
                Connection.class,
                real,
                (method, arguments, call) -> method.equals("getMetaData") ? metaData : call.proceed());
    }

    record Page(long total, List<Article> articles, List<Integer> numbers) {}

    @Queries(dialect = Dialect.POSTGRESQL)
    interface Cursors {
        @Procedure("page(OUT articles, OUT total, OUT numbers, :open)")
        Page page(boolean open);

        @Procedure("commits(:ids)")
        void commits(List<Long> ids);

        @Procedure(value = "lazy(OUT articles)", timeout = 1)
        List<Article> lazy();
    }

    @OnDatabases(POSTGRESQL)
    void onPostgresAnArgumentCanBeACursorAndAProcedureCanCommit(TestDb db) {
        articles(db);
        Routines routines = new Routines(db);
        routines.create(
                "page(INOUT c refcursor, OUT total BIGINT, OUT numbers INTEGER[], wanted BOOLEAN, more INTEGER = 0)",
                "IF wanted THEN OPEN c FOR SELECT * FROM article WHERE id = 1; END IF",
                "total := 3",
                "numbers := ARRAY[4, 5]");
        routines.create("commits(ids BIGINT[])", "DELETE FROM article WHERE id = ANY (ids)", "COMMIT");
        routines.create("lazy(OUT c refcursor)", "OPEN c FOR SELECT id, title FROM article, pg_sleep(20)");
        Cursors cursors = new ProcedureTest_CursorsImpl(db.database());

        ProcedureTest_CursorsImpl.verify(db.database());
        assertThat(cursors.page(true)).isEqualTo(new Page(3, List.of(new Article(1, "One")), List.of(4, 5)));
        assertThatThrownBy(() -> cursors.page(false)).hasMessageContaining("articles, which is no open cursor");
        assertThatThrownBy(cursors::lazy).isInstanceOf(QueryTimeoutException.class);
        cursors.commits(List.of(1L, 2L));
        assertThat(db.rows("SELECT id FROM article")).containsExactly("3");
    }

    @Queries(dialect = Dialect.H2)
    interface Aliases {
        @Procedure("public.larger(:a, :b)")
        int larger(int a, int b);

        @Procedure("add_article(:id, :title)")
        void add(Article article);

        @Procedure("by_author(:authorId)")
        List<Article> articles(long authorId);
    }

    @OnDatabases(H2)
    void onH2WhatAnAliasReturnsIsItsResult(TestDb db) {
        db.run("CREATE TABLE article (id BIGINT PRIMARY KEY, author BIGINT, title VARCHAR(20))");
        db.run(
                "CREATE ALIAS larger FOR 'java.lang.Math.max(int, int)'",
                "CREATE ALIAS add_article FOR '" + Routines.class.getName() + ".addArticle'",
                "CREATE ALIAS by_author FOR '" + Routines.class.getName() + ".byAuthor'");
        Aliases aliases = new ProcedureTest_AliasesImpl(db.database());

        ProcedureTest_AliasesImpl.verify(db.database());
        aliases.add(new Article(1, "One"));

        assertThat(aliases.larger(3, 4)).isEqualTo(4);
        assertThat(aliases.articles(9)).containsExactly(new Article(1, "One"));
        assertThatThrownBy(() -> ProcedureTest_WrongImpl.verify(db.database()))
                .hasMessageContainingAll(
                        "there is no procedure missing", "takes (IN, IN), but the call has (IN)", "H2 has no OUT");
    }

    @OnDatabases({SQLITE, DUCKDB})
    void aDatabaseWithoutProceduresSaysSo(TestDb db) {
        assertThatThrownBy(new ProcedureTest_ArticlesImpl(db.database())::addFixed)
                .isInstanceOf(DatabaseException.class)
                .hasMessageContaining("has no stored procedures");
        assertThatThrownBy(() -> ProcedureTest_ArticlesImpl.verify(db.database()))
                .hasMessageContaining("has no stored procedures");
    }
}
