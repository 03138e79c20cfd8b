package dev.twinstar.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.twinstar.Batch;
import dev.twinstar.Converter;
import dev.twinstar.Dialect;
import dev.twinstar.Json;
import dev.twinstar.Ordered;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Rule;
import dev.twinstar.Update;
import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.QueryTimeoutException;
import dev.twinstar.runtime.Sql;
import dev.twinstar.tests.support.PythonEngine;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** {@code TEXT}, on real Python. */
class PythonTest {
    record Square(int n, long square, double root, String asked) {}

    record Home(String cityName, Map<String, Integer> rooms) {}

    record Echo(
            String text,
            Home home,
            List<List<Integer>> grid,
            DayOfWeek day,
            LocalDate date,
            Optional<String> nothing) {}

    static final class InSeconds implements Converter<Duration, Long> {
        @Override
        public Long toDatabase(Duration value) {
            return value.toSeconds();
        }

        @Override
        public Duration fromDatabase(Long value) {
            return Duration.ofSeconds(value);
        }
    }

    record Lap(Duration time, @Json List<Integer> splits) {}

    @Queries(dialect = Dialect.TEXT, converters = InSeconds.class)
    interface Laps {
        @Query("import json; rows = [dict(time=lap['time'] * 2, splits=json.dumps(json.loads(lap['splits']) + [3]))]")
        Lap slower(Lap lap);
    }

    @Queries(dialect = Dialect.TEXT, marker = "<columns>")
    interface Scripts {
        @Query("""
                known = {"n": lambda n: n, "square": lambda n: n ** 2, "root": lambda n: n ** 0.5, "asked": lambda n: "<columns>"}
                rows = [{name: known[name](n) for name in "<columns>".split(", ")} for n in range(1, most + 1)]
                """)
        List<Square> squares(int most);

        @Query(
                "rows = [dict(nothing=None, date='2026-01-02', day=day, grid=grid, home=home, text=text + ':x ? ${text} [[ ]]')]")
        Echo echo(String text, Home home, List<List<Integer>> grid, DayOfWeek day);

        @Query("rows = [{'n': eval(value)}]")
        int number(String value);

        @Query("${script}")
        Stream<Square> run(Sql script);

        @Update("count = len([<columns>] if False else home['rooms'])")
        int rooms(Home home);

        @Batch("count = 10 // numbers")
        long divide(List<Integer> numbers);

        @Update(value = "while True: pass", timeout = 1)
        void forever();

        default void show(List<Square> squares, List<Object> out) {
            out.add(squares.get(0).asked());
        }

        @Rule("[squares :> square=?s]; [sum ?s :> ?result]")
        long total(int most);

        default void add(long total, List<Square> squares, List<Object> out) {
            out.add(total + squares.get(0).n());
        }

        @Ordered({"show", "add"})
        void report(int most, List<Object> out);
    }

    private final Scripts scripts = new PythonTest_ScriptsImpl(new PythonEngine());

    @BeforeAll
    static void needsPython() {
        boolean found = Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, "python3")));
        assumeTrue(found || "true".equals(System.getenv("CI")), "install python3");
    }

    @Test
    void theNarrowedListArrivesInPython() {
        assertThat(scripts.squares(4)).endsWith(new Square(4, 16, 2, "n, square, root, asked"));
        assertThat(scripts.squares(2).stream()
                        .map(row -> row.square() + " of " + row.asked())
                        .toList())
                .containsExactly("1 of square, asked", "4 of square, asked");
        assertThat(scripts.squares(3).size()).isEqualTo(3);
        assertThat(scripts.squares(0)).isEmpty();
    }

    @Test
    void argumentsAreDataAndOnlyTheMarkerIsReplaced() {
        String text = "'); raise SystemExit(3) # \"\"\" <columns> é\n";
        Home home = new Home("Oslo", Map.of("hall", 2));
        List<List<Integer>> grid = List.of(List.of(1, 2), List.of());

        assertThat(scripts.echo(text, home, grid, DayOfWeek.MONDAY))
                .isEqualTo(new Echo(
                        text + ":x ? ${text} [[ ]]",
                        home,
                        grid,
                        DayOfWeek.MONDAY,
                        LocalDate.of(2026, 1, 2),
                        Optional.empty()));
        assertThat(scripts.rooms(home)).isEqualTo(1);
    }

    @Test
    void convertersAndJsonApplyBothWays() {
        Lap lap = new Lap(Duration.ofMinutes(1), List.of(1, 2));

        assertThat(new PythonTest_LapsImpl(new PythonEngine()).slower(lap))
                .isEqualTo(new Lap(Duration.ofMinutes(2), List.of(1, 2, 3)));
    }

    @Test
    void textCanComeAtRunTime() {
        Sql script = Sql.of("rows = [{'asked': prefix + '<columns>'}]").bind("prefix", "only ");

        assertThat(scripts.run(script).map(Square::asked).toList()).containsExactly("only asked");
        assertThatThrownBy(() -> scripts.run(script).toList())
                .hasMessageContaining("the result has no column n, only [asked]");
        assertThatThrownBy(() -> scripts.run(script.identifier("x"))).hasMessageContaining("TEXT cannot quote");
    }

    @Test
    void aValueThatDoesNotFitIsRefused() {
        assertThat(scripts.number("2.0")).isEqualTo(2);
        for (String value : List.of("2.5", "2 ** 31", "'2'", "True", "None")) {
            assertThatThrownBy(() -> scripts.number(value))
                    .isExactlyInstanceOf(DatabaseException.class)
                    .hasMessageStartingWith("Scripts.number: cannot read column n: ");
        }
    }

    @Test
    void failuresSayWhatHappened() {
        assertThat(scripts.divide(List.of(5, 2))).isEqualTo(7);
        assertThatThrownBy(() -> scripts.divide(List.of(5, 0)))
                .hasMessageContaining("some of its writes may have landed")
                .rootCause()
                .hasMessageContaining("ZeroDivisionError");
        assertThatThrownBy(scripts::forever).isInstanceOf(QueryTimeoutException.class);
    }

    @Test
    void plansAndRulesWork() {
        List<Object> out = new ArrayList<>();
        scripts.report(3, out);

        assertThat(out).containsExactly("n, square, asked", 15L);
    }
}
