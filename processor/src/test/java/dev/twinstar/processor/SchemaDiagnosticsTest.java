package dev.twinstar.processor;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaDiagnosticsTest {
    @TempDir
    Path resources;

    @BeforeEach
    void writeSchema() throws IOException {
        write("db/V1__people.sql", """
                CREATE TABLE person (id BIGSERIAL PRIMARY KEY, nick TEXT NOT NULL, age INT, born DATE, seen TIMESTAMPTZ, tags TEXT[]);
                CREATE TABLE pet (id BIGINT PRIMARY KEY, owner BIGINT NOT NULL, legs INT NOT NULL DEFAULT 4, weight INT);
                """);
        write("db/V10__drop.sql", "\uFEFFalter table PERSON drop column old;\r\n");
        write("db/V2__rename.sql", "ALTER TABLE person RENAME nick TO name; ALTER TABLE person ADD old INT");
        write("db/U2__rename.sql", "DROP TABLE person");
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(resources.resolve(name).getParent());
        Files.writeString(resources.resolve(name), text);
    }

    private Compilation check(String members, String... options) {
        return checkSource(
                "@Queries(schema = \"db\", dialect = Dialect.POSTGRESQL) interface People {" + members + "}", options);
    }

    private Compilation checkSource(String source, String... options) {
        return Sources.check(
                Sources.javac(Stream.concat(Stream.of("-Atwinstar.resources=" + resources), Stream.of(options))
                        .toArray(String[]::new)),
                source);
    }

    @Test
    void everyColumnOfAPatchIsChecked() {
        check("""
                record Good(@Id long id, @Version int age, Change<String> name) {}
                record Misspelt(Change<String> name, Change<String> nmae) {}
                record Mistyped(Change<UUID> age) {}
                @Update("UPDATE person SET ** = :** WHERE ** = :**") void a(Good patch);
                @Update("UPDATE person SET ** = :** WHERE id = 1") void b(Misspelt patch); //! [UnknownColumn] nmae //! [UnraisedVersion] age = age + 1
                @Update("UPDATE person SET ** = :** WHERE id = 1") void c(Mistyped patch); //! [TypeMismatch] patch.age
                """);
    }

    @Test
    void theStatementsOfABaseInterfaceAreCheckedForEachTable() {
        checkSource("""
                @Table("person") record Person(@Id(generated = true) long id, String name) {}
                @Table("pets") record Pet(@Id long id, int legs) {}
                @Table("user") record User(@Id long id) {}
                interface Base<T> { @Query("SELECT COUNT(*) FROM ${T}") long count(); } //! [UnknownTable] pets //! [UnknownTable] user
                @Queries(schema = "db", dialect = Dialect.POSTGRESQL) interface People extends Crud<Person, Long> {}
                @Queries(schema = "db") interface Pets extends Base<Pet> {}
                @Queries(schema = "db") interface Users extends Base<User> {}
                """, "-Atwinstar.strict");
    }

    @Test
    void aWindowIsChecked() {
        check("""
                record Pet(@Id long id, int legs) {}
                @Query("SELECT ** FROM pet WHERE legs > 1 AND ${after} ORDER BY weight") Window<Pet> a(Keyset after);
                @Query("SELECT ** FROM pet WHERE ${after} ORDER BY ${sort}") Window<Pet> b(Sort<Pet> sort, Keyset after);
                @Query("SELECT ** FROM pet WHERE ${after} ORDER BY wieght") Window<Pet> c(Keyset after); //! [UnknownColumn] weight
                @Query("SELECT ** FROM pet WHERE ${after} AND lgs > 1 ORDER BY ${sort}") //! [UnknownColumn] legs
                Window<Pet> d(Sort<Pet> sort, Keyset after);
                """);
    }

    @Test
    void mappersMapsOptionalColumnsAndSetsAreChecked() {
        check("""
                class Ids implements RowType.Mapper<Long> { public Long map(java.sql.ResultSet row) { return 1L; } }
                record Pet(@Id long id, int legs) {}
                record Aged(long id, @Column(optional = true) Integer age, @Column(optional = true) Optional<Pet> pet) {}
                record Short(long id, @Column(optional = true) String nick) {}
                @org.jspecify.annotations.NullMarked record Owner(@Id long id, @From(value = "t", gather = true) Set<Integer> weight) {}
                record Dated(@Id long id, @From(value = "t", gather = true) Set<java.time.LocalDate> weight) {}
                record Ungathered(@Id long id, @From("t") Set<Integer> weight) {}
                @Query(value = "SELECT id, name FROM person", mapper = Ids.class) List<Long> mapped();
                @Query(value = "SELECT nme FROM person", mapper = Ids.class) List<Long> misspelt(); //! [UnknownColumn] nme
                @Query("SELECT id FROM pet") @KeyedBy("id") Map<Long, Pet> keyed(); //! [MissingColumn] legs
                @Query("SELECT id FROM person") List<Aged> lacking();
                @Query("SELECT id, born AS age FROM person") List<Aged> mistyped(); //! [TypeMismatch] Aged.age
                @Query("SELECT owner AS id, legs AS pet_legs FROM pet") List<Aged> half(); //! [MissingColumn] pet_id
                @Query("SELECT ** FROM person") List<Short> marked(); //! [UnknownColumn] The marker gives the column nick
                @Query("SELECT p.** FROM person p LEFT JOIN pet t ON t.owner = p.id") List<Owner> gathered();
                @Query("SELECT p.** FROM person p LEFT JOIN pet t ON t.owner = p.id") List<Dated> dated(); //! [TypeMismatch] LocalDate
                @Query("SELECT p.** FROM person p JOIN pet t ON t.owner = p.id") List<Ungathered> ungathered(); //! [TypeMismatch] gather = true
                """);
    }

    @Test
    void namesAreResolvedInTheTextAndBehindTheMarker() {
        check("""
                record Person(long id, String nick) {}
                record Named(long id, String name) {}
                @Query("SELECT name FROM persn") List<String> table(); //! [UnknownTable] no table or view persn. Did you mean person?
                @Query("SELECT person.name FROM person p") List<String> alias(); //! [UnknownAlias] Did you mean its alias p?
                @Query("SELECT old FROM person") List<String> dropped(); //! [UnknownColumn] no column old in person.
                @Query("SELECT ** FROM person") List<Person> read(); //! [UnknownColumn] The marker gives the column nick
                @Update("INSERT INTO person (**) VALUES (:**)") void add(Person p); //! [UnknownColumn] The marker gives the column nick
                @Update("UPDATE person SET ** = :**") void save(Person p); //! [UnknownColumn] The marker gives the column nick
                @Query("SELECT ** FROM person, pet") List<Named> both(); //! [AmbiguousColumn] id is a column of both person and pet
                @Query("SELECT * FROM person, pet") List<Named> twice(); //! [AmbiguousColumn] two columns labelled id
                @Query("SELECT ** FROM person WHERE true [[ AND agee = :age ]]") List<Named> optional(Optional<Integer> age); //! [UnknownColumn] Did you mean age?
                @Query("SELECT p.** FROM person p JOIN ${t} x ON x.any = p.nme ORDER BY ${s}") List<Named> spliced(String t, Sort<Named> s); //! [UnknownColumn] nme
                @Query("SELECT ** FROM person WHERE nme = 1") <T> List<T> chosen(RowType<T> as); //! [UnknownColumn] nme
                @Update(value = "INSERT INTO person (name) VALUES ('a')", keys = "ids") long key(); //! [UnknownColumn] Did you mean id?
                """);
    }

    @Test
    void theMistakeIsUnderlinedInTheTextAsItWasWritten() {
        Compilation compilation = check("""
                record Named(long id, String name) {}
                @Query("SELECT ** FROM person WHERE id IN (:ids) AND nme = :name") List<Named> find(List<Long> ids, String name); //! [UnknownColumn]
                """);

        assertThat(Sources.messages(compilation).get(0).lines().map(line -> line.replaceFirst("^ {6}", "")))
                .containsExactly(
                        "2: [UnknownColumn] There is no column nme in person. Did you mean name?",
                        "SELECT ** FROM person WHERE id IN (:ids) AND nme = :name",
                        "                                             ^^^");
    }

    @Test
    void resultsAndInsertsAreCounted() {
        check("""
                record Total(long total, String name) {}
                @Query("SELECT count(*), name FROM person GROUP BY name") List<Total> unlabelled(); //! [MissingColumn] no column total for Total.total, only count(*), name
                @Query("SELECT id, name FROM person") List<Long> ids(); //! [ColumnCount] has 2 columns
                @Update("INSERT INTO pet (id, owner) VALUES (:id)") void few(long id); //! [ColumnCount] 1 values for 2 columns
                @Update("INSERT INTO pet (id) VALUES (:id)") void omitted(long id); //! [OmittedColumn] Give a value for owner.
                @Update("INSERT INTO person (name) VALUES (:name)") void defaulted(String name);
                """);
    }

    @Test
    void typesMustMap() {
        check("""
                enum Tier { FREE }
                @Scalar record Years(int value) {}
                record Wrong(int name) {}
                record Born(@Id long id, long born) {}
                record Right(String id, Tier name, Optional<Years> age, java.time.LocalDateTime born, java.time.Instant seen, List<String> tags) {}
                @Query("SELECT ** FROM person") List<Wrong> read(); //! [TypeMismatch] person.name is TEXT, which cannot be read as Wrong.name (int)
                @Query("TABLE person") List<Born> whole(); //! [TypeMismatch] person.born //! [NullableColumn]
                @Update("UPDATE person SET (name, 1) = (SELECT 'a', 1)") void malformed();
                @Query("SELECT ** FROM person") List<Right> right();
                @Query("SELECT seen FROM person") List<java.time.LocalDateTime> zoned(); //! [TypeMismatch] TIMESTAMPTZ
                @Query("SELECT name::int FROM person") List<Integer> cast();
                @Query("SELECT seen FROM person WHERE born < :day") List<java.util.Date> old(java.sql.Date day);
                @Query("SELECT age FROM person") List<java.sql.Timestamp> aged(); //! [TypeMismatch] person.age
                @Query("SELECT age FROM person") List<java.util.Locale> spoken(); //! [TypeMismatch] person.age
                @Query("SELECT name::interval FROM person WHERE id = :took") List<java.time.Duration> took(java.time.Duration took);
                @Update("UPDATE person SET born = :took WHERE id = 1") void timed(java.time.Duration took); //! [TypeMismatch] does not take :took (Duration)
                @Query("SELECT tags[1] FROM person") List<Integer> element();
                @Query("SELECT name FROM person WHERE :id = id") List<String> compared(String id); //! [TypeMismatch] person.id is BIGSERIAL, which does not take :id (String)
                @Query("SELECT name FROM person WHERE born IN (:days)") List<String> listed(List<Years> days); //! [TypeMismatch] :days
                @Query("SELECT name FROM person WHERE born > ? - 1 AND name = ? AND age BETWEEN 1 AND ?") List<String> positional(int a, String b, UUID c); //! [TypeMismatch] :c (UUID)
                @Batch("UPDATE person SET ** = :** WHERE id = :id") void save(List<Born> all); //! [TypeMismatch] :all.born (Long)
                @Update("INSERT INTO person (name, born) VALUES (:name, :born)") void add(String name, boolean born); //! [TypeMismatch] :born
                """);
    }

    @Test
    void whatMayBeNullIsAWarning() {
        Compilation compilation = check("""
                record Aged(int age) {}
                record Legs(int legs) {}
                record Pet(@Id long id, int legs, int weight) {}
                record Owner(@Id long id, @From("t") List<Pet> pets) {}
                record Loose(Integer age) {}
                @org.jspecify.annotations.NullMarked record Marked(Integer age, @Nullable String born, Optional<String> seen) {}
                @Query("SELECT ** FROM person") List<Aged> primitive(); //! [NullableColumn] person.age may be NULL, which Aged.age (int)
                @Query("SELECT ** FROM person WHERE age > 0") List<Aged> filtered();
                @Query("SELECT ** FROM person LEFT JOIN pet ON owner = person.id") List<Legs> outer(); //! [NullableColumn] after the outer join
                @Query("SELECT p.** FROM person p LEFT JOIN pet t ON owner = p.id") List<Owner> nested(); //! [NullableColumn] pet.weight
                @Query("SELECT ** FROM person") List<Loose> boxed();
                @Query("SELECT ** FROM person") List<Marked> marked(); //! [NullableColumn] Marked.age
                @Query("SELECT age FROM person") int value(); //! [NullableColumn]
                """);

        assertThat(compilation.errors()).isEmpty();
    }

    @Test
    void aSchemaErrorCanBeSuppressedAndTablesThatTheInterfaceMakesAreUnknown() {
        check("""
                @SuppressWarnings("twinstar:UnknownTable") @Query("SELECT x FROM elsewhere") List<String> suppressed();
                @Update("CREATE TEMP TABLE staging (x int)") void create();
                @Query("SELECT x FROM staging") List<String> staged();
                """);
    }

    @Test
    void whatIsUncheckedIsListedOnRequestOrRefused() {
        String methods = """
                @Update("VACUUM") void vacuum(); //! [Unchecked] vacuum() is not checked in full: it is neither
                @Update("${sql}") void late(Sql sql); //! [Unchecked] known only at run time
                @Update("DELETE FROM pet WHERE a b") void odd(); //! [Unchecked] near "a b"
                @SuppressWarnings("twinstar:Unchecked") @Update("ANALYZE") void known();
                """;

        assertThat(Sources.messages(check(methods.replaceAll("//!.*", ""))))
                .singleElement()
                .asString()
                .contains(" 3 could not be checked in full", "-Atwinstar.report=true");
        assertThat(Sources.messages(check(methods, "-Atwinstar.report=true"))).hasSize(3);
        assertThat(check(methods, "-Atwinstar.report=true").errors()).isEmpty();
        assertThat(check(methods, "-Atwinstar.strict=true").errors()).hasSize(3);
    }

    @Test
    void aSchemaThatCannotBeReadGivesOneMessage() throws IOException {
        write("quote.sql", "CREATE TABLE a (x int);\nCOMMENT ON TABLE a IS 'it;");
        Files.write(resources.resolve("latin.sql"), "CREATE TABLE café (x int)".getBytes(StandardCharsets.ISO_8859_1));
        Files.write(resources.resolve("wide.sql"), "CREATE TABLE a (x int)".getBytes(StandardCharsets.UTF_16LE));

        checkSource("""
                @Queries(schema = "nowhere") interface A {} //! [SchemaNotFound] Tried: [%s]
                @Queries(schema = {"db", "quote.sql"}) interface B { @Update("DELETE FROM x") void b(); } //! [SchemaUnreadable] quote.sql cannot be read: the quote on line 2
                @Queries(schema = {"db", "quote.sql"}) interface C { @Update("DELETE FROM x") void c(); }
                @Queries(schema = "latin.sql") interface D {} //! [SchemaUnreadable] latin.sql cannot be read: it is not UTF-8
                @Queries(schema = "wide.sql") interface E {} //! [SchemaUnreadable] wide.sql cannot be read: it is not UTF-8
                """.formatted(resources.resolve("nowhere")));
    }

    private Compilation check(String dialect, String ddl, String members) throws IOException {
        write("own.sql", ddl);
        return checkSource(
                "@Queries(schema = \"own.sql\", dialect = Dialect.%s) interface Own {%s}".formatted(dialect, members),
                "-Atwinstar.strict=true");
    }

    @ParameterizedTest
    @ValueSource(strings = {"SQLSERVER", "ORACLE"})
    void aDialectWithoutChecksSaysSo(String dialect) throws IOException {
        check(dialect, "CREATE TABLE a (x int)\nGO\nPROMPT it's done", """
                @Query("SELECT y FROM a") List<String> read(); //! [Unchecked] there are no checks for
                """);
    }

    @Test
    void bytesInDataAndCommentsDoNotMatter() throws IOException {
        Files.write(resources.resolve("dump.sql"), """
                -- café
                CREATE TABLE a (x blob);
                INSERT INTO a VALUES ('\211PNG\377\330'), ('\342\\''), ('\0\303');
                ALTER TABLE a ADD y int;
                """.getBytes(StandardCharsets.ISO_8859_1));

        checkSource("""
                @Queries(schema = "dump.sql", dialect = Dialect.MARIADB) interface A {
                    @Update("UPDATE a SET y = z") void a(); //! [UnknownColumn] no column z
                }
                """);
    }

    @Test
    void appendedUtf16IsNamedAndNothingIsBlamedForIt() throws IOException {
        write("mixed.sql", "CREATE TABLE a (x int);\r\n");
        Files.write(
                resources.resolve("mixed.sql"),
                "ALTER TABLE a ADD y int;\r\n".getBytes(StandardCharsets.UTF_16LE),
                StandardOpenOption.APPEND);

        Compilation compilation = checkSource("""
                @Queries(schema = "mixed.sql") interface A { //! [SchemaUnreadable] is not UTF-8 from line 2 on
                    @Update("UPDATE a SET y = 1") void a(); //! [Unchecked] mixed.sql is not all UTF-8
                }
                """, "-Atwinstar.strict=true");

        assertThat(compilation.errors()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"MYSQL", "MARIADB", "SQLITE", "DUCKDB", "PORTABLE"})
    void aTableNamedUserIsCheckedWithWarnings(String dialect) throws IOException {
        Compilation compilation =
                check(dialect, "CREATE TABLE user (id int, mail text); CREATE VIEW v AS SELECT * FROM user", """
                record User(String mial) {}
                @Query("SELECT mail FROM user") List<String> right();
                @Query("SELECT ** FROM user") List<User> read(); //! [UnknownColumn] Did you mean mail?
                @Update("UPDATE user SET mial = 'a'") void write(); //! [UnknownColumn] Did you mean mail?
                @Query("SELECT mail FROM v WHERE id = :id") List<String> viewed(String id); //! [TypeMismatch]
                """);

        assertThat(compilation.errors()).isEmpty();
    }

    @Test
    void userIsAFunctionOnlyWhereTheDatabaseTakesItForOne() throws IOException {
        check("POSTGRESQL", "CREATE TABLE \"user\" (id int)", """
                @Query("SELECT count(*) FROM user") long function(); //! [UnknownTable] Write "user". //! [Unchecked]
                @Query("SELECT count(idd) FROM public.user") long table(); //! [UnknownColumn]
                """);
        Compilation compilation = check("MYSQL", "CREATE TABLE a (user int); CREATE TABLE b (x int)", """
                @Query("SELECT user FROM a") int column(); //! [NullableColumn]
                @Query("SELECT user FROM b") String none(); //! [UnknownColumn]
                """);

        assertThat(compilation.errors()).isEmpty();
    }

    /** Each script leaves a column y in the table a, and a statement that binds a String to it can work on MySQL. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            MYSQL      | --changeset ann:2\\nALTER TABLE a MODIFY y int;                      | TypeMismatch
            MYSQL      | --rollback DROP TABLE a;                                             | TypeMismatch
            MYSQL      | --rollback DROP TABLE a;\\nRENAME TABLE a TO c; CREATE TABLE a LIKE c | TypeMismatch
            MYSQL      | ALTER TABLE a ADD z int\\nGO\\nALTER TABLE a DROP z                   | TypeMismatch
            MYSQL      | CREATE PROCEDURE p() SELECT 1\\n/\\nCREATE OR REPLACE TABLE a (y int)     | TypeMismatch
            POSTGRESQL | DO $$ BEGIN ALTER TABLE /* schema */b ADD z int; END $$              | TypeMismatch
            POSTGRESQL | DO $$ BEGIN ALTER TABLE a ADD owner text; END $$                     | Unchecked
            MYSQL      | CREATE PROCEDURE `?`() ALTER TABLE a ADD z int; CALL `?`()           | Unchecked
            """)
    void whatTheFirstReleaseAcceptedIsOnlyWarnedOf(String dialect, String script, String tag) throws IOException {
        Compilation compilation = check(
                dialect,
                "CREATE TABLE a (y int); CREATE TABLE b (y int);\n" + script.replace("\\n", "\n"),
                "@Update(\"DELETE FROM a WHERE y = :y\") void delete(String y); //! [%s]\n".formatted(tag));

        assertThat(compilation.errors()).isEmpty();
    }

    @Test
    void theOtherTablesOfAChangelogKeepTheirErrors() throws IOException {
        Compilation compilation = check("MYSQL", """
                --changeset ann:1
                CREATE TABLE a (y int);
                --changeset ann:2
                CREATE TABLE b (y int);
                --changeset ann:3
                ALTER TABLE b ADD z int;
                """, """
                @Update("DELETE FROM a WHERE z = 1") void delete(); //! [UnknownColumn]
                """);

        assertThat(compilation.errors()).hasSize(1);
    }

    @Test
    void filesThatFlywayDoesNotSeeAreLeftOut() throws IOException {
        write("db/.history/V11__old.sql", "ALTER TABLE person DROP age");
        write("db/v12__lower.sql", "ALTER TABLE person DROP born; CREATE TABLE extra (x int)");
        write(".lower/v1__a.sql", "CREATE TABLE a (x int)");
        write(".lower/.more/v2__b.sql", "ALTER TABLE a ADD y int");

        Compilation compilation = check("""
                @Update("UPDATE person SET age = 1, born = NULL") void kept();
                @Update("DELETE FROM extra") void perhaps(); //! [UnknownTable]
                @Update("DELETE FROM other") void never(); //! [UnknownTable]
                """);

        assertThat(compilation.errors()).hasSize(1);
        checkSource("@Queries(schema = \".lower\") interface A { @Update(\"UPDATE a SET x = y\") void a(); }");
    }

    @Test
    void rollbacksAreLeftOutAndFilesOutOfOrderAreNamed() throws IOException {
        write("log/add.sql", "ALTER TABLE a ADD y int");
        write("log/create.sql", "CREATE TABLE a (x int); CREATE TABLE b (x int)");
        write("log/create.rollback.sql", "DROP TABLE b");
        write("log/rollback/create.sql", "DROP TABLE b");

        Compilation compilation = checkSource("""
                @Queries(schema = "log") interface A {
                    @Update("UPDATE a SET x = y") void a(); //! [Unchecked] add.sql alters a before create.sql creates it
                    @Update("UPDATE b SET x = 1") void b();
                }
                """, "-Atwinstar.strict=true");

        assertThat(compilation.errors()).isEmpty();
    }

    @Test
    void whatNoFileCouldTellIsListedButIsNoError() {
        String methods = """
                @Update("DELETE FROM ${table}") void spliced(String table); //! [Unchecked] names a table at run time
                @Update("DELETE FROM other.log") void elsewhere(); //! [Unchecked] the columns of log
                @Query("SELECT relname FROM pg_class") List<String> catalog(); //! [Unchecked] the columns of pg_class
                @Query("SELECT n FROM generate_series(1, 3) n") List<Long> function(); //! [Unchecked] table function
                """;

        check(methods.replaceAll("//!.*", ""));
        assertThat(check(methods, "-Atwinstar.report=true").warnings()).isEmpty();
        assertThat(check(methods, "-Atwinstar.strict=true").errors()).isEmpty();
    }

    @Test
    void valuesThatAColumnWillNotTakeAreWarnedOf() throws IOException {
        Compilation compilation = check("POSTGRESQL", """
                CREATE TABLE a (id int GENERATED ALWAYS AS IDENTITY, doc jsonb, token uuid, twice int GENERATED ALWAYS AS (id * 2) STORED);
                CREATE TABLE dumped (id int NOT NULL);
                ALTER TABLE dumped ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (START WITH 1);
                CREATE TABLE freed (id int GENERATED ALWAYS AS IDENTITY);
                ALTER TABLE freed ALTER id SET GENERATED BY DEFAULT;
                CREATE TABLE copied (LIKE a);
                """, """
                record Given(int id) {}
                @Update("INSERT INTO a (doc) VALUES (:doc)") void text(String doc); //! [TypeMismatch] Mark it @Json
                @Update("INSERT INTO a (doc) VALUES (:doc)") void json(@Json String doc);
                @Update("INSERT INTO a (doc) VALUES (:doc::jsonb)") void cast(String doc);
                @Update("DELETE FROM a WHERE token = :token") void compared(String token); //! [TypeMismatch] a.token is uuid
                @Update("INSERT INTO a (**) VALUES (:**)") void marked(Given given); //! [GeneratedColumn] a.id
                @Update("INSERT INTO a (twice) VALUES (1), (2)") void computed(); //! [GeneratedColumn] a.twice
                @Update("INSERT INTO dumped SELECT id FROM a") void selected(); //! [GeneratedColumn] dumped.id
                @Update("UPDATE a SET id = 1") void updated(); //! [GeneratedColumn] a.id
                @Update("INSERT INTO a (id, twice) VALUES (DEFAULT, DEFAULT)") void defaults();
                @Update("INSERT INTO a (id) OVERRIDING SYSTEM VALUE VALUES (1)") void overriding();
                @Update("INSERT INTO freed VALUES (1)") void freed();
                @Update("INSERT INTO copied (id, twice) VALUES (1, 2)") void copied();
                """);

        assertThat(compilation.errors()).isEmpty();
        String insert = "@Update(\"INSERT INTO a VALUES (:doc)\") void text(String doc);";
        check("H2", "CREATE TABLE a (doc json)", insert + " //! [TypeMismatch] one JSON string\n");
        check("MYSQL", "CREATE TABLE a (doc json)", insert);
    }

    @Test
    void aMisspeltNameThatSqliteWouldTakeForAStringIsWarnedOf() throws IOException {
        Compilation compilation = check("SQLITE", "CREATE TABLE a (name text)", """
                @Query("SELECT \\"nme\\" FROM a") List<String> misspelt(); //! [UnknownColumn] for a string. Did you mean name?
                @Query("SELECT \\"name\\" FROM a") List<String> right();
                """);

        assertThat(compilation.errors()).isEmpty();
    }

    @Test
    void anInheritedStatementIsCheckedWithItsTypesFilledIn() {
        checkSource("""
                record Pet(long id, int wings) {}
                interface Base<T> { @Query("SELECT ** FROM pet") List<T> all(); } //! [UnknownColumn] wings
                @Queries(schema = "db") interface Pets extends Base<Pet> {}
                """);
    }
}
