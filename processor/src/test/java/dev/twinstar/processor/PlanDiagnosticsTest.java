package dev.twinstar.processor;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PlanDiagnosticsTest {
    private static final String SALES = """
            record Sale(long id, long total) {} \
            interface Base { \
            @Query("SELECT ** FROM sale") List<Sale> sales(); \
            @Query("SELECT count(*) FROM other") long others(); \
            @Update("DELETE FROM sale") int clear(); \
            @Update("DELETE FROM log") void tidy(); \
            default void a(List<Sale> sales) {} default void b(List<Sale> sales) {} default void c(List<Sale> sales) {} \
            default void d(List<Sale> sales) {} default void e(List<Sale> sales) {} } \
            """;

    private static Compilation check(String methods) {
        return Sources.check(SALES + "@Queries interface Jobs extends Base { " + methods + "}");
    }

    @Test
    void namesMustBeBound() {
        check("""
                @Ordered({"a", "claer"}) void misspelt(); //! [UnknownMethod] Jobs has no method claer. Did you mean clear?
                default void twice() {} default void twice(int n) {}
                @Ordered("twice") void overloaded(); //! [AmbiguousMethod] twice could be twice() or twice(int n)
                private void hidden() {}
                @Ordered("hidden") void hides(); //! [Inaccessible] hidden is private
                @Ordered("toString") void ofObject(); //! [UnknownMethod] no method toString
                default void print(List<Sale> sale) {}
                @Ordered("print") void unbound(); //! [UnboundName] print(List<Sale> sale) needs sale, which is neither a parameter of unbound() nor a method. Did you mean sales?
                default void text(String others) {}
                @Ordered("text") void mistyped(); //! [TypeMismatch] takes others as String, but the result of others() is long
                @Ordered("a") void shadowed(String sales); //! [TypeMismatch] the parameter of shadowed is String
                default void ofVoid(Object tidy) {}
                @Ordered("ofVoid") void nothing(); //! [TypeMismatch] the result of tidy() is void
                @Ordered("a") void idle(int spare); //! [UnusedParameter] No step takes spare
                """);
    }

    @Test
    void resultsAreRecordsOfSteps() {
        check("""
                record Both(List<Sale> sales, long other) {}
                @Parallel Both misspelt(); //! [UnboundName] Both needs other, which is neither a parameter of misspelt() nor a method. Did you mean others?
                record Wrong(int others) {}
                @Parallel Wrong wrong(); //! [TypeMismatch] Wrong takes others as int
                @Parallel("a") long number(); //! [ReturnType] not long
                @Parallel void empty(); //! [NoSteps]
                record Count(long others) {}
                @Sequential({"others", "others"}) Count twice(); //! [AmbiguousMethod] others is listed twice
                """);
    }

    @Test
    void cyclesAreNamed() {
        check("""
                default int hen(int egg) { return 0; } default int egg(int hen) { return 0; }
                @Ordered("hen") void farm(); //! [Cycle] egg needs hen needs egg
                """);
        check("""
                @Ordered("pong") void ping();
                @Parallel({"a", "ping"}) void pong(); //! [Cycle] ping runs pong runs ping
                default void report(long counted) {}
                @When(success = "report") default long counted() { return 0; } //! [Cycle] counted runs counted
                """);
    }

    @Test
    void whatCannotBeSharedIsRefused() {
        check("""
                @Query("SELECT ** FROM sale") Stream<Sale> flow();
                default void drain(Stream<Sale> flow) {} default void sip(Stream<Sale> flow) {}
                @Ordered("drain") void streamed();
                @Ordered({"drain", "sip"}) void twoReaders(); //! [InvalidInput] only one call can read, but these take it: drain, sip
                @Parallel({"drain", "drain"}) void oneReaderTwice(); //! [InvalidInput] these take it: drain, drain
                default void sift(int id, Stream<Sale> flow) {}
                @Ordered("sift(each ids)") void repeated(int[] ids); //! [InvalidInput] sift(each ids) would read it for each element
                @Independent default Stream<Sale> kept() { return flow(); } default void reuse(Stream<Sale> kept) {}
                @Ordered("reuse") void once(); //! [InvalidInput] Remove @Independent
                default java.util.Iterator<Sale> cursor() { return null; } default void walk(Object cursor) {}
                @Ordered("walk") void iterated(); //! [InvalidInput] nothing could close
                @Ordered("flow") void leaks(); //! [InvalidStep] would leave open
                @Ordered({"drain", "sip"}) void passed(Stream<Sale> flow); //! [InvalidInput] flow can be read only once
                @Ordered("drain") void passedOnce(Stream<Sale> flow);
                default void told(int clear) {}
                @Ordered("told") void writes(); //! [InvalidInput] clear writes
                @Query("DELETE FROM sale RETURNING id") List<Long> taken(); default void show(List<Long> taken) {}
                @Ordered("show") void returning(); //! [InvalidInput] taken writes
                record Cleared(int clear) {} @Ordered Cleared cleared(); default void tell(Cleared cleared) {}
                @Ordered("tell") void nestedWrite(); //! [InvalidInput] cleared writes
                default <T> List<T> any() { return List.of(); } default void some(Object any) {}
                @Ordered("some") void generic(); //! [InvalidInput] any is generic
                default <N> void two(List<N> sales, N others) {}
                @Ordered("two") void inferred(); //! [InvalidStep] in several parameters
                default long risky() throws java.io.IOException { return 0; } default void use(long risky) {}
                @Ordered("use") void undeclared(); //! [UndeclaredException] risky throws IOException. Declare that on undeclared
                @Ordered("use") void declared() throws Exception;
                @When(before = "use") default void guarded() {} //! [UndeclaredException]
                @When(success = "use", failure = "use", parallel = "use") default void logged() {}
                """);
    }

    @Test
    void handlersGetOnlyOutcomesThatExist() {
        check("""
                @When(before = "by") @Update("DELETE FROM sale") void audited(String user, int idle); //! [UnusedParameter] never uses idle
                default void by(String user) {}
                default void saw(long result) {} default void caught(Throwable problem) {} default void any(Object result) {}
                @When(success = "saw") default void nothing() {} //! [UnboundName] nothing returns nothing
                @When(before = "saw") default long early() { return 0; } //! [UnboundName] only a success handler gets that
                @When(success = "caught") default long fine() { return 0; } //! [UnboundName] only a failure handler gets that
                @When(success = "saw") default String text() { return ""; } //! [TypeMismatch] the outcome of text is String
                @When(success = "saw", failure = "saw") default long both() { return 0; } //! [UnboundName] which a primitive cannot be
                default void picky(IllegalStateException problem) {}
                @When(failure = "picky") default void narrow() {} //! [UnboundName] its type must be Throwable
                @When(success = "any") @Query("SELECT ** FROM sale") Stream<Sale> flow(); //! [UnboundName] used up
                """);
    }

    @Test
    void annotationsThatWouldDoNothingAreRefused() {
        check("""
                @Ordered("a") default void withBody() {} //! [MisplacedAnnotation] @Ordered belongs on an abstract method
                @Ordered("a") @Parallel("b") void two(); //! [ConflictingStatements] both @Parallel and @Ordered
                @Ordered("a") @Update("DELETE FROM sale") void mixed(); //! [ConflictingStatements] both @Ordered and @Update
                @When(before = "a") static void fixed() {} //! [MisplacedAnnotation] @When belongs
                @Independent private void hidden() {} //! [MisplacedAnnotation] @Independent belongs
                """);
    }

    @Test
    void anInputSharedAcrossAWriteOfItsTableIsStale() {
        check("""
                @Ordered({"a", "clear", "b"}) void stale(); //! [StaleInput] sales reads sale and is shared across clear
                @Ordered({"clear", "a", "b"}) void writeFirst();
                @Ordered({"a", "b", "clear"}) void writeLast();
                @Ordered({"a", "tidy", "b"}) void otherTable();
                @Sequential({"a", "clear", "b"}) void fresh();
                @Ordered({"a", "writeFirst"}) void nested(); //! [StaleInput] across clear
                @Ordered({"writeLast", "c"}) void nestedBefore(); //! [StaleInput] across clear
                @Ordered({"a", "fresh"}) void notSharedInto();
                @Ordered({"a", "fresh", "b"}) void acrossSequence(); //! [StaleInput]
                default int size(List<Sale> sales) { return 0; } default void show(int size) {}
                @Ordered({"show", "clear", "show"}) void derived(); //! [StaleInput] sales reads sale
                @Independent default int first(List<Sale> sales) { return 0; } default void recall(int first) {}
                @Independent @Update("DELETE FROM sale") int wiped(); default void tell(int wiped) {}
                @Ordered({"a", "tell", "b"}) void byAnInput(); //! [StaleInput] across wiped
                @Ordered({"tell", "a", "tell", "b"}) void onlyOnce();
                @Ordered({"recall", "clear", "recall"}) void meant();
                @SuppressWarnings("twinstar:StaleInput") @Ordered({"a", "clear", "b"}) void known();
                """);
    }

    @Test
    void parallelStepsOnATableThatOneWritesConflict() {
        check("""
                @Parallel({"a", "clear"}) void reads(); //! [ParallelConflict] clear writes sale while a uses it
                @Parallel({"clear", "clear"}) void writes(); //! [ParallelConflict]
                @Parallel({"a", "tidy", "others"}) void apart();
                @Batch("DELETE FROM sale WHERE id = :id") void remove(List<Sale> sales);
                @Parallel({"a", "remove"}) void readBeforeBoth();
                @Sequential({"tidy", "a"}) void inner();
                @Parallel({"inner", "clear"}) void nested(); //! [ParallelConflict] clear writes sale while inner
                """);
    }

    @Test
    void aSequenceThatNothingNeedsIsQuestioned() {
        check("""
                @Batch("INSERT INTO north VALUES (:id)") void north(List<Sale> sales);
                @Batch("INSERT INTO south VALUES (:id)") void south(List<Sale> sales);
                @Parallel({"north", "south"}) void middle();
                @Sequential({"north", "middle", "south"}) void needless(); //! [NeedlessSequential] Did you really mean @Sequential? This would do: @Ordered({"north", "middle", "south"})
                @Sequential({"north", "tidy", "south"}) void otherTable(); //! [NeedlessSequential] Each step evaluates sales again
                @Sequential({"north", "clear", "south"}) void needed();
                @Sequential({"tidy", "north"}) void repeatsNothing();
                @Update("CALL refresh()") void unknown();
                @Sequential({"north", "unknown", "south"}) void perhapsNeeded();
                @Procedure("latest()") List<Sale> called();
                @Sequential({"north", "called", "south"}) void perhapsNeededToo();
                """);
    }

    @Test
    void aSequenceIsNotQuestionedIfJavaCodeInItMayWrite() {
        check("""
                @Batch("INSERT INTO copy VALUES (:id)") void copy(List<Sale> sales);
                default int purged() { return clear(); }
                @Sequential({"copy", "purged", "copy"}) void inAStep();
                default void consume(List<Sale> sales) { clear(); }
                @Sequential({"consume", "copy"}) void inAReader();
                @Update("INSERT INTO log VALUES (:purged)") void log(int purged);
                @Sequential({"copy", "log", "copy"}) void inAnInput();
                @When(success = "purged") @Update("DELETE FROM log") void handled();
                @Sequential({"copy", "handled", "copy"}) void inAHandler();
                @Rule("[sales :> id=?result]; clear() > 0") List<Long> rule();
                @Sequential({"rule", "copy"}) void inARule();
                """);
    }

    @Test
    void theSourcesOfRulesAreCheckedAsInputs() {
        check("""
                @Rule("[sales :> id=?result]") List<Long> ids();
                @Rule("[ids :> ?result]") Set<Long> distinct();
                @Ordered({"ids", "clear", "a"}) void stale(); //! [StaleInput] sales reads sale and is shared across clear
                @Parallel({"distinct", "clear"}) void racing(); //! [ParallelConflict] clear writes sale while distinct
                """);
        check("""
                record Ids(List<Long> rule) {} default List<Long> unpacked(Ids plan) { return plan.rule(); }
                @Rule("[unpacked :> ?result]") List<Long> rule(); //! [Cycle] plan runs rule runs plan
                @Ordered Ids plan();
                """);
    }

    @Test
    void whatSharingCannotProtectIsAWarning() {
        check("""
                @Query("SELECT ** FROM sale") Stream<Sale> feed();
                @Rule("[feed :> total=?t]; [max ?t :> ?result]") List<Long> most();
                @Rule("[feed :> ?result ?t]; [most :> ?t]") List<Long> best(); //! [RepeatedStream] feed returns a Stream
                @Rule("[feed :> id=?result]") List<Long> ids();
                @Parallel({"most", "ids"}) void both(); //! [RepeatedStream] ids, most
                @Sequential({"most", "ids"}) void apart();
                @Ordered("best") void toldAlready();
                default int[] numbers() { return new int[0]; } default void sort(int[] numbers) {}
                record Numbers(int[] numbers) {}
                @Ordered("sort") Numbers array(); //! [UnguardedInput] sort takes numbers as int[]
                @Ordered("sort") void alone();
                default ArrayList<Long> kept() { return new ArrayList<>(); }
                default void drain(ArrayList<Long> kept) {} default void view(List<Long> kept) {}
                @Parallel({"drain", "view"}) void concrete(); //! [UnguardedInput] drain takes kept
                """);
    }

    @Test
    void theJavadocDrawsTheTree() throws IOException {
        Compilation compilation = check("""
                @Independent default long run() { return 0; } default void stamp(long run, List<Sale> sales) {}
                @Parallel({"b", "c"}) void middle();
                @Sequential({"stamp", "clear", "middle"}) void all();
                """);

        assertThat(Sources.generated(compilation, "app.JobsImpl")).contains("""
                     * sequential
                     *   stamp takes run (once), sales
                     *   clear
                     *   middle: parallel
                     *     b takes sales (shared)
                     *     c takes sales (shared)
                     * </pre>
                """);
    }

    @Test
    void theJavadocDrawsInputsOfInputsOnce() throws IOException {
        Compilation compilation = check("""
                default long sum(List<Sale> sales) { return 0; } default long mean(long sum, long others) { return 0; }
                default void show(long mean) {} default void save(long mean) {}
                @Ordered({"show", "save"}) void all();
                """);

        assertThat(Sources.generated(compilation, "app.JobsImpl")).contains("""
                     *   show takes mean (shared)
                     *     where sum takes sales (shared)
                     *     where mean takes sum (shared), others (shared)
                     *   save takes mean (shared)
                     * </pre>
                """);
    }

    private static String doubling(int levels) {
        return IntStream.rangeClosed(1, levels)
                .mapToObj(i ->
                        "@%s({\"p%d\", \"p%<d\"}) void p%d();".formatted(i % 2 == 0 ? "Ordered" : "Parallel", i - 1, i))
                .collect(Collectors.joining(" ", "@Ordered(\"a\") void p0(); ", ""));
    }

    @Test
    void codeGrowsWithThePlansAndNotWithThePathsThroughThem() throws IOException {
        int[] sizes = new int[3];
        for (int i = 0; i < sizes.length; i++) {
            sizes[i] = Sources.generated(check(doubling(20 * (i + 1))), "app.JobsImpl")
                    .length();
        }

        assertThat(sizes[2] - sizes[1]).isBetween(1, (sizes[1] - sizes[0]) * 21 / 20);
    }

    @Test
    void nestingPastTheLimitIsRefused() {
        check(doubling(300) + " //! [TooLarge] nested more than 100 deep\n");
        check(IntStream.rangeClosed(1, 300)
                        .mapToObj(i -> "default int i%d(int i%d) { return 0; } ".formatted(i, i - 1))
                        .collect(Collectors.joining())
                + "@Ordered(\"i300\") void deep(int i0); //! [TooLarge] nested more than 100 deep\n");
    }

    @Test
    void anyNameAndSignatureCompiles() {
        Sources.check("""
                record Plan(long step, String plan) {} record Columns(long id, String text) {} record Pair<A>(A first, A given) {}
                interface Old { static void fixed(Object... words) {} @Ordered("fixed") void inherited(String[] words); }
                @Queries interface Odd<T extends Number> extends Old {
                    record Input(int n) {}
                    @Query("SELECT ** FROM t") List<Columns> runner();
                    @When(before = "yield", success = "both", failure = "both") @Query("SELECT ** FROM t") Optional<Columns> own();
                    default long step(List<? extends Columns> runner, Optional<Columns> own) { return runner.get(0).id(); }
                    default String plan(Input result, String... failure) { return ""; }
                    default void yield() {}
                    default void both(@Nullable Optional<Columns> result, @Nullable Throwable problem) {}
                    static <E> void fetching(Collection<E> runner) {}
                    @Transaction @Parallel({"fetching", "yield"}) Plan all(Input result, String... failure);
                    default T first(T given) { return given; }
                    @Sequential Pair<T> pair(T given);
                    default void take(Object anything) {}
                    @When(parallel = "take") @Ordered("take") <E extends Exception> void generic(E anything) throws E;
                    @Deprecated default TreeMap<String, T> map() { return new TreeMap<>(); }
                    default void maps(SortedMap<String, T> map) {} default void exact(TreeMap<String, T> map) {}
                    @Ordered({"maps", "exact"}) void mapped(); //! [UnguardedInput]
                }
                """);
    }
}
