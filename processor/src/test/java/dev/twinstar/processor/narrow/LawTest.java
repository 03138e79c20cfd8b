package dev.twinstar.processor.narrow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinstar.processor.Project;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** No program can tell: generated callers give the same results with narrowing on and off. {@code -Dcallers} runs more. */
class LawTest {
    private static final int PER_CLASS = 250;

    @TempDir
    Path folder;

    private record Comparison(List<String> differences, int narrowed, int completed) {}

    @Test
    void narrowedCallersGiveTheSameResults() throws Exception {
        int callers = Integer.getInteger("callers", 2 * PER_CLASS);
        int narrowed = 0;
        int completed = 0;
        for (int first = 0; first < callers; first += PER_CLASS) {
            Comparison comparison = compare(first, new JdkSummaries());
            assertThat(comparison.differences()).isEmpty();
            narrowed += comparison.narrowed();
            completed += comparison.completed();
        }
        System.out.printf(
                Locale.ROOT,
                "Of %d callers, %d were narrowed, and %d ran to their end%n",
                callers,
                narrowed,
                completed);
        assertThat(narrowed).isGreaterThan(callers / 3);
        assertThat(completed).isGreaterThan(callers / 2);
    }

    @Test
    void aWrongSummaryIsCaught() throws Exception {
        JdkSummaries planted = new JdkSummaries();
        planted.on(AbstractValue.Kind.STREAM, "sorted()", call -> call.argument(0));

        assertThat(compare(0, planted).differences()).isNotEmpty().allMatch(caller -> caller.contains(".sorted()"));
    }

    private Comparison compare(int firstSeed, JdkSummaries summaries) throws Exception {
        List<String> bodies = IntStream.range(firstSeed, firstSeed + PER_CLASS)
                .mapToObj(seed -> new CallerGenerator(seed * 0x9E3779B97F4A7C15L).body())
                .toList();
        Project project = new Project(folder.resolve("from" + firstSeed));
        Map<String, String> sources = new HashMap<>(CallerGenerator.LIBRARY);
        sources.put("Callers", callers(bodies));
        project.compile(sources, "-Atwinstar.narrow=false");

        List<?> whole = (List<?>) project.run("Callers", new ArrayList<>(), CallerGenerator.SCHEMA);
        Map<String, byte[]> bytes = project.bytes();
        Narrower.Outcome outcome = Narrower.narrow(bytes.keySet(), bytes::get, () -> summaries);
        project.write(outcome.rewritten());
        List<String> sent = new ArrayList<>();
        List<?> narrowed = (List<?>) project.run("Callers", sent, CallerGenerator.SCHEMA);

        assertThat(outcome.notes()).noneMatch(note -> note.text().matches(".*(left as it is|could not be followed).*"));
        return new Comparison(
                IntStream.range(0, PER_CLASS)
                        .filter(i -> !whole.get(i).equals(narrowed.get(i)))
                        .mapToObj(i -> bodies.get(i) + whole.get(i) + "\n" + narrowed.get(i))
                        .toList(),
                narrowedCallers(sent),
                (int) whole.stream()
                        .filter(result -> result.toString().contains("the end"))
                        .count());
    }

    /** A caller's own query is the first after the count that {@code run} sends. */
    private static int narrowedCallers(List<String> sent) {
        return (int) IntStream.range(1, sent.size())
                .filter(i -> sent.get(i - 1).contains("count(*)"))
                .filter(i -> sent.get(i).chars().filter(c -> c == ',').count() < 8)
                .count();
    }

    private static String callers(List<String> bodies) {
        StringBuilder methods = new StringBuilder();
        StringBuilder calls = new StringBuilder();
        for (int i = 0; i < bodies.size(); i++) {
            methods.append("static void caller" + i + "(People people, List<Object> out) {\n" + bodies.get(i) + "}\n");
            calls.append("results.add(observe(database, Callers::caller" + i + "));\n");
        }
        return """
            public class Callers {
                @Queries interface Marks { @Query("SELECT count(*) FROM pet") int mark(); }

                static String observe(Database database, BiConsumer<People, List<Object>> caller) {
                    List<Object> out = new ArrayList<>();
                    Helpers.KEPT.clear();
                    Helpers.field = null;
                    new Callers_MarksImpl(database).mark();
                    try {
                        caller.accept(new PeopleImpl(database), out);
                        out.add("the end");
                    } catch (NullPointerException e) {
                        out.add("null at " + e.getStackTrace()[0].getLineNumber());
                    } catch (RuntimeException e) {
                        out.add(e.toString());
                    }
                    try {
                        return out + " " + Helpers.KEPT + " " + Helpers.field;
                    } catch (NullPointerException e) {
                        return out + " and null";
                    }
                }

                public static List<String> run(Database database) {
                    List<String> results = new ArrayList<>();
            """ + calls + "return results; }\n" + methods + "}";
    }
}
