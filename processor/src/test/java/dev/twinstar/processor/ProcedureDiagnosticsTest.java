package dev.twinstar.processor;

import org.junit.jupiter.api.Test;

class ProcedureDiagnosticsTest {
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
                @Queries(dialect = Dialect.SQLITE) interface A { @Procedure("p") void p(); } //! [NoProcedures] SQLITE has no
                @Queries(dialect = Dialect.DUCKDB) interface B { @Procedure("p") void p(); } //! [NoProcedures] DUCKDB has no
                @Queries(dialect = Dialect.CQL) interface C { @Procedure("p") void p(); } //! [NoProcedures] CQL has no
                @Queries(dialect = Dialect.TEXT) interface D { @Procedure("p") void p(); } //! [NoProcedures] TEXT has no
                @Queries(dialect = Dialect.H2) interface E { @Procedure("p(OUT a)") int p(); } //! [NoProcedures] H2 has no OUT
                @Queries(dialect = Dialect.MYSQL) interface F { @Procedure("p(/*! 1 */)") void p(); } //! [InvalidProcedure] would run
                """);
    }
}
