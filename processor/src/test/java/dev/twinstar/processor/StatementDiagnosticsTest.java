package dev.twinstar.processor;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import org.junit.jupiter.api.Test;

class StatementDiagnosticsTest {
    @Test
    void theSqlIsUnderlinedAndAFixOffered() {
        Compilation compilation = Sources.check("""
            record Person(long id) {}
            @Queries interface People {
                @Query("SELECT **\\r\\n\\tFROM person WHERE last_name = :nme\\nLIMIT 1") //! [UnknownParameter]
                Person find(String name);
            }
            """);

        assertThat(Sources.messages(compilation).get(0).lines())
                .containsExactly(
                        "3: [UnknownParameter] :nme matches no parameter of find(String name). Did you mean :name?",
                        "      FROM person WHERE last_name = :nme",
                        "                                    ^^^^");
    }

    @Test
    void mistakesInParameters() {
        Sources.check("""
            record Person(long id, String city) {}
            record Shop(String city) {}
            @Queries interface People {
                @Query("SELECT :person.cty") int a(Person person); //! [UnknownParameter] Did you mean city?
                @Query("SELECT ?, ?") int b(int one); //! [UnknownParameter] ? number 2
                @Query("SELECT :{ /* */ }") int c(); //! [UnknownParameter] no Java expression
                @Query("SELECT :used") int d(int used,
                    int idle); //! [UnusedParameter] never uses idle
                @Query("SELECT :city") int e(Person person, Shop shop); //! [AmbiguousParameter] :person.city or :shop.city
                @Query("SELECT :x, ?") int f(int x); //! [DialectNeeded] operator in PostgreSQL
                @Query("SELECT ?1") int g(int x); //! [MixedParameters] cannot be numbered
                @Query("SELECT :x") int h(
                    @Param("a b") int x); //! [InvalidName] cannot follow a colon
                @Query("SELECT :person") int i(Person person); //! [UnsupportedType] Person is a record
                @Query("SELECT :thread") int j(Thread thread); //! [UnsupportedType] Add a Converter
                @Query("SELECT :{y}") int k(int y,
                    @Param("y") int z); //! [AmbiguousParameter] Two parameters //! [UnusedParameter]
            }
            @Queries(dialect = Dialect.MYSQL) interface OnMySql {
                @Query("SELECT :x, ?") int a(int x); //! [MixedParameters] Nothing is bound
                @Query("SELECT :ids") int b(List<Long> ids); //! [NoArrays] MYSQL has no arrays
            }
            """);
    }

    @Test
    void mistakesInText() {
        Sources.check("""
            @Queries interface People {
                @Query(" -- nothing") int a(); //! [EmptyStatement]
                @Query("SELECT 'a") int b(); //! [Unclosed] Add the missing '
                @Query("SELECT (1") int c(); //! [Unclosed] Add the missing )
                @Query("SELECT 1)") int d(); //! [Unclosed] closes nothing
                @Query("SELECT :{x") int e(int x); //! [Unclosed] Add the missing }
                @Query("SELECT 'a\\\\', :x, 'b'") int f(int x); //! [DialectNeeded] disagree on whether :x
                @Query("SELECT 'it\\\\'s'") int g(); //! [DialectNeeded] closed only by
                @Update("DELETE FROM a; DELETE FROM b") void h(); //! [SeveralStatements]
                @Query(value = "SELECT 1",
                    marker = "'") int i(); //! [InvalidMarker]
            }
            """);
    }

    @Test
    void mistakesWithTheMarker() {
        Sources.check("""
            record Person(@Id(generated = true) long id, String name, String city) {}
            record Key(@Id(generated = true) long id) {}
            @Queries interface People {
                @Query("SELECT ** FROM t") long a(); //! [MarkerWithoutRecord] returns none
                @Update("INSERT INTO t (**) VALUES (1)") void b(); //! [MarkerWithoutRecord] has none
                @Update("UPDATE t SET ** = :name.**") void c(String name); //! [MarkerWithoutRecord] is a String
                @Update("UPDATE t SET ** = :**") void d(Person one, Person two); //! [AmbiguousParameter] :one.**
                @Update("DELETE FROM t WHERE ** = :**") void e(Person person); //! [MisplacedMarker] only in a SET list
                @Query("SELECT a.**, b.** FROM a, b") Person f(); //! [MisplacedMarker] already has a marker
                @Query("SELECT **, a.city, b.city FROM a, b") Person g(); //! [AmbiguousColumn] labelled city
                @Query("SELECT ** FROM a UNION SELECT **, 'x' AS name FROM b") Person h(); //! [BranchOrder] Column 2
                @Update("UPDATE t SET ** = :**") void i(Key key); //! [NothingToWrite] SET list would be empty
                @Update("INSERT INTO t (**) VALUES (:**)") void j(Key key); //! [NothingToWrite] generated
                @Update("INSERT INTO t (**) VALUES (:a.**), (:b.**)") void k(Person a, Key b); //! [DifferentRecords]
                @Update("INSERT INTO t (**) VALUES (:**) ON CONFLICT (id) DO NOTHING") //! [OmittedConflictTarget] id
                void l(Person person);
            }
            """);
    }

    @Test
    void mistakesInMethods() {
        Sources.check("""
            @Queries interface People {
                int a(); //! [MissingStatement]
                @Query("SELECT 1")
                @Update("DELETE FROM t") int b(); //! [ConflictingStatements]
                @Query("SELECT 1") void c(); //! [ReturnType] make it an @Update
                @Update("DELETE FROM t") String d(); //! [ReturnType] not String
                @Query("SELECT 1") @Nullable int e(); //! [ReturnType] cannot be null
                @Query("DELETE FROM t") int f(); //! [NoResult] Add RETURNING
                @Query("SELECT 1") Thread g(); //! [UnsupportedType] Thread cannot be read
                @Query("SELECT 1") <T> List<T> h(); //! [UnsupportedType] T cannot be read
                @Json @Update("DELETE FROM t") int i(); //! [MisplacedAnnotation] Move it to a parameter
                @Query("SELECT 1") default int j() { return 1; } //! [MisplacedAnnotation] abstract method
            }
            """);
    }
}
