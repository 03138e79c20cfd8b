package dev.twinstar.processor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is said of a class that cannot be a row, and what is left alone. */
class ClassDiagnosticsTest {
    private static final String READER = """
            @Queries interface Reader { @Query("SELECT ** FROM t") Pair pair(); }
            public class Main {
                public static Object run(Database database) { return new ReaderImpl(database).pair().toString(); }
            }""";

    @Test
    void aClassThatCannotBeMadeOrReadSaysWhatIsMissing() {
        Sources.check("""
                class NoSetter { long id; private String name; }
                class Short { final long id; final String name = ""; Short(long id) { this.id = id; } }
                class Two { final long id; Two(long id) { this.id = id; } Two(String id) { this.id = 0; } }
                class Extra { final long id; Extra(long id, int factor) { this.id = id * factor; } }
                class Lossy { private long id; void setId(float id) {} }
                class Copying { private final long id = 0; Copying setId(long id) { return this; } }
                class Shared { long id; private Shared() {} static Shared instance() { return null; } }
                class Partial { long id; String name; private Partial() {} static B builder() { return null; }
                    interface B { B id(long id); Partial build(); } }
                class Marked { long id; @RowConstructor Marked() {} @RowConstructor Marked(long id) {} }
                class Widened { private int id; void setId(Integer id) {} void setId(double id) {} }
                class Checked { private String id; void setId(Object id) {} void setId(String id) throws Exception {} }
                class Derived { long id; String name; private Derived() {} static B builder() { return null; }
                    interface A { A id(long id); } interface B extends A { B name(String name); Derived build(); } }
                class Throwing { long id; Throwing() throws Exception {} }
                class Outer { class Inner { long id; } }
                abstract class Base { long id; }
                class Hidden { private long id; void setId(long id) {} } //! [NoGetter] Hidden.id has no getter
                class Stamp extends Date { private static final long serialVersionUID = 1; long id; }
                @Queries interface Q {
                    @Query("SELECT ** FROM t") NoSetter a(); //! [NotConstructible] NoSetter() does not take name, and no setter
                    @Query("SELECT ** FROM t") Short b(); //! [NotConstructible] Short(long) does not take name
                    @Query("SELECT ** FROM t") Two c(); //! [NotConstructible] Two(String) is one of several constructors
                    @Query("SELECT ** FROM t") Extra d(); //! [NotConstructible] takes factor, which is no property
                    @Query("SELECT ** FROM t") Lossy e(); //! [NotConstructible] does not take id
                    @Query("SELECT ** FROM t") Copying f(); //! [NotConstructible] does not take id
                    @Query("SELECT ** FROM t") Shared g(); //! [NotConstructible] no constructor that can be called
                    @Query("SELECT ** FROM t") Partial h(); //! [NotConstructible] builder() has no method that takes name
                    @Query("SELECT ** FROM t") Marked i(); //! [NotConstructible] one of several with @RowConstructor
                    @Query("SELECT ** FROM t") Throwing j(); //! [NotConstructible] throws a checked exception
                    @Query("SELECT ** FROM t") Outer.Inner k(); //! [NotConstructible] Make Inner static
                    @Query("SELECT ** FROM t") Base l(); //! [NotConstructible] abstract class
                    @Query("SELECT ** FROM t") Widened s(); //! [NotConstructible] does not take id
                    @Query("SELECT ** FROM t") Checked t(); //! [NotConstructible] does not take id
                    @Query("SELECT ** FROM t") Derived u(); //! [NotConstructible] once id(long) has returned
                    @Query("SELECT ** FROM t") Hidden onlyRead();
                    @Update("INSERT INTO t (**) VALUES (:**)") void m(Hidden row);
                    @Update("INSERT INTO t (**) VALUES (:**)") void onlyWritten(Base row);
                    @Query("SELECT id FROM t") Stamp n(); //! [UnsupportedType] cannot be read from a row
                    @Query("SELECT id FROM t") java.awt.Point o(); //! [UnsupportedType] cannot be read from a row
                    @Rule("[ids :> ?id]") List<Two> p(List<Long> ids); //! [NotConstructible] Two(long)
                    @Rule("[rows :> id=?result]") List<Long> q(List<Hidden> rows); //! [NoGetter] Hidden.id
                    @Ordered Two r(long id); //! [NotConstructible] Two(long)
                }""");
    }

    @Test
    void anAnnotationThatWouldBeIgnoredIsReported() {
        Sources.check("""
                class Jpa { @interface Id {} @interface Column {} @interface Convert {} }
                class Row {
                    @Column("a") long twice; //! [ConflictingAnnotations] twice has @Column twice
                    @Column("b") long getTwice() { return twice; }
                    @Id long same;
                    @Id(generated = false) long getSame() { return same; }
                    @Jpa.Column long foreign; //! [ForeignAnnotation] does not read @app.Jpa.Column
                    @Jpa.Convert String secret; //! [ForeignAnnotation] does not read @app.Jpa.Convert
                    @Jpa.Id @Id long both;
                    @Column("c") static long shared; //! [MisplacedAnnotation] belongs on a property
                    @Column("d") void setNothing(long value) {} //! [MisplacedAnnotation] belongs on a property
                }
                record Made(long id) {
                    @RowConstructor static Made of(long id) { return null; } //! [MisplacedAnnotation] no effect in a record
                }
                @Queries interface Q {
                    @Query("SELECT ** FROM t") Row row();
                    @Query("SELECT 1") @Column("x") int a(); //! [MisplacedAnnotation] belongs on a property
                    @Query("SELECT :id") int b(@Id int id); //! [MisplacedAnnotation] belongs on a property
                }""");
    }

    @Test
    void aForgottenConverterIsStillReportedAsOne() {
        Sources.check("""
                class Money { long cents; }
                record Priced(long id, Money price) {} //! [UnsupportedType] Add a Converter
                class Order { List<Money> lines; } //! [UnsupportedType] mark the property @Embedded or @From
                @Queries interface Q {
                    @Query("SELECT ** FROM t") Priced a();
                    @Query("SELECT ** FROM t") Order b();
                    @Update("UPDATE t SET price = :price") void c(Money price); //! [UnsupportedType] Add a Converter
                    @Update("DELETE FROM t WHERE price IN (:all)") void d(List<Money> all); //! [UnsupportedType] Add a Converter
                    @Query("SELECT price FROM t") @Json Money stillAValue();
                }""");
    }

    @Test
    void theOrderOfAConstructorWithoutNamesIsNeverGuessed(@TempDir Path folder) throws IOException {
        Project project = new Project(folder);
        project.compile(pair("", "String b, String a"), "-g:none");

        assertThat(project.failToCompile(Map.of("Main", READER)))
                .anyMatch(message -> message.contains("Pair(String, String) has no parameter names in its class file"));
    }

    @Test
    void aClassFileTellsTheOrderInAnyOfThreeWays(@TempDir Path folder) throws Exception {
        for (String option : List.of("-g", "-parameters", "-g:none")) {
            Project project = new Project(folder.resolve(option.replace(':', '-')));
            String listed = option.equals("-g:none") ? "@java.beans.ConstructorProperties({\"b\", \"a\"})" : "";
            project.compile(pair(listed, "String b, String a"), option);
            project.compile(Map.of("Main", READER));

            assertThat(project.run(
                            "Main", new ArrayList<>(), "CREATE TABLE t (a VARCHAR, b VARCHAR) AS VALUES ('A', 'B')"))
                    .isEqualTo("AB");
        }
    }

    @Test
    void aRowTypeChangesItsInterfaceWhenParametersOfOneTypeChangePlaces(@TempDir Path folder) throws Exception {
        List<Object> layouts = new ArrayList<>();
        for (String parameters : List.of("String a, String b", "String b, String a")) {
            Project project = new Project(Files.createTempDirectory(folder, "project"));
            project.compile(Map.of("Pair", "@Projected " + pair("", parameters).get("Pair")));
            try (var loader = project.loader(false)) {
                var layout = loader.loadClass("app.PairRowType").getDeclaredField("LAYOUT");
                layout.setAccessible(true);
                layouts.add(layout.get(null));
            }
        }

        assertThat(layouts).doesNotHaveDuplicates();
    }

    @Test
    void aBeanWithAFieldOfAnAbsentTypeStillServesForItsGetters(@TempDir Path folder) throws IOException {
        Project project = new Project(folder);
        project.compile(
                Map.of("Filter", "class Absent {} class Filter { private Absent a; int getId() { return 1; } }"));
        Files.delete(project.classes.resolve("app/Absent.class"));

        assertThat(project.compile(Map.of("Q", """
                @Queries interface Q {
                    @Query("SELECT :filter.id") int path(Filter filter);
                    @Query("${text}") int text(dev.twinstar.runtime.Sql text, Filter filter);
                    @Rule("[filters :> ?result]") List<Filter> rule(List<Filter> filters);
                }"""))).isEmpty();
    }

    private static Map<String, String> pair(String annotation, String parameters) {
        return Map.of("Pair", """
                class Pair {
                    private final String a;
                    private final String b;
                    %s Pair(%s) { this.a = a; this.b = b; }
                    @Override public String toString() { return a + b; }
                }""".formatted(annotation, parameters));
    }
}
