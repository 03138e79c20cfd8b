package dev.twinstar.processor;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What people write who know MyBatis, Jdbi or Spring Data. Those libraries' annotations are known by their simple names. */
class OtherLibrariesTest {
    private static final String RECORDS = "record Pet(@Id long id, String name) {} record Email(String value) {}"
            + " record Owner(@Id long id, String name, List<Pet> pets) {} ";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"PORTABLE", "POSTGRESQL", "MYSQL"})
    void theirPlaceholdersAreNamedInPlaceOfTheErrorsThatTheyCause(String dialect) {
        Compilation compilation = Sources.check("@Queries(dialect = Dialect." + dialect + ") interface People {" + """
                record P(long id, String name) {}
                @Query("SELECT ** FROM t WHERE id = #{id}") P a(long id); //! [ForeignSyntax] #{id} is not a parameter in Twinstar. Write :id.
                @Update("INSERT INTO t VALUES (#{p.id,jdbcType=BIGINT}, #{p.name})") void b(P p); //! [ForeignSyntax] Write :p.id.
                @Batch("INSERT INTO t VALUES (#{id})") void c(List<P> all); //! [ForeignSyntax] Write :id.
                @Query("SELECT ** FROM t WHERE a = #{a} AND b = :b") P d(int a, int b); //! [ForeignSyntax] Write :a.
                @Query("SELECT ** FROM t WHERE id = :#{#p.id}") P e(P p); //! [ForeignSyntax] Write :p.id.
                @Query("SELECT ** FROM t WHERE id IN (<ids>)") P f(List<Long> ids); //! [ForeignSyntax] Write :ids.
                @Query("SELECT ** FROM <table>") P g(String table); //! [ForeignSyntax] Write ${table}.
                @Query("SELECT ** FROM t LIMIT <n>") P h(int n); //! [ForeignSyntax] Write :n.
                @Query("SELECT ** FROM t WHERE a LIKE '%${part}%'") P i(String part); //! [ForeignSyntax] :{"%" + part + "%"}
                @Query("<script>SELECT 1 <if test='a'>+ 1</if></script>") int j(int a); //! [ForeignSyntax] [[ ... ]] for <if>
                @Query("SELECT ** FROM t WHERE id = ?1") P k(long id); //! [MixedParameters] Write a :name
                @Query("SELECT ** FROM t WHERE id = ${id}") P l(long id); //! [InvalidSplice] write :id
                @SuppressWarnings("twinstar:ForeignSyntax") @Query("SELECT #{id}") int m(long id); //! [ForeignSyntax]
                }
                """);

        assertThat(compilation.warnings()).isEmpty();
    }

    @Test
    void aNameThatOnlyTheyWouldBindIsTranslated() {
        Sources.check("""
                @Queries interface People {
                    @Query("SELECT :value") long a(long id); //! [UnknownParameter] Did you mean :id?
                    @Query("SELECT :a, :param2") long b(long a, long other); //! [UnknownParameter] Did you mean :other?
                    @Query("SELECT :id") long c(java.util.Map<String, Object> values); //! [UnknownParameter] Did you mean :{values.get("id")}?
                    @Query("SELECT :values.id") long d(java.util.HashMap<String, Long> values); //! [UnknownParameter] write :{values.get("id")}
                    @Query("SELECT :nmae") long e(String name, java.util.Map<String, Object> values); //! [UnknownParameter] Did you mean :name?
                }
                """);
    }

    @Test
    void whatCompiledBeforeIsAtMostWarnedOf() {
        Compilation compilation = Sources.check("""
                @Queries(dialect = Dialect.MYSQL) interface People {
                    @Query("SELECT :id #{id}") long comment(long id); //! [ForeignSyntax]
                    @Query("SELECT replace('${name}', 'a', :name)") String template(String name); //! [ForeignSyntax]
                    @SuppressWarnings("twinstar:ForeignSyntax") @Query("SELECT :id #{id}") long known(long id);
                    @Query("SELECT '#{id} <id> ${other}', :id /* #{id} */ -- <id>") long hidden(long id);
                    @Query("SELECT a<id>0, a <b> 0 FROM t WHERE id = :id") long compared(long id);
                }
                """);

        assertThat(compilation.errors()).isEmpty();
    }

    @Test
    void theirAnnotationsAreNamedWhereTheyWouldMatter() {
        Compilation compilation = Sources.check("""
                class Other {
                    @interface Param { String value(); }
                    @interface Bind { String value() default ""; }
                    @interface Define { int value(); }
                    @interface Query { String value(); }
                }
                class Bean { public String getName() { return ""; } }
                @Queries interface People {
                    @Query("SELECT :key") long a(@Other.Param("key") long id); //! [ForeignSyntax] @app.Other.Param, so this parameter is called id and not key. Use dev.twinstar.Param
                    @Query("SELECT :key") long b(@Other.Bind("key") long id); //! [ForeignSyntax] @app.Other.Bind
                    @Query("SELECT #{key}") long c(@Other.Param("key") long id); //! [ForeignSyntax] Write :key //! [ForeignSyntax] dev.twinstar.Param
                    @Query("SELECT :a - :b") long swapped(@Other.Param("b") long a, @Other.Param("a") long b); //! [ForeignSyntax] not b //! [ForeignSyntax] not a
                    @Other.Query("SELECT 1") long d(); //! [MissingStatement] does not read @app.Other.Query. Use @Query, @Update or @Batch from dev.twinstar
                    @Query("SELECT :name") String e(Bean bean); //! [UnknownParameter] Did you mean :bean.name?
                    @Query("SELECT :a, :b, :c") long same(@Other.Param("a") long a, @Other.Bind long b, @Other.Define(1) long c);
                    @Query("SELECT ?::text") long unused(@Other.Param("text") long id);
                    @Query("SELECT :key") long both(@Other.Param("key") @Param("key") long id);
                }
                """);

        assertThat(compilation.errors()).hasSize(5);
    }

    @Test
    void theirAnnotationIsNamedWhereAClassFileHasLostTheNames() throws IOException {
        Project project = new Project(folder);
        project.compile(Map.of(
                "Bind", "@interface Bind { String value(); }",
                "Base", "interface Base { @Query(\"SELECT :id\") long find(@Bind(\"id\") long id); }"));

        assertThat(project.failToCompile(Map.of("People", "@Queries interface People extends Base {}")))
                .singleElement()
                .asString()
                .contains("In Base.find: Twinstar does not read @app.Bind", "dev.twinstar.Param");
    }

    @Test
    void withoutASchemaAListThatLacksFromIsWarnedOf() {
        Compilation compilation = Sources.check(RECORDS + """
                record Viewed(@Id long id, @Embedded(prefix = "pets_") List<Pet> pets) {}
                record Street(@Id long id, @From("o") List<Owner> owners) {}
                record Joined(@Id long id, @From("p") List<Pet> pets) {}
                @Queries interface Owners {
                    @Query("SELECT o.** FROM owner o, pet p") List<Owner> a(); //! [MissingFrom] The list pets has no @From
                    @Query("SELECT ** FROM owner") List<Owner> b(); //! [MissingFrom] mark it @From("alias")
                    @Query("SELECT s.** FROM street s, owner o, pet p") List<Street> c(); //! [MissingFrom] The list pets
                    @Query("SELECT o.** FROM owner o, pet p") List<Joined> joined();
                    @Query("SELECT ** FROM owners_and_pets") List<Viewed> viewed();
                    @Query("SELECT * FROM owners_and_pets") List<Owner> star();
                    @Query("SELECT p.id AS pets_id, p.name AS pets_name, o.** FROM owner o, pet p") List<Owner> labelled();
                    @Query("SELECT ** FROM (SELECT id, name, 1 AS pets_id, '' AS pets_name FROM t) o") List<Owner> inner();
                }
                """);

        assertThat(compilation.errors()).isEmpty();
    }

    @Test
    void withASchemaAMissingPrefixedColumnNamesTheAnnotation() throws IOException {
        Files.writeString(folder.resolve("db.sql"), """
                CREATE TABLE owner (id int PRIMARY KEY, name text, email text, home_city text);
                CREATE TABLE pet (id int PRIMARY KEY, name text);
                CREATE VIEW wide AS SELECT o.id, o.name, p.id AS pets_id, p.name AS pets_name FROM owner o, pet p;
                """);

        Sources.check(Sources.javac("-Atwinstar.resources=" + folder), RECORDS + """
                record Wrapper(Pet pet) {}
                record Mailed(Email email) {}
                record Home(String cty) {}
                record Housed(Home home) {}
                @Queries(schema = "db.sql") interface Owners {
                    @Query("SELECT o.** FROM owner o, pet p") List<Owner> a(); //! [UnknownColumn] Join the list's table, and mark it @From //! [UnknownColumn] pets_name
                    @Query("SELECT ** FROM pet") List<Wrapper> b(); //! [UnknownColumn] pet_id, which is not in pet. The name of the component pet is put before its columns. Mark it @Embedded //! [UnknownColumn] pet_name
                    @Query("SELECT * FROM pet") List<Wrapper> c(); //! [MissingColumn] Mark it @Embedded //! [MissingColumn] pet_name
                    @Update("INSERT INTO pet (**) VALUES (:**)") void d(Wrapper w); //! [UnknownColumn] Mark it @Embedded //! [UnknownColumn] pet_name
                    @Query("SELECT ** FROM owner") List<Mailed> e(); //! [UnknownColumn] mark its record @Scalar
                    @Query("SELECT ** FROM owner") List<Housed> f(); //! [UnknownColumn] Did you mean home_city?
                    @Query("SELECT ** FROM wide") List<Owner> viewed();
                }
                """);
    }
}
