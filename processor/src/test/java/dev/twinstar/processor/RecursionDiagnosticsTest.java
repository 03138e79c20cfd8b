package dev.twinstar.processor;

import org.junit.jupiter.api.Test;

class RecursionDiagnosticsTest {
    @Test
    void mistakesInUnionsAndRecursions() {
        Sources.check("""
                record Edge(int from, int to) {} record Blob(int id, List<byte[]> data) {} class Node {} record Held(Node node) {}
                record Own(int[] data) { public boolean equals(Object o) { return true; } public int hashCode() { return 0; } }
                @Queries interface Jobs {
                default List<Edge> edges() { return List.of(); }
                default Stream<Edge> flow() { return Stream.of(); }

                @Rule("[edges :> ?result _]")
                @Rule("[edges :> _ ?result]; ?typo > 0") //! [UnboundVariable] No predicate binds ?typo
                @Rule("[edges :> ?a ?b]; ?a > ?b") //! [UnboundVariable] ?result
                List<Integer> placed();
                @Rule("[in :> ?result]") @Rule("[in :> ?result]")
                List<Integer> twice(Stream<Integer> in); //! [InvalidInput] these @Rules would read it several times
                default Stream<Integer> passed(Stream<Integer> in) { return in; }
                @SuppressWarnings("twinstar:RepeatedStream") @Rule("[passed :> ?result]") @Rule("[passed :> ?result]")
                List<Integer> passedTwice(Stream<Integer> in); //! [InvalidInput] in can be read only once
                @Rule("[flow :> ?result _]") //! [RepeatedStream] each of the @Rules of opened calls it
                @Rule("[flow :> _ ?result]") List<Integer> opened();
                @Rule("a :> ?result") @Rule("b :> ?result") List<Integer> spare(int a, int b, int c); //! [UnusedParameter] c
                @Rule("[edges :> ?to ?from]")
                @Rule("[edges :> ?from ?to]; [order ?to desc]") //! [RuleSyntax] @Rule("[sorted :> ?from ?to]; [order ?to desc]")
                @Rule("[edges :> ?from ?to]; [top 1 per ?from by ?to]") //! [RuleSyntax] ; [top 1 per ?from by ?to]
                List<Edge> sorted();
                @Rule("1 :> ?result") @Rule("[cut :> ?result]; [limit 5]") Set<Integer> cut(); //! [Cycle] cut reads cut, through an order
                @Rule("n :> ?result") @Rule("[edges :> ?a _]; [given(?a) :> ?result]") Set<Integer> given(int n); //! [Cycle] given reads given, with arguments
                default void reject(RuleException failure) {}
                @Rule("[edges :> ?from ?to]")
                @Rule(value = "[trapped :> ?from ?via]; [trapped :> ?via ?to]", trap = "reject") //! [InvalidRecursion] would get a row twice
                Set<Edge> trapped();
                @Rule(value = "[edges :> ?result _]", trap = "again") Set<Integer> again(); //! [Cycle] again reads again, through a trap
                @Rule("[edges :> ?result _]; [limit 5]") @Rule("[seeded :> ?result]") Set<Integer> seeded(); //! [RuleSyntax] [limit 5]
                @Query("SELECT 1") @Rule("1 :> ?result") @Rule("2 :> ?result") int both(); //! [ConflictingStatements] @Rule
                @Rule("1 :> ?result") @Rule("2 :> ?result") default int body() { return 1; } //! [MisplacedAnnotation] @Rule

                @Rule("[edges :> ?result _]; [not lost :> ?result]") Set<Integer> won(); //! [Cycle] won reads lost reads won, through a negation
                @Rule("[won :> ?result]") Set<Integer> lost();
                @Rule("[edges :> ?from ?to]")
                @Rule("[edges :> ?from ?to]; [outer :> ?to !!x]; !!x == null") //! [Cycle] outer reads outer, through an outer join
                Set<Edge> outer();
                @Rule("1L :> ?result") @Rule("[total :> ?n]; [sum ?n :> ?result]") Set<Long> total(); //! [Cycle] through an aggregate
                @Rule("1 :> ?result") @Rule("[edges :> ?a ?result]; [exists some :> ?a]") Set<Integer> some(); //! [Cycle] Leave that word out
                default List<Integer> copy(Set<Integer> copied) { return List.copyOf(copied); }
                @Rule("1 :> ?result") @Rule("[copy :> ?result]") Set<Integer> copied(); //! [Cycle] copy takes all the rows of copied
                @Rule("1 :> ?result") @Rule("[listed :> ?result]") List<Integer> listed(); //! [InvalidRecursion] Let listed return Set<Integer>
                @Rule("[unborn :> ?result]") Set<Integer> unborn(); //! [InvalidRecursion] can never have a row
                @Rule("[in :> ?id ?data]") @Rule("[blobs :> ?id ?data]") Set<Blob> blobs(List<Blob> in); //! [InvalidRecursion] the array byte[] in Blob.data
                @Rule("[in :> ?node]") @Rule("[held :> ?node]") Set<Held> held(List<Held> in); //! [InvalidRecursion] Node in Held.node, which lacks equals
                @Rule("[in :> ?data]") @Rule("[own :> ?data]") Set<Own> own(List<Own> in);
                default int n() { return 1; }
                @Rule("n :> ?result") @Rule("[without :> ?result]") Set<Integer> with(int n);
                @Rule("[with :> ?result]") Set<Integer> without(); //! [InvalidRecursion] parameters of the same names and types
                @Rule("1 :> ?result") @Rule("[guarded :> ?result]") Set<Integer> unguarded();
                @When(before = "n") //! [InvalidRecursion] would skip this @When
                @Rule("[unguarded :> ?result]") Set<Integer> guarded();
                @Rule("1 :> ?result")
                @Rule("[edges :> ?a ?result]; [flow :> ?a ?b]; ?result + ?b :> ?k; [keyed :> ?k]") //! [InvalidRecursion] Each new row of keyed
                Set<Integer> keyed();
                @RecursionLimit(rows = 0) @Rule("1 :> ?result") @Rule("[none :> ?result]") Set<Integer> none(); //! [OutOfRange] rows must be
                @RecursionLimit @Rule("1 :> ?result") int flat(); //! [InvalidRecursion] has no effect
                @RecursionLimit default void plain() {} //! [InvalidRecursion] has no effect
                }""");
    }
}
