package dev.twinstar.processor.narrow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinstar.processor.narrow.Comparison.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * No program can tell: generated callers give the same results with narrowing on and off. {@code -Dcallers} runs more, and
 * {@code -Dfirst} chooses the first seed.
 */
class LawTest {
    private static final int PER_BUILD = 250;
    private static final int CALLERS = Integer.getInteger("callers", PER_BUILD);
    private static final int FIRST = Integer.getInteger("first", 0);

    @TempDir
    Path folder;

    @Test
    void narrowedCallersGiveTheSameResults() throws Exception {
        List<Result> results = compare(CALLERS, false, RowForm.RECORD);

        assertThat(count(results, Result::narrowed)).isGreaterThan(CALLERS / 3);
        assertThat(count(results, Result::throughLayer)).isGreaterThan(CALLERS / 15);
        assertThat(count(results, Result::completed)).isGreaterThan(CALLERS / 2);
    }

    @ParameterizedTest
    @EnumSource(names = {"BEAN", "BUILT"})
    void soDoThoseOfClasses(RowForm form) throws Exception {
        int callers = CALLERS / 5;

        List<Result> results = compare(callers, false, form);

        assertThat(count(results, Result::narrowed)).isGreaterThan(callers / 4);
        assertThat(count(results, Result::completed)).isGreaterThan(callers / 2);
    }

    /** These are fewer, since Mockito is slow to redefine a class. */
    @Test
    void mocksAndSpiesSeeTheSameRows() throws Exception {
        assertThat(compare(Math.max(20, CALLERS / 25), true, RowForm.RECORD)).anyMatch(Result::narrowed);
    }

    @Test
    void aWrongSummaryIsCaught() throws Exception {
        JdkSummaries planted = new JdkSummaries();
        planted.on(AbstractValue.Kind.STREAM, "sorted()", call -> call.argument(0));
        List<Caller> sorting = IntStream.iterate(0, seed -> seed + 1)
                .mapToObj(seed -> new CallerGenerator(seed, false, RowForm.RECORD).caller())
                .filter(caller -> caller.body().contains(".sorted().toList();"))
                .limit(15)
                .toList();

        assertThat(new Comparison(folder, sorting, Map.of(), false).results(planted))
                .anyMatch(result -> !result.difference().isEmpty());
    }

    private List<Result> compare(int callers, boolean mocks, RowForm form) throws Exception {
        List<Result> results = new ArrayList<>();
        for (int first = FIRST; first < FIRST + callers; first += PER_BUILD) {
            List<Caller> some = IntStream.range(first, Math.min(first + PER_BUILD, FIRST + callers))
                    .mapToObj(seed -> new CallerGenerator(seed, mocks, form).caller())
                    .toList();
            Path build = folder.resolve("from" + first);
            results.addAll(new Comparison(build, some, form.sources(), mocks).results(new JdkSummaries()));
            delete(build);
        }
        System.out.printf(
                Locale.ROOT,
                "Of %d callers%s, with %s rows, %d were narrowed, %d of them through a layer, and %d ran to their end%n",
                callers,
                mocks ? " with Mockito" : "",
                form.name().toLowerCase(Locale.ROOT),
                count(results, Result::narrowed),
                count(results, result -> result.narrowed() && result.throughLayer()),
                count(results, Result::completed));
        assertThat(results.stream().map(Result::difference).filter(text -> !text.isEmpty()))
                .isEmpty();
        return results;
    }

    private static long count(List<Result> results, Predicate<Result> which) {
        return results.stream().filter(which).count();
    }

    private static void delete(Path build) throws IOException {
        try (Stream<Path> files = Files.walk(build)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
