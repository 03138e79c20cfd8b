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
                @Update("DELETE FROM t WHERE ** = old.**") void e(Person person); //! [MisplacedMarker] only in a SET list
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

    @Test
    void aMarkerCannotHideAnOrderOrTakeAnOperator() {
        Sources.check("""
            record P(long id, String firstName, String lastName) {}
            record Name(String firstName, String lastName) {}
            @Queries interface People {
                @Update("INSERT INTO t (id, last_name, first_name) VALUES (:**)") void a(P p); //! [InsertOrder] first_name would go into the column last_name
                @Update("INSERT INTO t (id, last_name, **) VALUES (1, :**, 'Anon')") void b(Name n); //! [InsertOrder]
                @Update("INSERT INTO t (**) VALUES (:lastName, :firstName)") void c(Name n); //! [InsertOrder]
                @Update("INSERT INTO t (id, first_name, surname) VALUES (:**)") void renamed(P p);
                @Update("INSERT INTO t (**, nick) VALUES (:**, :firstName)") void repeated(P p);
                @Query("SELECT ** FROM t ORDER BY ** DESC") List<P> d(); //! [MisplacedMarker] one column only
                @Update("UPDATE t SET ** = :** || 'x'") void e(P p); //! [MisplacedMarker] one column only
                @Query("SELECT ** FROM t WHERE (**) IN (:n)") List<P> f(List<Name> n); //! [MisplacedMarker]
                @Update("UPDATE t SET (**) = (:**)") void g(P p); //! [MisplacedMarker] SET ** = :**
                @Query("SELECT ** FROM t UNION ALL SELECT * FROM u") List<P> h(); //! [BranchOrder] selects *
                @Query("SELECT **, upper(last_name) AS lastName FROM t") P i(); //! [AmbiguousColumn] label is last_name
                @Query("SELECT :{text.strip()}") int j(@Json String text); //! [MisplacedAnnotation] would do nothing
                @Query("SELECT 1") String toString(); //! [MisplacedAnnotation] never run
            }
            """);
    }

    @Test
    void mistakesInWritesAndTransactions() {
        Sources.check("""
            record Stamp(long id, int version) {}
            @Queries interface People {
                @Batch("DELETE FROM t WHERE id = :id") void a(long id); //! [BatchParameter] has 0
                @Batch("DELETE FROM t WHERE a = :a AND b = :b") void b(List<Long> a, Set<Long> b); //! [BatchParameter] has 2
                @Batch("DELETE FROM t WHERE id = :ids") boolean c(List<Long> ids); //! [ReturnType] not boolean
                @Batch("INSERT INTO t VALUES (:ids) RETURNING id") void d(List<Long> ids); //! [NeedlessResult]
                @Batch(value = "INSERT INTO t VALUES (:ids)", keys = "id") long e(List<Long> ids); //! [ReturnType] a List
                @Update(value = "INSERT INTO t VALUES (1)", keys = "id") List<Long> f(); //! [ReturnType] one key
                @Update(value = "INSERT INTO t VALUES (1)", keys = "id") void g(); //! [ReturnType] one key
                @Update(value = "INSERT INTO t VALUES (1)", keys = "id") Stamp h(); //! [ReturnType] reads [id, version]
                @Update(value = "INSERT INTO t VALUES (1)", keys = {"a", "b"}) long i(); //! [ReturnType] reads [a]
                @Query(value = "SELECT 1", timeout = -1) int j(); //! [OutOfRange] timeout
                @Transaction(retries = -1) default void k() {} //! [OutOfRange] retries
                @Transaction @Query("SELECT 1") Stream<Integer> l(); //! [StreamInTransaction] close the Stream
                @Transaction(retries = 1) default void m(Stream<Long> ids) {} //! [StreamInTransaction] only once
                @Transaction static void n() {} //! [MisplacedAnnotation] default method
                @Query("SELECT ** FROM t") <T> Stamp o(RowType<T> as); //! [UnusedParameter] not the type of the rows
            }
            class Service { @Transaction void run() {} } //! [MisplacedAnnotation] Database.inTransaction
            """);
    }

    @Test
    void mistakesInNestedRows() {
        Sources.check("""
            record Pet(@Id long id, String name) {}
            record Tag(String text) {} //! [MissingId] Tag has none
            record Owner(@Id long id, String name, @From("p") List<Pet> pets) {}
            record Tagged(@Id long id, @From("t") List<Tag> tags) {}
            record Loose(@From("p") List<Pet> pets) {} //! [MissingId] Loose has none
            record Tree(@Id long id, List<Tree> children) {} //! [UnsupportedType] contains itself
            record Growing<T>(Growing<List<T>> a, Growing<Set<T>> b) {}
            record Odd(
                @Embedded String text, //! [MisplacedAnnotation] one column
                @Column("x") Pet pet, //! [MisplacedAnnotation] @Embedded
                @Id @From("p") List<Pet> pets) {} //! [MisplacedAnnotation] identifies nothing
            record Clash(long petId, Pet pet) {} //! [DuplicateColumn] pet_id
            record Unjoined(@Id long id, List<Pet> pets) {}
            @Queries interface Owners {
                @Query("SELECT ** FROM t") Tagged a();
                @Query("SELECT ** FROM t") Loose b();
                @Query("SELECT ** FROM t") Tree c();
                @Query("SELECT ** FROM t") Growing<String> d(); //! [TooLarge]
                @Query("SELECT ** FROM t") Odd e();
                @Query("SELECT ** FROM t") Clash f();
                @Update("INSERT INTO t (**) VALUES (:owner.**)") void g(Unjoined owner); //! [UnsupportedType] @From //! [UnsupportedType] @From
                @Query("SELECT o.** FROM o, p LIMIT 5") List<Owner> h(); //! [LimitedLists]
                @Query("SELECT o.** FROM o, p OFFSET :n") List<Owner> i(int n); //! [LimitedLists]
                @Query("SELECT o.** FROM o, p FETCH FIRST ROW ONLY") Owner j(); //! [LimitedLists]
                @Query("SELECT o.** FROM o, p") Stream<Owner> k(); //! [UnorderedStream] with id
                @Query("SELECT o.** FROM o, p ORDER BY p.id") Stream<Owner> l(); //! [UnorderedStream]
                @Query("SELECT o.** FROM o, p ORDER BY o.name, o.id") Stream<Owner> m(); //! [UnorderedStream]
                @Query("SELECT o.** FROM o, p ORDER BY o.id % 2") Stream<Owner> n(); //! [UnorderedStream]
                @Query("SELECT o.**, p.name FROM o, p") List<Owner> o(); //! [AmbiguousColumn] label is pets_name
                @Query("SELECT o.** FROM o, p ORDER BY 1 DESC NULLS LAST, p.id") Stream<Owner> byPosition();
                @Query("SELECT o.key AS id, o.** FROM o, p ORDER BY o.key") Stream<Owner> bySource();
            }
            """);
    }

    @Test
    void mistakesInSplicesAndFragments() {
        Sources.check("""
            record P(long id) {}
            @Queries interface People {
                @Query("SELECT ** FROM t LIMIT ${n}") List<P> a(int n); //! [InvalidSplice] write :n
                @Query("SELECT ** FROM ${tabel}") List<P> b(String table); //! [UnknownParameter] table?
                @Query("SELECT ** FROM ${t.trim()}") List<P> c(String t); //! [InvalidSplice] name of a parameter
                @Query("SELECT ** FROM log_${year}") List<P> d(String year); //! [InvalidSplice] whole name
                @Query("SELECT ** FROM ${t}") List<P> e(Optional<String> t); //! [InvalidSplice] may be absent
                @Query("SELECT ** FROM t ORDER BY ${s} DESC") List<P> f(Sort<P> s); //! [InvalidSplice] whole item
                @Query("SELECT ** FROM t ORDER BY ${s}") List<P> g(Sort<?> s); //! [InvalidSplice] Sort<Person>
                @Query("SELECT ** FROM t WHERE a [[ AND b = :b ]]") List<P> h(String b); //! [NothingOptional]
                @Query("SELECT ** FROM t WHERE a [[ AND b ]]") List<P> i(); //! [NothingOptional]
                @Query("SELECT 1 [[ + :a [[ + :b ]] ]]") int j(int a, @Nullable Long b); //! [NothingOptional]
                @Query("SELECT ** FROM t WHERE a [[ AND b = :b") List<P> k(@Nullable String b); //! [Unclosed]
                @Query("SELECT ** FROM ${t") List<P> l(String t); //! [Unclosed]
                @Query("SELECT ** FROM t") List<P> m(Sql more); //! [UnusedParameter] ${more}
                @Query("SELECT ** FROM t ${a}") List<P> n(Sql a, Sql b, int free); //! [UnusedParameter] ${b}
                @Query("SELECT ** FROM '${t}'") List<P> o(String t); //! [ForeignSyntax] inside quotes
                @Update("DELETE FROM t WHERE a [[ AND b = :b ]]") void p(@Nullable String b); //! [OptionalWriteFilter]
                @Update("UPDATE t SET a = 1 [[ WHERE b = :b ]]") void q(@Nullable String b); //! [OptionalWriteFilter]
                @Update("UPDATE t SET a = 1 [[ , b = :b ]] WHERE c") void set(@Nullable String b);
                @SuppressWarnings("twinstar:OptionalWriteFilter")
                @Update("DELETE FROM t [[ WHERE b = :b ]]") void meant(@Nullable String b);
            }
            """);
    }

    @Test
    void mistypedFragmentsAndAmbiguousSorts() {
        Sources.check("""
            record Pet(@Id long id) {}
            record Owner(@Id long id, @From("p") List<Pet> pets) {}
            record Keys(@From("p") long id) {}
            @Queries interface People {
                @Query("SELECT ** FROM ${}") Pet a(); //! [InvalidSplice]
                @Query("SELECT 1 WHERE a [[AND b = :b]]") int b(@Nullable String b); //! [Unclosed] Add a space
                @Query("SELECT 1 WHERE a [[ AND (b = :b ]] )") int c(@Nullable String b); //! [Unclosed] partner outside
                @Query("SELECT 1 WHERE a [[ AND b = :b ]]") int d(@Nullable int b); //! [NothingOptional]
                @Query("SELECT o.** FROM o JOIN p ON a ORDER BY ${s}") List<Owner> e(Sort<Pet> s); //! [InvalidSplice] @From
                @Query("SELECT o.** FROM o JOIN p ON a ORDER BY ${s}") List<Owner> told(Sort<Keys> s);
                @Query("(SELECT o.** FROM o, p LIMIT 1)") List<Owner> f(); //! [LimitedLists]
                @Update("DELETE p FROM p JOIN q ON a [[ AND b = :b ]]") void g(@Nullable String b); //! [OptionalWriteFilter]
                @Transaction(retries = 1) default void h(Iterable<Long> ids) {} //! [StreamInTransaction] only once
            }
            """);
    }
}
