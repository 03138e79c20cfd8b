package dev.twinstar.processor;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RuleDiagnosticsTest {
    private static final String BASE = """
            record Item(long id, String name, Integer stock) {} record Out(long id) {} record Name(String first, String last) {} \
            interface Base { default List<Item> items() { return List.of(); } default List<Item> others() { return List.of(); } \
            default List<String> lines() { return List.of(); } } \
            """;

    private static String source(String methods) {
        return BASE + "@Queries interface Jobs extends Base { " + methods + "}";
    }

    /** Each line is a rule that returns a list of Out, and the comment that {@link Sources} expects. */
    private static void check(String rules) {
        AtomicInteger number = new AtomicInteger();
        Sources.check(source(rules.lines()
                .map(line -> line.split(" (?=//! )", 2))
                .map(parts -> "@Rule(\"%s\") List<Out> rule%d(); %s\n"
                        .formatted(parts[0].replace("\"", "\\\""), number.incrementAndGet(), parts[1]))
                .collect(Collectors.joining())));
    }

    @Test
    void aMistakeUnderlinesItsPredicateAndAllAreReported() {
        Compilation compilation = Sources.javac().compile(Sources.file("app.Source", source("""
                @Rule("[items :> id=?id name=?name];\\n  ?nme.isBlank(); [others :> ?id]") List<Out> rule();""")));

        assertThat(Sources.messages(compilation))
                .map(message -> message.replaceAll("(?m)^ +(?=\\?)|^ {6}", ""))
                .containsExactly("""
                1: [UnboundVariable] No predicate binds ?nme. Did you mean ?name? If this is a ternary, put a space after the question mark.
                ?nme.isBlank(); [others :> ?id]
                ^^^^^^^^^^^^^^""", """
                1: [PositionCount] Item has 3 components (id, name, stock), and this has 1 positions. Write _ for one that is not needed, or name them, as in id=?x.
                ?nme.isBlank(); [others :> ?id]
                                ^^^^^^^^^^^^^^^""");
    }

    @Test
    void syntax() {
        check("""
                ;; //! [RuleSyntax] has no predicate
                [items :> id=?id] ?id > 0 //! [RuleSyntax] Put a semicolon after each
                [items :> id=?a]; ?a :> ?b ?b :> ?id //! [RuleSyntax] Put a semicolon after each
                [items :> id=?id; ?id > 0 //! [Unclosed] This [ has no partner
                [items :> id=?id]; f(?id)) //! [Unclosed] This ) has no partner
                [items :> id=?id name="x] //! [Unclosed] This " has no partner
                [items() :> id=?id] //! [RuleSyntax] the bare name
                [items ?id] //! [RuleSyntax] then :> and positions
                [items :> ?id, _, _] //! [RuleSyntax] Put spaces between positions
                [items :> id=?id _] //! [RuleSyntax] every position, or of none
                [items :> id=id] //! [RuleSyntax] For a variable, write ?id
                [items :> id=?id name=?#n] //! [RuleSyntax] Bind ?n here
                [items :> id=?a]; [sum :> ?id] //! [RuleSyntax] sum needs an expression
                [items :> id=?a]; [collect ?a :> ?id] //! [RuleSyntax] Write [collect(collector)
                [items :> id=?a]; [collect(by(?a)) ?a :> ?id] //! [RuleSyntax] can use no variable
                [items :> id=?id]; ?id |> f(1) > g(2) //! [RuleSyntax] It binds loosest
                [items :> id=?id]; ?id |> f(1).g(2) //! [RuleSyntax] comes one call
                [items :> id=?id]; ?id |> ((a, b) -> a) //! [RuleSyntax] one parameter
                """);
    }

    @Test
    void whatPeopleTryFirstIsAnsweredWithTheFix() {
        check("""
                [items :> id=?id]; [or ?id > 1, ?id < 0] //! [RuleSyntax] write || in a filter
                [or [items :> id=?id] [others :> id=?id]] //! [RuleSyntax] several @Rule annotations
                [union [items :> id=?id] [others :> id=?id]] //! [RuleSyntax] several @Rule annotations
                [items :> id=?id]; ?id > 1 or ?id < 0 //! [RuleSyntax] Write || for or
                [items :> id=?id]; [sort ?id desc] //! [RuleSyntax] write [order ?id desc]
                [items :> ?id ?name _]; [order by ?id, ?name] //! [RuleSyntax] write [order ?id ?name]
                [items :> id=?id]; ORDER BY ?id //! [RuleSyntax] write [order ?id]
                [items :> id=?id]; [group by ?id] //! [RuleSyntax] are the key of its groups
                [items :> id=?id]; [distinct ?id] //! [RuleSyntax] return a Set
                [items :> id=?id]; [where ?id > 1] //! [RuleSyntax] Write ?id > 1.
                [items :> id=?id]; where ?id > 1 //! [RuleSyntax] Write ?id > 1.
                [items :> name=?n]; [count :> ?id]; [having ?id > 1] //! [RuleSyntax] Write ?id > 1.
                [items :> id=?id]; [not exists others :> id=?id] //! [RuleSyntax] Leave out exists
                [items :> id=?id]; exists [others :> id=?id] //! [RuleSyntax] Write [exists source :> id=?x]
                [items :> id=?id]; [not [others :> id=?id]] //! [RuleSyntax] Write [not source :> id=?x]
                [items :> id=?id]; [left join others :> id=?id] //! [RuleSyntax] bind a variable with !!
                [items :> name=?n]; count(distinct ?n) :> ?id //! [RuleSyntax] Write [count distinct ?n :> ?id]
                [items :> name=?n]; [count(distinct ?n) :> ?id] //! [RuleSyntax] Write [count distinct ?n :> ?id]
                [items :> name=?n]; [count(*) :> ?id] //! [RuleSyntax] Write [count :> ?id]
                [items :> id=?a]; sum(?a) :> ?id //! [RuleSyntax] Write [sum ?a :> ?id]
                [items :> id=?id]; count(*) > 1 //! [RuleSyntax] Write [count :> ?n]
                """);
    }

    @Test
    void existsDistinctAndConditions() {
        check("""
                [items :> name=?n]; [exists others :> id=?id name=?n] //! [UnboundVariable] Only an exists binds ?id
                [items :> id=?id]; [exists others :> id=?id name=!!n] //! [InvalidVariable] without not or exists
                [items :> id=?id]; [exists others :> name=?n]; ?n.isEmpty() //! [CrossJoin]
                [items :> id=?a]; [count distinct :> ?id] //! [RuleSyntax] An expression follows distinct
                [items :> id=?a]; [max distinct ?a :> ?id] //! [RuleSyntax] Only count, sum and avg
                [items :> ?a ?b _]; [count distinct ?a, ?b :> ?id] //! [RuleSyntax] List.of(?a, ?b)
                [items :> name=?n]; ?n.toCharArray() :> char[] ?c; [count distinct ?c :> ?id] //! [TypeMismatch] ?c is an array
                [items :> id=?id]; [others :> ?id !!n _ if] //! [RuleSyntax] One condition follows if
                [items :> id=?id]; [others :> ?id _ !!s on !!s > 1] //! [RuleSyntax] Write if !!s > 1
                [items :> id=?a]; ?a :> ?id if ?a > 1 //! [RuleSyntax] Only a generator takes if
                [items :> id=?a]; [sum ?a if ?a > 1 :> ?id] //! [RuleSyntax] condition ? value : null
                [items :> id=?id]; [others :> ?id !!n _ if ?id] //! [TypeMismatch] a filter takes boolean
                [items :> id=?id]; [others :> ?id !!n ?s if ?s > 0]; ?s < 9 //! [InvalidVariable] Write !!s
                [items :> id=?id]; [not others :> ?id _ ?s]; [others :> ?id !!n _ if ?s > 0] //! [UnboundVariable] Only a negation binds ?s
                [items :> id=?id]; [others :> ?id !!n _ if ?size > 0]; (!!n).length() :> ?size //! [Cycle] waits for !!n
                [items :> ?id !!a _]; [others :> ?id !!b _ if ?size > 0]; (!!a).length() :> ?size //! [Cycle] waits for ?size
                [items :> ?id !!a _]; [others :> ?id !!b _]; [items :> ?id !!c _ if ?id > 0] //! [AmbiguousJoin] only between two generators
                """);
    }

    @Test
    void namesAndVariables() {
        check("""
                [itms :> id=?id] //! [UnboundName] itms is neither a parameter of rule1() nor a method. Did you mean items?
                [items :> ident=?id] //! [UnknownComponent] Item has no component ident
                [lines :> ?id ?more] //! [PositionCount] String is a plain value
                [items :> id=?ids] //! [UnboundVariable] The result, Out, takes ?id, which no predicate binds. Did you mean that by ?ids?
                [items :> id=?id]; ?id > 0 ?id2 : false //! [UnboundVariable] put a space after the question mark
                [items :> id=?id stock=!stock]; !stok != null //! [UnboundVariable] Did you mean !stock?
                [items :> id=?id name=?name]; !name.isEmpty() //! [InvalidVariable] to negate it, write !?name
                [items :> id=?id name=!name]; !!name.isEmpty() //! [InvalidVariable] write !(!name)
                [items :> id=?id]; [others :> id=!id] //! [InvalidVariable] one sigil throughout
                [items :> id=?id name=!!n]; [others :> id=?id name=!!n] //! [InvalidVariable] bound once
                [items :> id=?id]; [others :> ?id !!n ?stock]; ?stock > 0 //! [InvalidVariable] Write !!stock
                [items :> name=?n]; [not others :> id=?id name=?n] //! [UnboundVariable] Only a negation binds ?id
                [items :> id=?id]; [not others :> ?id ?n _]; ?n.length() :> ?size //! [UnboundVariable] Only a negation binds ?n
                [items :> id=?id]; [not others :> ?id ?a _]; [not items :> ?id ?b _]; ?a.equals(?b) //! [UnboundVariable] two negations
                [items :> id=?id]; ?id :> Nmae ?a ?b //! [UnknownType] Nmae
                """);
    }

    @Test
    void joinsThatAreMissingAmbiguousOrCircular() {
        check("""
                [items :> id=?id]; [others :> id=?other]; ?id == ?other //! [CrossJoin] others shares no variable
                [items :> id=?id]; [not others :> id=?other] //! [CrossJoin]
                [items :> id=?id]; [others :> name=!!n] //! [CrossJoin]
                [items :> id=?a]; [max ?a :> ?id]; [others :> ?id ?n _]; [lines :> ?n] //! [CrossJoin] only with others, which binds an aggregate
                [items :> id=?id]; List.of(1) :>* int ?n //! [CrossJoin]
                [items :> id=?id]; ?b + 1 :> ?a; ?a + 1 :> ?b //! [Cycle] This waits for ?b
                [items :> id=?a]; [count :> ?n]; [max ?n :> ?id] //! [Cycle] an aggregate of aggregates
                [items :> id=?id]; [count :> ?id] //! [Cycle] no other generator
                [rule9 :> id=?id] //! [InvalidRecursion] rule9 reads rule9
                [items :> id=?id]; [others :> ?id !n !!a]; [items :> ?id !n !!b] //! [AmbiguousJoin] both optional and share !n
                [items :> ?id !!a _]; [others :> ?id !!b !s]; [items :> ?id !!c !s] //! [AmbiguousJoin] only some have !s
                """);
    }

    @Test
    void types() {
        check("""
                [items :> id=?id]; [lines :> ?id] //! [TypeMismatch] ?id is String here and long elsewhere
                [items :> id=?id]; [not lines :> ?id] //! [TypeMismatch] never equal
                [items :> id=?id name=5] //! [TypeMismatch] 5 cannot equal a String
                [items :> id=?id stock="5"] //! [TypeMismatch] cannot equal a Integer
                [items :> id=?id stock=1.5] //! [TypeMismatch] 1.5 cannot equal
                [items :> id=?id]; ?#id > 0 //! [TypeMismatch] Leave out the #
                [items :> id=?id]; ?id //! [TypeMismatch] a filter takes boolean
                [items :> name=?id] //! [TypeMismatch] ?id is String, and its place in the result takes long
                [items :> id=!id] //! [TypeMismatch] !id may be null
                [items :> name=?n]; [sum ?n :> ?id] //! [TypeMismatch] sum takes primitive numbers or BigDecimal, not String
                [items :> id=?id]; [sum ?id * 2 :> ?s]; ?s > 0 //! [TypeNeeded] as in :> long ?s
                [items :> id=?id]; ?id * 2 :> ?k; [count :> ?n]; ?k > ?n //! [TypeNeeded] ?k must be stored
                [items :> ?id ?a _]; [lines :> ?b]; ?a.strip() :> ?k; ?b.strip() :> ?k //! [TypeNeeded] ?k
                [items :> ?id _ !a]; [others :> ?id _ !b]; !a != !b //! [TypeMismatch] !a is a Integer, which == and != compare by identity
                [items :> ?id ?name _]; ?id > 0 && ?name == "x" //! [TypeMismatch] Write Objects.equals
                [items :> ?id !n _]; lines().stream().anyMatch(n -> !n.isEmpty()) //! [InvalidVariable] or the negation of this expression's own n
                [items :> id=?id]; split(?id) :> ?a ?b //! [TypeNeeded] Write its type after the arrow
                """);
    }

    @Test
    void aNumberThatALookupCouldNeverMatchIsAnError() {
        Sources.check(source("""
                Set<Integer> SMALL = Set.of(1);
                @Rule("[ints :> ?id]; [items :> id=?id]; names.get(?id) != null") List<Out> joined(int[] ints, Map<Integer, String> names); //! [TypeMismatch] ?id is long, and to match anything this get takes Integer
                @Rule("[items :> id=?id]; !SMALL.contains(?id)") List<Out> constant(); //! [TypeMismatch] this contains takes Integer
                @Rule("[items :> ?id _ ?s]; totals.containsValue(?s)") List<Out> value(Map<Integer, Long> totals); //! [TypeMismatch] ?s is int
                @Rule("[items :> ?id _ !s]; Objects.equals(?id, !s)") List<Out> equal(); //! [TypeMismatch] this equals takes Integer
                @Rule("[items :> ?id _ !s]; Objects.equals(!s, 5L)") List<Out> literal(); //! [TypeMismatch] this equals takes long
                @Rule("[items :> ?id _ ?s]; prices.indexOf(?s) > 0") List<Out> decimal(List<java.math.BigDecimal> prices); //! [TypeMismatch] takes BigDecimal
                @Rule("[items :> ?id _ ?s]; ids.get(?s) > 0 && ids.contains(?id) && SMALL.contains(?s)") List<Out> right(List<Long> ids);
                """));
    }

    @Test
    void whatNoAuthorMeansIsAWarning() {
        check("""
                [items :> id=?id]; [not others :> id=?id name=?name] //! [UnusedVariable] ?name is used nowhere else
                [items :> ?id ?name _]; [others :> ?id ?nme _]; !?name.isEmpty() //! [UnusedVariable] ?nme
                [items :> ?id !name _] //! [UnusedVariable] !name is used nowhere else
                [items :> ?id ?name _]; ?name.trim() :> ?trimmed //! [UnusedVariable] remove the map
                [items :> ?id ?name _]; [max ?#name :> ?most]; ?#name == ?most //! [AggregateOfKey] ?#name is part
                [items :> stock=?s]; [sum ?s :> ?all]; 100 * ?s / ?all :> ?id //! [AggregateOfKey] uses ?s beside its sum
                [items :> stock=?s]; [sum ?s > 0 ? ?s * ?s : 0 :> ?id] //! [IntOverflow] Write (long) ?s * ?s
                [items :> stock=?s]; ?s * 1000 :> long ?grams; [sum ?grams :> ?id] //! [IntOverflow] ?s * 1000 is computed as an int
                [items :> ?id _ ?stock]; [max ?stock :> ?most]; ?stock == ?most //! [AggregateOfKey] ?stock is part of the groups' key
                [items :> name=?name]; !?name.isEmpty(); UUID.randomUUID().hashCode() :> ?id //! [RunsOnce] randomUUID
                [items :> ?id !name _]; !name.isEmpty() //! [LooksNegated] write (!name)
                [items :> ?id !name _]; !name != null && !name.trim().regionMatches(0, "a", 0, 1) //! [LooksNegated]
                [items :> ?id _ _]; [others :> ?id !!name _]; (!!name.isBlank()) //! [LooksNegated] (!!name)
                [items :> ?id _ _]; Boolean.valueOf(?id > 0) :> !flag; !flag //! [LooksNegated] (!flag)
                """);
        Sources.check(source("""
                @Rule("[items :> ?id !name _]; !name != null && !(!name.isEmpty()) && (!name).isBlank() && !name.length() > 1") List<Out> clear();
                @Rule("[items :> stock=?s]; [sum ?s * ?s :> long ?a]; [sum ?s > 0 ? (long) ?s * ?s : 0 :> long ?b]; ?a + ?b :> ?id") List<Out> wide();
                @Rule("[items :> ?id _ ?stock]; [others :> ?id _ ?stock]; Math.random() < ?id") List<Out> used();
                """));
    }

    @Test
    void comparisonsThatMayDisagreeWithAJoinAreWarnings() {
        Sources.check(source("""
                record Price(long id, java.math.BigDecimal a, java.math.BigDecimal b, byte[] c) {} default Set<Integer> known() { return Set.of(); }
                @Rule("[ints :> ?id]; [items :> id=?id]; known().contains(?id)") List<Out> unseen(int[] ints); //! [WidenedKey] ?id is long
                @Rule("[ints :> ?id]; [items :> id=?id]; ?id + 1 :> ?next; small.contains(?next)") List<Out> computed(int[] ints, Set<Integer> small); //! [WidenedKey]
                @Rule("[ints :> ?id]; [items :> id=?id]; known().contains((int) ?id) && large.contains(?id + 1)") List<Out> right(int[] ints, Set<Long> large);
                @Rule("[prices :> ?id ?a ?b _]; !Objects.equals(?a, ?b)") List<Out> objects(List<Price> prices); //! [EqualsUnlikeJoin] a.compareTo(b) == 0
                @Rule("[prices :> ?id ?a _ _]; ?a.equals(BigDecimal.ONE)") List<Out> method(List<Price> prices); //! [EqualsUnlikeJoin]
                @Rule("[prices :> ?id _ _ ?c]; Objects.equals(?c, key)") List<Out> bytes(List<Price> prices, byte[] key); //! [EqualsUnlikeJoin] Arrays.equals
                @Rule("[prices :> ?id !a !b _]; Objects.compare(!a, !b, Comparator.nullsFirst(BigDecimal::compareTo)) == 0") List<Out> advised(List<Price> prices);
                """));
        Sources.check(source("""
                record Price(long id, java.math.BigDecimal a, java.math.BigDecimal b) {}
                @Rule("[prices :> ?id ?a ?b]; ?a != ?b") List<Out> identity(List<Price> prices); //! [TypeMismatch] Write a.compareTo(b) == 0
                """));
    }

    @Test
    void signatures() {
        Sources.check(source("""
                @Rule("[items :> id=?id]") void nothing(); //! [ReturnType]
                @Rule("[items :> id=?id]") List<Long> plain(); //! [UnboundVariable] takes ?result
                @Rule("[items :> id=?id]") List<Out> clash(long id); //! [InvalidVariable] has the name of a parameter
                @Rule("[items :> id=?id]") List<Out> idle(long least); //! [UnusedParameter] never uses least
                @Rule("[least :> ?id]") List<Out> single(long least); //! [TypeMismatch] which has no rows
                @Rule("[ids :> ?id]; ids.count() > 0") List<Out> twice(Stream<Long> ids); //! [InvalidInput] only once
                default List<Long> file(String path) throws java.io.IOException { return List.of(); }
                @Rule("[file :> ?id]") List<Out> undeclared(String path); //! [UndeclaredException]
                @Rule("[file :> ?id]") List<Out> unbound() throws Exception; //! [UnboundName] needs path
                @Rule("[items :> id=?id]") @Query("SELECT 1") List<Out> both(); //! [ConflictingStatements]
                @Rule("[items :> id=?id]") default void withBody() {} //! [MisplacedAnnotation]
                """));
    }

    @Test
    void limits() {
        String start = "[items :> id=?id]; ";
        check(Stream.of(
                        "(".repeat(5000) + "?id > 0" + ")".repeat(5000) + " //! [TooLarge] nested more than 100 deep",
                        "?id > 0;".repeat(101) + " //! [TooLarge] more than 100 predicates",
                        "?id" + " + 1".repeat(600) + " > 0 //! [TooLarge] 1000 tokens in one predicate",
                        "1;".repeat(9000) + " //! [TooLarge] more than 8000 tokens",
                        "?id" + " |> f".repeat(101) + " //! [TooLarge] threads",
                        "[others :> id=?id];".repeat(20) + " //! [TooLarge] more than 20 generators")
                .collect(Collectors.joining("\n" + start, start, "")));
    }

    @Test
    void whatIsJustWithinTheLimitsCompiles() {
        Sources.check(source(Stream.of(
                        "(".repeat(99) + "?id > 0" + ")".repeat(99),
                        "?id" + " + 1".repeat(495) + " > 0",
                        "?id" + " |> (v -> v + 1)".repeat(99) + " :> ?more; ?more > 0",
                        "[others :> id=?id];".repeat(19) + "?id > 0;".repeat(80))
                .map(rest -> "@Rule(\"[items :> id=?id]; %s\") List<Out> rule%d();".formatted(rest, rest.length()))
                .collect(Collectors.joining())));
    }

    @Test
    void aMistakeInJavaIsShownBesideItsPredicate() throws IOException {
        Compilation compilation = Sources.javac().compile(Sources.file("app.Source", source("""
                @Rule("[items :> ?id ?name _]; ?name.lenght() > 3") List<Out> rule();""")));

        Diagnostic<? extends JavaFileObject> error = compilation.errors().get(0);
        assertThat(error.getSource()
                        .getCharContent(true)
                        .toString()
                        .lines()
                        .skip(error.getLineNumber() - 1)
                        .findFirst()
                        .orElseThrow())
                .endsWith("// ?name.lenght() > 3");
    }

    @Test
    void aCommentQuotesEachPredicateOnceWhereItsCodeBegins() throws IOException {
        List<String> predicates =
                List.of("[items :> ?a ?name _]", "?#name > 0", "?a * 2 :> long ?b", "[sum ?b :> ?id]");
        Compilation compilation =
                Sources.check(source("@Rule(\"" + String.join("; ", predicates) + "\") List<Out> rule();"));

        assertThat(comments(Sources.generated(compilation, "app.JobsImpl").lines()))
                .isEqualTo(predicates);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "?a * 1.5 :> ?id",
                "?a * 1.5 :> long ?id",
                "[sum ?name.lenght() :> long ?id]",
                "?name.split(1) :>* ?id"
            })
    void theLastCommentUpToAMistakeQuotesThePredicateAtFault(String predicate) throws IOException {
        String rule = "[items :> ?a ?name _]; " + predicate + "; ?id > 0 && ?name != null";
        Compilation compilation = Sources.javac()
                .compile(Sources.file("app.Source", source("@Rule(\"" + rule + "\") List<Out> rule();")));

        Diagnostic<? extends JavaFileObject> error = compilation.errors().get(0);
        assertThat(comments(error.getSource()
                        .getCharContent(true)
                        .toString()
                        .lines()
                        .limit(error.getLineNumber())))
                .last()
                .isEqualTo(predicate);
    }

    private static List<String> comments(Stream<String> lines) {
        return lines.filter(line -> line.contains(" // "))
                .map(line -> line.split(" // ", 2)[1])
                .toList();
    }

    @Test
    void aValueOfUnseenTypeThatCouldNotMatchOrFitIsAnError() {
        for (String rule : List.of(
                "[items :> id=?a]; ?a * 1.5 :> ?id",
                "[items :> id=?id]; ?id + 1 :> ?k; [not lines :> ?k]",
                "[items :> id=?id]; ?id * 1.5 :> !k; [not others :> stock=!k]",
                "[items :> ?id ?name _]; ?name.charAt(0) :> ?c; [not others :> stock=?c]",
                "[items :> id=?id]; ?id * 1.5 :> double ?d; ?id + 1 :> ?d",
                "[items :> ?id ?name _]; ?name.trim() == Long.valueOf(?id)",
                "[items :> id=?a]; [sum ?a * 0.5 :> ?id]")) {
            Compilation compilation = Sources.javac()
                    .compile(Sources.file("app.Source", source("@Rule(\"" + rule + "\") List<Out> rule();")));
            assertThat(Sources.messages(compilation))
                    .as(rule)
                    .singleElement()
                    .asString()
                    .containsAnyOf("incompatible types", "possible lossy conversion", "incomparable types");
        }
    }

    @Test
    void usersTextStaysTextInCommentsAndTheJavadocShowsThePlan() throws IOException {
        Compilation compilation = Sources.check(source("""
                @Rule("[items :> ?id ?name _]; !?name.equals(\\"*/ <b> @code $L \\\\\\\\u000a \\\\u0041 é\\")") List<Out> rule();
                """));

        assertThat(Sources.generated(compilation, "app.JobsImpl"))
                .contains(
                        "* Flattened:",
                        "* [items :&gt; id=?id name=?name];",
                        "* filter !?name.equals(\"*&#47; &lt;b&gt; &#64;code $L");
    }

    @Test
    void damagedRulesNeverCrashTheProcessor() {
        List<String> valid = List.of(
                "[items :> ?id ?name !stock]; [not others :> id=?id name=?n]; ?n.length() > ?#name; !stock == null || !?name.isEmpty()",
                "[items :> id=?a name=\"x\"]; [others :> ?a !!n _]; [sum ?a * 2 :> long ?s]; [collect(Collectors.toList()) !!n :> List<String> ?l]; ?s + ?l.size() :> ?id",
                "[lines :> ?line]; ?line.split(\" \") :>* ?w; new Name(?w, ?w) :> Name ?f _; ?f |> Objects.hash(1) |>> Math.max(2) |> (v -> v + 1L) :> ?id",
                "[items :> ?a _ ?s]; [exists others :> ?a ?n _ if ?n.isEmpty()]; [others :> ?a _ !!t if !!t > ?s]; [count distinct !!t :> ?id]",
                "[items :> ?id !!a _]; [others :> ?id !!b 3]; List.of(1L) :>* ?id; [avg !!#a :> !m]; [min !!b :> ?least]");
        List<String> pieces = valid.stream()
                .flatMap(rule -> Stream.of(rule.split("(?<=[ ;()\\[\\]=])|(?=[ ;()\\[\\]=])", -1)))
                .filter(piece -> !piece.isEmpty())
                .toList();
        Random random = new Random(8);
        StringBuilder methods = new StringBuilder();
        int count = Integer.getInteger("mutations", 1500);
        for (int i = 0; i < count; i++) {
            StringBuilder rule = new StringBuilder(valid.get(random.nextInt(valid.size())));
            for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
                int at = random.nextInt(rule.length());
                rule.replace(
                        at,
                        at + random.nextInt(4),
                        random.nextInt(3) == 0 ? "" : pieces.get(random.nextInt(pieces.size())));
            }
            // An interface each, so that those without a mistake are written too.
            methods.append("@Queries interface M%d extends Base { @Rule(\"%s\") List<Out> rule(); }\n"
                    .formatted(i, rule.toString().replace("\"", "\\\"")));
        }

        Compilation compilation =
                Sources.javac("-proc:only", "-Xmaxerrs", "99999").compile(Sources.file("app.Source", BASE + methods));

        assertThat(compilation.errors())
                .filteredOn(error -> error.getSource().getName().endsWith("Source.java"))
                .hasSizeBetween(count / 2, count * 3)
                .allMatch(error -> error.getMessage(Locale.ROOT).startsWith("["));
    }
}
