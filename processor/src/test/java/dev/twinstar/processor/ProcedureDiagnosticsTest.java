package dev.twinstar.processor;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import org.junit.jupiter.api.Test;

class ProcedureDiagnosticsTest {
    /** The annotations are those of a kapt stub. The database that the Kotlin build runs on has no OUT values. */
    @Test
    void anOutValueIsCheckedForNullIfKotlinsTypeRulesItOut() throws Exception {
        Compilation compilation = Sources.javac()
                .compile(
                        Sources.file("kotlin.Metadata", "public @interface Metadata { int k() default 3; }"),
                        Sources.file("org.jetbrains.annotations.NotNull", "public @interface NotNull {}"),
                        Sources.file("app.Calls", """
                        import org.jetbrains.annotations.NotNull;
                        @kotlin.Metadata class Both { @NotNull Long id; Integer count; }
                        @kotlin.Metadata @Queries interface Calls {
                            @Procedure("p(OUT name)") @NotNull String name();
                            @Procedure("p(OUT id, OUT count)") Both both();
                        }"""));

        assertThat(Sources.generated(compilation, "app.CallsImpl"))
                .contains("<String>nonNull(", "<Long>nonNull(")
                .doesNotContain("<Integer>nonNull(");
    }

    @Test
    void eachMistakeInACallOrItsResultIsACompileError() {
        Sources.check("""
                record Row(long id) {} record Two(int moved, int left) {}
                @Queries interface Texts {
                    @Procedure(" ") void empty(); //! [EmptyStatement]
                    @Procedure("CALL p()") void verb(); //! [InvalidProcedure] without CALL
                    @Procedure("{call p()}") void escape(); //! [InvalidProcedure] without CALL or braces
                    @Procedure("p() q()") void several(); //! [InvalidProcedure] a name and its arguments
                    @Procedure("s.") void dot(); //! [InvalidProcedure] a name and its arguments
                    @Procedure("p(1") void open(); //! [Unclosed]
                    @Procedure("p(1,)") void last(); //! [InvalidProcedure] An argument is missing
                    @Procedure("p(,1)") void first(); //! [InvalidProcedure] An argument is missing
                    @Procedure("p(OUT :a)") int colon(int a); //! [InvalidProcedure] OUT takes one name
                    @Procedure("p(OUT)") int nameless(); //! [InvalidProcedure] OUT takes one name
                    @Procedure("p(INOUT a)") int bare(int a); //! [InvalidProcedure] INOUT :left
                    @Procedure("p(IN OUT :a + 1)") int sum(int a); //! [InvalidProcedure] INOUT :left
                    @Procedure("p(a => :a)") void named(int a); //! [InvalidProcedure] by position
                    @Procedure("${name}()") void spliced(String name); //! [InvalidProcedure] is fixed
                    @Procedure("p(:**)") void marker(Row row); //! [InvalidProcedure] is fixed
                    @Procedure("p(1 IN (:ids))") void list(List<Long> ids); //! [InvalidProcedure] is fixed
                    @Procedure("p(:nme)") void misspelt(String name); //! [UnknownParameter] Did you mean :name?
                    @Procedure("p") void unused(int a); //! [UnusedParameter]
                    @Procedure(value = "p", timeout = -1) void late(); //! [OutOfRange]
                }
                @Queries interface Results {
                    @Procedure("p(OUT a)") void lost(); //! [ProcedureResult] nothing takes a
                    @Procedure("p(OUT a, OUT b)") int two(); //! [ProcedureResult] has 2 OUT or INOUT arguments
                    @Procedure("p(OUT id)") Optional<Row> optional(); //! [ProcedureResult] without the Optional
                    @Procedure("p(OUT movd, OUT left)") Two misspelt(); //! [ProcedureResult] Did you mean moved?
                    @Procedure("p(OUT moved)") Two unfilled(); //! [ProcedureResult] Nothing fills Two.left
                    @Procedure("p(OUT id, INOUT :id)") Row twice(long id); //! [ProcedureResult] fills id already
                    @Procedure("p()") Stream<Row> stream(); //! [ReturnType] Return a List
                    @Procedure("p()") @KeyedBy("id") List<Row> keyed(); //! [MisplacedAnnotation]
                    @Procedure("p(OUT a)") Thread thread(); //! [UnsupportedType]
                }
                record Tagged(long id, List<String> tags) {} //! [NoArrays]
                record Lists(List<Tagged> rows) {}
                @Queries(dialect = Dialect.MYSQL) interface Tags { @Procedure("p()") Lists lists(); }
                class Twice { @Column("a") int n; @Column("b") int getN() { return n; } } //! [ConflictingAnnotations]
                @Queries interface Holders { @Procedure("p(OUT n)") Twice twice(); }
                @Queries(dialect = Dialect.SQLITE) interface A { @Procedure("p") void p(); } //! [NoProcedures] SQLITE has no
                @Queries(dialect = Dialect.DUCKDB) interface B { @Procedure("p") void p(); } //! [NoProcedures] DUCKDB has no
                @Queries(dialect = Dialect.CQL) interface C { @Procedure("p") void p(); } //! [NoProcedures] CQL has no
                @Queries(dialect = Dialect.TEXT) interface D { @Procedure("p") void p(); } //! [NoProcedures] TEXT has no
                @Queries(dialect = Dialect.H2) interface E { @Procedure("p(OUT a)") int p(); } //! [NoProcedures] H2 has no OUT
                @Queries(dialect = Dialect.MYSQL) interface F { @Procedure("p(/*! 1 */)") void p(); } //! [InvalidProcedure] would run
                """);
    }
}
