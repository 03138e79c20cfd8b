package dev.twinstar.processor.narrow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinstar.processor.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** No constructor sees a placeholder: generated records and classes behave alike with narrowing on and off. {@code -Drecords} runs more. */
class ConstructorLawTest {
    private static final int PER_CLASS = 100;
    private static final int ROWS = 4;

    /** The first two rows have no NULL. */
    private static final String[] SCHEMA = {
        "CREATE TABLE t (id INT, a VARCHAR, b VARCHAR, n BIGINT, data VARBINARY, tier VARCHAR, code VARCHAR, loud VARCHAR)",
        "INSERT INTO t VALUES (1, 'x', 'y', 7, X'01', 'GOLD', 'c', 'l'), (2, 'z', 'z', 8, X'0203', 'GOLD', 'd', 'm'),"
                + " (3, NULL, 'y', 7, NULL, 'GOLD', NULL, 'l'), (4, 'x', NULL, NULL, X'01', NULL, 'c', NULL)",
        "CREATE TABLE pet (id INT, owner INT, name VARCHAR)",
        "INSERT INTO pet VALUES (1, 1, 'Rex'), (2, 1, 'Tom'), (3, 3, 'Kit')"
    };

    private static final String COMPONENTS =
            "@Id int id, String a, String b, Long n, byte[] data, Tier tier, Code code, Loud loud, @From(\"p\") List<Pet> pets";
    private static final List<String> NAMES = List.of("a", "b", "n", "data", "tier", "code", "loud", "pets");

    /** X and Y stand for components, and S for a statement. */
    private static final List<String> STATEMENTS = """
            Objects.requireNonNull(X);
            X = Objects.requireNonNull(X, "missing");
            Objects.requireNonNull(X, () -> "missing");
            X = com.google.common.base.Preconditions.checkNotNull(X);
            com.google.common.base.Preconditions.checkNotNull(X, "missing for %s", Y);
            if (X == null) throw new Missing();
            if (X == null || Y == null) throw new Missing();
            if (X != null) { S } else throw new Missing();
            X = checked(X);
            pets = List.copyOf(pets);
            pets = pets == null ? List.of() : List.copyOf(pets);
            data = data.clone();
            Objects.requireNonNull(X, () -> "missing for " + see(Y));
            Objects.requireNonNull(a, b);
            if (X == null && Y == null) throw new Missing();
            if (X != null && Y != null && id == 2) throw new IllegalStateException();
            if (Objects.equals(X, Y)) throw new IllegalStateException();
            if ((Object) X == (Object) Y) see("same");
            if (X == null) see("null");
            if (X != null) { S }
            if (id % 2 == 0) { S } else { S }
            for (int i = 0; i < 2; i++) { S }
            try { S } catch (RuntimeException e) { see("caught"); }
            try { S } finally { see("finally"); }
            see(Objects.requireNonNull(X));
            see(checked(X));
            X = see(X);
            lenient(X);
            swallow(X);
            a = a == null ? "none" : a;
            a = Objects.requireNonNull(b);
            a = checked(id == 1 ? a : b);
            a = first(b, a);
            b = first(b, a);
            { String held = a; a = b; b = held; }
            { Object held = X; if (id == 1) held = Y; see(checked(held)); }
            if (a.isEmpty()) throw new IllegalStateException();
            see(data.clone());
            see(List.copyOf(pets));
            if (id == 1) pets = List.of();
            see(Set.copyOf(pets).size());
            """.lines().toList();

    private static final String LIBRARY = """
            static final List<String> SEEN = new ArrayList<>();
            static Object leaked;
            static class Missing extends RuntimeException {}
            enum Tier { BASIC, GOLD }
            @Scalar record Code(String value) { Code { Objects.requireNonNull(value); } }
            @Scalar record Loud(String value) { Loud { if (value.isEmpty()) throw new IllegalStateException(); } }
            record Pet(@Id int id, String name) { Pet { Objects.requireNonNull(name); } }

            static <T> T see(T value) { SEEN.add(Arrays.deepToString(new Object[] {value})); return value; }
            static <T> T checked(T value) { if (value == null) throw new Missing(); return value; }
            static <T> T first(T one, T other) { checked(other); return one; }
            static void lenient(Object value) { if (value == null) return; see("present"); }
            static void swallow(Object value) { try { checked(value); } catch (Missing e) { see("swallowed"); } }

            static String observe(Runnable caller) {
                SEEN.clear();
                try {
                    caller.run();
                } catch (RuntimeException e) {
                    return (e instanceof Missing || e instanceof NullPointerException ? "null " : "refused ") + SEEN;
                }
                return "made " + SEEN;
            }
            """;

    @TempDir
    Path folder;

    @Test
    void narrowedRecordsBehaveAlike() throws Exception {
        int records = Integer.getInteger("records", PER_CLASS);
        int spared = 0;
        for (int first = 0; first < records; first += PER_CLASS) {
            spared += compare(first, ConstructorLawTest::record).spared();
        }
        System.out.printf(Locale.ROOT, "Of %d records, %d had a checked column left out%n", records, spared);
        assertThat(spared).isGreaterThan(records / 4);
    }

    @Test
    void narrowedClassesBehaveAlike() throws Exception {
        int classes = Integer.getInteger("records", PER_CLASS);
        int narrowed = 0;
        for (int first = 0; first < classes; first += PER_CLASS) {
            narrowed += compare(first, (number, random) -> new RowClassGenerator(number, random).source())
                    .narrowed();
        }
        System.out.printf(Locale.ROOT, "Of %d classes, %d were narrowed%n", classes, narrowed);
        assertThat(narrowed).isGreaterThan(classes / 2);
    }

    /** {@code spared} counts the row types that were made in spite of a NULL in a column that they check. */
    private record Counts(int narrowed, int spared) {}

    private Counts compare(int firstSeed, BiFunction<Integer, Random, String> generator) throws Exception {
        List<String> records = IntStream.range(0, PER_CLASS)
                .mapToObj(i -> generator.apply(i, new Random((firstSeed + i) * 0x9E3779B97F4A7C15L)))
                .toList();
        Project project = new Project(folder.resolve("from" + firstSeed));
        project.compile(Map.of("Callers", callers(records)), "-Atwinstar.narrow=false");
        List<String> sentWhole = new ArrayList<>();
        List<?> whole = (List<?>) project.run("Callers", sentWhole, SCHEMA);

        Map<String, byte[]> bytes = project.bytes();
        Narrower.Outcome outcome = Narrower.narrow(bytes.keySet(), name -> bytes.getOrDefault(name, library(name)));
        project.write(outcome.rewritten());
        List<String> sent = new ArrayList<>();
        List<?> narrowed = (List<?>) project.run("Callers", sent, SCHEMA);

        assertThat(outcome.notes()).noneMatch(note -> note.text().contains("left as it is"));
        List<Integer> differing = IntStream.range(0, whole.size())
                .filter(i -> !whole.get(i).equals(narrowed.get(i)))
                .boxed()
                .toList();
        for (int i : differing) {
            // Only the failure of a check for null may be lost, and only in a row that has a NULL.
            assertThat(i % ROWS >= 2 && whole.get(i).toString().startsWith("null "))
                    .as(
                            "%s%nRow %d: %s, but narrowed %s",
                            records.get(i / ROWS), i % ROWS + 1, whole.get(i), narrowed.get(i))
                    .isTrue();
        }
        sent.removeAll(sentWhole);
        return new Counts(sent.size() / ROWS, (int)
                differing.stream().map(i -> i / ROWS).distinct().count());
    }

    private static byte[] library(String name) {
        try (var bytes = ConstructorLawTest.class.getResourceAsStream("/" + name + ".class")) {
            return bytes == null ? null : bytes.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String record(int number, Random random) {
        String body = IntStream.rangeClosed(0, random.nextInt(4))
                .mapToObj(i -> statement(random, 0))
                .collect(Collectors.joining("\n"));
        // A lambda can capture only what is never assigned.
        body = body.replaceAll(
                "Objects.requireNonNull\\((\\w+), \\(\\) -> \"missing for \" \\+ see\\((\\w+)\\)\\);",
                "{ Object shown = $2; Objects.requireNonNull($1, () -> \"missing for \" + see(shown)); }");
        return """
                record R#(%s) { R# {
                %s
                } }
                static void call#(Rows rows, int id) { see(rows.r#(id).%s()); }
                """.formatted(COMPONENTS, body, random.nextBoolean() ? "id" : pick(NAMES, random))
                .replace("#", String.valueOf(number));
    }

    private static String statement(Random random, int depth) {
        String text = pick(random.nextBoolean() ? STATEMENTS.subList(0, 12) : STATEMENTS, random)
                .replaceAll("\\bX\\b", pick(NAMES, random))
                .replaceAll("\\bY\\b", pick(NAMES, random))
                .replaceAll("\\b([ie])\\b", "$1" + depth);
        while (text.contains(" S ")) {
            text = text.replaceFirst(" S ", depth < 2 ? " " + statement(random, depth + 1) + " " : " ");
        }
        return text;
    }

    private static String pick(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static String callers(List<String> records) {
        StringBuilder queries = new StringBuilder();
        StringBuilder calls = new StringBuilder();
        for (int i = 0; i < records.size(); i++) {
            queries.append(
                    "@Query(\"SELECT t.** FROM t LEFT JOIN pet p ON p.owner = t.id WHERE t.id = :id ORDER BY p.id\") R"
                            + i + " r" + i + "(int id);\n");
            calls.append(
                    "for (int id : new int[] {1, 2, 3, 4}) results.add(observe(() -> call" + i + "(rows, id)));\n");
        }
        return "public class Callers {\n" + LIBRARY + String.join("", records) + "@Queries interface Rows {\n" + queries
                + "}\npublic static List<String> run(Database database) {\n"
                + "Rows rows = new Callers_RowsImpl(database); List<String> results = new ArrayList<>();\n" + calls
                + "return results; } }";
    }
}
