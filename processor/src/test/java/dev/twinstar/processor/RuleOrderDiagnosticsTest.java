package dev.twinstar.processor;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class RuleOrderDiagnosticsTest {
    private static final String BASE = """
            record Item(long id, String name, Integer stock, int[] codes, Object any, Blob blob) {} \
            @Scalar record Blob(byte[] bytes) {} record Out(long id) {} record Total(String name, long n) {} \
            record Priced(java.math.BigDecimal price) {} \
            @Queries interface Jobs { default List<Item> items() { return List.of(); } \
            """;

    @Test
    void eachMistakeShowsItsFix() {
        Sources.check(BASE + """
                @Rule("[items :> id=?id]; [order]") List<Out> a(); //! [RuleSyntax] Name the variables to order by
                @Rule("[items :> id=?id]; [order by ?id]") List<Out> b(); //! [RuleSyntax] write [order ?id]
                @Rule("[items :> id=?id]; [order ?id, ?id]") List<Out> c(); //! [RuleSyntax] Expected a variable, not ,
                @Rule("[items :> id=?id]; [order -?id]") List<Out> d(); //! [RuleSyntax] map it to a variable first
                @Rule("[items :> id=?id]; [order ?id nulls first]") List<Out> e(); //! [RuleSyntax] Nulls always come last
                @Rule("[items :> id=?id]; order ?id desc") List<Out> f(); //! [RuleSyntax] belongs in square brackets
                @Rule("[items :> id=?id]; limit 10") List<Out> g(); //! [RuleSyntax] as in [limit 10]
                @Rule("[items :> id=?id]; [order ?id :> ?x]") List<Out> h(); //! [RuleSyntax] it has no arrow
                @Rule("[items :> id=?id]; [order ?idd]") List<Out> i(); //! [UnboundVariable] Did you mean ?id?
                @Rule("[items :> id=?id]; [order !done]") List<Out> j(boolean done); //! [UnboundVariable] No predicate binds !done
                @Rule("[items :> id=?id]; [order ?id]; [order ?id desc]") List<Out> k(); //! [RuleSyntax] A rule has one order
                @Rule("[items :> id=?id]; [limit -1]") List<Out> l(); //! [RuleSyntax] The count is a number from 0
                @Rule("[items :> id=?id]; [limit ?id]") List<Out> m(); //! [RuleSyntax] the name of a parameter or constant
                @Rule("[items :> id=?id]; [limit many]") List<Out> n(); //! [RuleSyntax] many is no parameter or constant
                @Rule("[items :> id=?id]; [limit many]") List<Out> o(double many); //! [TypeMismatch] an int or a long
                @Rule("[items :> id=?id]; [top 3 per ?id]") List<Out> p(); //! [RuleSyntax] as in [top 3 per ?a by ?b desc]
                @Rule("[items :> id=?id]; [top 3 by ?id per ?id]") List<Out> q(); //! [RuleSyntax] the count, the groups and then the order
                @Rule("[items :> id=?id any=?any]; [order ?any]") List<Out> r(); //! [TypeMismatch] ?any is Object, which has no order
                @Rule("[items :> id=?id blob=?b]; [order ?b]") List<Out> s(); //! [TypeMismatch] which has no order
                @Rule("[items :> id=?id codes=?c]; [top 1 per ?c by ?id]") List<Out> t(); //! [TypeMismatch] no two arrays are equal
                @Rule("[items :> id=?id]; ?id % 2 :> ?odd; [order ?odd]") List<Out> u(); //! [TypeNeeded] as in :> long ?odd
                @Rule("[items :> id=?id]; [not items :> id=?id name=?x]; [order ?x]") List<Out> v(); //! [UnboundVariable] Only a negation binds ?x
                @Rule("[items :> id=?id name=?name]; [count :> ?n]; [order ?id]") List<Total> w(); //! [AfterGroups] ?id has no single value
                @Rule("[items :> id=?id name=?name]; [top 3 per ?name by ?id]; [sum ?id :> ?n]") List<Total> x(); //! [AfterGroups] To choose rows before
                @Rule("[items :> name=_]; [limit 10]; [count :> ?id]") List<Out> y(); //! [AfterGroups] this rule has only one
                @Rule("[items :> id=?id]") @Rule("[items :> id=?id]; [limit 1]") List<Out> union(); //! [RuleSyntax] One of several @Rules
                @Rule("[items :> id=?id]") @Rule("[cut :> ?id]") Set<Out> whole();
                @Rule("[whole :> ?id]; [limit 1]") Set<Out> cut(); //! [Cycle] through an order, limit or top
                @Rule("[items :> id=?id]") Map<Long, Out> z(); //! [UnsupportedType] Name it with @KeyedBy
                @KeyedBy("di") @Rule("[items :> id=?id]") Map<Long, Out> unknownKey(); //! [InvalidKey] has no component di
                @KeyedBy("id") @Rule("[items :> id=?id]") List<Out> noMap(); //! [ReturnType] With @KeyedBy
                @KeyedBy("price") @Rule("[all :> ?price]") Map<java.math.BigDecimal, Priced> decimalKey(List<Priced> all); //! [InvalidKey] price
                }""");
    }

    @Test
    void theJavadocShowsThemInTheOrderInWhichTheyApply() throws IOException {
        Compilation compilation = Sources.javac().compile(Sources.file("app.Source", BASE + """
                @Rule("[limit n]; [order ?id asc]; [items :> id=?id name=?name]; [top 2 per ?name by ?id desc]")
                List<Out> rule(int n); }"""));

        assertThat(compilation
                        .generatedSourceFile("app.JobsImpl")
                        .orElseThrow()
                        .getCharContent(true)
                        .toString())
                .contains("arrange [top 2 per ?name by ?id desc] [order ?id] [limit n]");
    }
}
