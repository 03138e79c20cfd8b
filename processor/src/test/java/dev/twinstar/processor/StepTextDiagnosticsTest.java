package dev.twinstar.processor;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** What the compiler says of arguments, {@code each}, and plans that are nested in place. */
class StepTextDiagnosticsTest {
    private static final String BASE = """
            record Sale(long id, long total) {} enum Side { LEFT, RIGHT } \
            interface Base { \
            @Query("SELECT ** FROM sale") List<Sale> sales(); \
            @Update("DELETE FROM sale") int clear(); \
            @Update("INSERT INTO sale VALUES (:id, 0)") int add(long id); \
            default void a(List<Sale> sales) {} default void load(String file) {} default void two(int x, int y) {} } \
            """;

    private static Compilation check(String methods) {
        return Sources.check(BASE + "@Queries interface Jobs extends Base { " + methods + "}");
    }

    @Test
    void eachMistakeShowsItsFix() {
        check("""
                @Ordered("load('x'") void m1(); //! [StepSyntax] at its end. Add a closing parenthesis
                @Ordered("load('it's')") void m2(); //! [StepSyntax] Put commas between arguments
                @Ordered("load('x)") void m3(); //! [StepSyntax] Close the quote
                @Ordered("load(\\"x\\")") void m4(); //! [StepSyntax] text in single quotes
                @Ordered("a, clear") void m5(); //! [StepSyntax] a string of its own
                @Ordered("each load(files)") void m6(); //! [StepSyntax] as in load(each files)
                @Ordered("add(5L)") void m7(); //! [StepSyntax] a plain number
                @Ordered("") void m8(); //! [StepSyntax] Begin with the name
                @Ordered("load('x', 'y')") void m9(); //! [StepSyntax] too many arguments
                @Ordered("load(fil = 'x')") void m10(); //! [StepSyntax] has no parameter fil. Did you mean file?
                @Ordered("two(1, x = 2)") void m11(); //! [StepSyntax] is given x twice
                @Ordered("two(y = 1, 2)") void m12(); //! [StepSyntax] without a name after
                @Ordered("parallel()") void m13(); //! [StepSyntax] lists one or more steps
                @Ordered("parallel(each files)") void m14(List<String> files); //! [StepSyntax] lists one or more steps
                @Ordered("two(each n, each n)") void m15(int[] n); //! [StepSyntax] has each twice
                @When(before = "load(each files)") default void m16(List<String> files) {} //! [StepSyntax] Only a step runs
                @When(before = "parallel(a, clear)") default void m17() {} //! [StepSyntax] A handler is one call
                @Ordered("load(extra)") void m18(); //! [UnboundName] For text, write 'extra'
                @Ordered("load(files)") void m19(List<String> files); //! [TypeMismatch] write each files
                @Ordered("load(each files)") void m20(Stream<String> files); //! [TypeMismatch] files is Stream<String>. Give it a List
                @Ordered("load(each sales)") void m21(); //! [TypeMismatch] each sales is Sale
                @Ordered("load(1)") void m22(); //! [TypeMismatch] Write text in single quotes
                @Ordered("two(1, 2147483648)") void m23(); //! [TypeMismatch] cannot be 2147483648
                @Ordered("two(1.5, 2)") void m24(); //! [TypeMismatch] cannot be 1.5
                @Ordered("add(null)") void m25(); //! [TypeMismatch] cannot be null
                default void turn(Side side) {} default void on(java.time.LocalDate day) {}
                @Ordered("turn('UP')") void m26(); //! [TypeMismatch] Write one of 'LEFT', 'RIGHT'
                @Ordered("on('2020-01-01')") void m27(); //! [TypeMismatch] has no literals
                record One(int add) {}
                @Ordered("add(each ids)") One m28(long[] ids); //! [TypeMismatch] is List<Integer>
                @Ordered("parallel(add(1), add(2))") One m29(); //! [AmbiguousMethod] add is listed twice
                @Parallel(value = "a", atOnce = -1) void m30(); //! [InvalidStep] atOnce is -1
                @Ordered("a(sales())") void m31(int sales); //! [AmbiguousMethod] both a parameter and an input
                @Ordered("paralel(a, clear)") void m32(); //! [UnknownMethod] no method paralel
                default void sip(long id, Iterator<Sale> flow) {}
                @Ordered("sip(each ids)") void m33(long[] ids, Iterator<Sale> flow); //! [InvalidInput] flow can be read only once
                """);
    }

    @Test
    void adviceCoversElementsAndNestedPlansAndCanBePasted() {
        check("""
                @Parallel({"add(each ids)", "add(1)"}) void otherRows(List<Long> ids);
                @Update("UPDATE sale SET total = 0 WHERE id = :id") void reset(long id);
                @Parallel("reset(each ids)") void otherRowsToo(List<Long> ids);
                @Parallel({"add(1)", "add(1)"}) void sameRow(); //! [ParallelConflict] Use @Sequential({"add(1)", "add(1)"}).
                @Update("INSERT INTO sale SELECT max(id) + 1, :total FROM sale") void next(long total);
                @Parallel("next(each totals)") void racing(long[] totals); //! [ParallelConflict] Use sequential(next(each totals)).
                @Ordered({"load('x')", "parallel(a, clear)"}) void inPlace(); //! [ParallelConflict] Use sequential(a, clear).
                @Sequential({"ordered(a, clear, a)"}) void stale(); //! [StaleInput] Use sequential(a, clear, a).
                @Ordered({"a", "sequential(clear, a)"}) void fresh();
                @Batch("DELETE FROM sale WHERE id = :id AND total = :total") void trim(long total, @Param("sales") List<Sale> rows);
                @Ordered("trim(each totals)") void staleForTheNext(long[] totals); //! [StaleInput] Use @Sequential({"trim(each totals)"}).
                @Update("DELETE FROM sale WHERE id = :id") void remove(Sale sale);
                @Ordered("remove(each sales)") void collectionIsReadOnce();
                @Query("SELECT ** FROM sale WHERE id = :key") List<Sale> found(long key);
                @Batch("DELETE FROM sale WHERE id = :id") void drop(List<Sale> found);
                @Ordered("drop") void dropOne(long key);
                @Ordered({"dropOne(each keys)", "dropOne(1)", "dropOne(2)"}) void eachReadsItsOwn(long[] keys);
                @Batch("INSERT INTO copy VALUES (:id, :n)") void copy(int n, List<Sale> sales);
                @Parallel("sequential(copy(each ns))") void needless(int[] ns); //! [NeedlessSequential] This would do: ordered(copy(each ns)).
                default int[] numbers() { return new int[0]; } default void sort(int n, int[] numbers) {}
                @Sequential("parallel(sort(each ns))") void unguarded(int[] ns); //! [UnguardedInput] takes numbers
                """);
    }

    @Test
    void theJavadocDrawsTheNewFormsAndEscapesLiterals() throws IOException {
        Compilation compilation = check("""
                default void note(String text, List<Sale> sales) {}
                @Parallel(value = {"note(each texts)", "sequential(a, load('*/ <b> @see \\\\u002a $L'))"}, atOnce = 4)
                void all(List<String> texts);
                default void each(int each) {} default void parallel() {} default void ordered(Object... any) {}
                @Ordered({"each(each)", "each(each each2)", "parallel", "parallel(parallel, ordered)", "rest(null)"})
                void oldNames(int each, List<? extends Integer> each2, String[] any);
                static void rest(String... words) {}
                """);

        assertThat(Sources.generated(compilation, "app.JobsImpl")).contains("""
                     * parallel, 4 at once
                     *   note(each texts) takes sales (shared)
                     *   sequential
                     *     a takes sales
                     *     load('&#42;/ &#60;b&#62; &#64;see &#92;u002a $L')
                     * </pre>
                """);
    }
}
