package dev.twinstar.processor;

import org.junit.jupiter.api.Test;

/** Mistakes in sources with arguments, and in traps. */
class RuleCallDiagnosticsTest {
    @Test
    void eachHasAMessageOfItsOwn() {
        Sources.check("""
                record Item(long id, String name) {}
                @Queries interface Jobs {
                default List<Item> items() { return List.of(); }
                default List<Item> many(List<Long> ids) { return List.of(); }
                default List<Item> one(long id) { return List.of(); }
                default List<Item> mixed(List<Long> ids, String name) { return List.of(); }
                default List<Item> streamed(long id, Stream<String> words) { return List.of(); }
                default List<Item> risky(long id) throws java.io.IOException { return List.of(); }
                @Query("SELECT ** FROM item WHERE id IN (:ids) ORDER BY name LIMIT 5") List<Item> few(List<Long> ids);
                @Rule("[many :> ?id ?name]; [limit 5]") List<Item> some(List<Long> ids);
                @Rule("[items :> id=?id]; [few(?id) :> ?id ?result]") List<String> limitedQuery(); //! [SourceArguments] few limits its rows
                @Rule("[items :> id=?id]; [some(?id) :> ?id ?result]") List<String> limitedRule(); //! [SourceArguments] some limits its rows
                @Rule("[few :> ?id ?name]") List<Item> wrapped(List<Long> ids);
                @Rule("[items :> id=?id]; [wrapped(?id) :> ?id ?result]") List<String> limitedInside(); //! [SourceArguments] few limits its rows
                @Rule("[items :> ?id ?name]; [limit 5]") List<Item> best();
                @Rule("[many :> ?id ?name]; [best :> id=?id]") List<Item> amongBest(List<Long> ids);
                @Rule("[items :> id=?id]; [amongBest(?id) :> ?id ?result]") List<String> limitedApartFromTheValues();
                default void byName(String nme) {}
                default void byCause(NumberFormatException cause) {}
                default void mistyped(String id) {}
                default void early(int size) {}
                default Stream<String> lazy() { return Stream.of(); }
                @Rule("[items :> id=?id]; [many(?id) :> name=?result]") List<String> a(); //! [SourceArguments] Bind that component to ?id
                @Rule("[many(?id) :> ?id ?result]") List<String> b(); //! [SourceArguments] another predicate must bind it first
                @Rule("[items :> ?id ?result]; [mixed(?id, ?result) :> id=?id]") List<String> c(); //! [SourceArguments] collections for all
                @Rule("[items :> id=?id]; [one(?id, 2) :> name=?result]") List<String> d(); //! [SourceArguments] is given 2 arguments
                @Rule("[items :> id=?id]; [rows(?id) :> name=?result]") List<String> e(List<Item> rows); //! [SourceArguments] only a method
                @Rule("[items :> ?id !!result]; [many(?id) :> ?id !!b]") List<String> f(); //! [SourceArguments] a full join
                @Rule("[items :> id=?id]; [one(?id + 1) :> name=?result]") List<String> g(); //! [RuleSyntax] Write ?id + 1 :> ?key
                @Rule("[items :> id=?id]; [one(?id,) :> name=?result]") List<String> h(); //! [RuleSyntax] An argument is missing
                @Rule("[items :> name=?n]; [one(?n) :> name=?result]") List<String> i(); //! [TypeMismatch] one's parameter id takes long
                @Rule("[many(1) :> name=?result]") List<String> j(); //! [TypeMismatch] many's parameter ids takes
                @Rule("[items :> id=?id]; [mixed(?id) :> ?id ?result]") List<String> k(); //! [UnboundName] name
                @Rule("[items :> id=?id]; [streamed(?id, words) :> name=?result]") List<String> l(Stream<String> words); //! [SourceArguments] read only once
                @Rule("[items :> id=?id]; [risky(?id) :> name=?result]") List<String> m(); //! [UndeclaredException] IOException
                @Rule(trap = "byName", value = "[items :> name=?name]; ?name :> ?result") List<String> n(); //! [UnboundName] Did you mean name?
                @Rule(trap = "byCause", value = "[items :> name=?result]") List<String> o(); //! [UnboundName] declare a RuleException
                @Rule(trap = "mistyped", value = "[items :> ?id ?result]; ?id > 0") List<String> p(); //! [TypeMismatch] mistyped's parameter id
                @Rule(trap = "early", value = "[items :> name=?n]; ?n.length() :> int ?size; ?size :> ?result") List<Integer> q(); //! [TypeMismatch] take Integer size
                @Rule(trap = "lazy", value = "[items :> name=?result]") List<String> r(); //! [TypeMismatch] Let it return void
                @Rule(trap = "erly", value = "[items :> name=?result]") List<String> s(); //! [UnknownMethod] Did you mean early?
                }
                """);
    }
}
