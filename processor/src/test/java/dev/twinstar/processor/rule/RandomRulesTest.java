package dev.twinstar.processor.rule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinstar.processor.Project;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random rules, compiled and run, against a naive evaluator. {@code -Drules=1000} makes it thorough. */
class RandomRulesTest {
    private static final int COUNT = Integer.getInteger("rules", 80);
    private static final int ORDERS = 3;
    private static final int DATA_SETS = 8;

    /** A trapped row is dropped as by a filter, so a rule whose filters throw in place of refusing gives the same rows. */
    private static final String TRAPS = """
            List<Exception> TRAPPED = new ArrayList<>();
            static boolean keepOrThrow(Number a, Number b) { if (!keep(a, b)) { throw new IllegalStateException(); } return true; }
            default void trap(Exception failure) { TRAPPED.add(failure); }
            """;

    /** Each order of the predicates has another relation as a stream, which then drives, and the last is lazy. */
    private static String source(int seed, RandomRule rule) {
        List<String> names = rule.result.stream()
                .map(variable -> variable.replaceAll("[?!]", ""))
                .toList();
        StringBuilder text = new StringBuilder(
                        "@Queries @SuppressWarnings(\"twinstar:UnusedParameter\") public interface R" + seed
                                + " extends Lookups {\n")
                .append(RandomRule.FUNCTIONS)
                .append(TRAPS)
                .append(
                        "record Out(Long %s) { public String toString() { return Arrays.asList(new Long[] {%s}).toString(); } }\n"
                                .formatted(String.join(", Long ", names), String.join(", ", names)));
        for (int order = 0; order < ORDERS; order++) {
            int streamed = order;
            List<String> predicates = order == 0
                    ? new ArrayList<>(rule.predicates)
                    : RandomArguments.in(rule.predicates, streamed, new Random(seed * 7919L + order));
            predicates = new ArrayList<>(predicates);
            predicates.addAll(new RandomArrangement(seed, rule.result).predicates);
            Collections.shuffle(predicates, new Random(seed * 31L + order));
            boolean trapped = (seed + order) % ORDERS == 0;
            if (trapped) {
                predicates.replaceAll(predicate -> predicate.replace("keep(", "keepOrThrow("));
            }
            text.append("@SuppressWarnings({\"twinstar:UnusedVariable\", \"twinstar:AggregateOfKey\"}) ");
            text.append("@Rule(crossJoin = true, %svalue = \"%s\") %s<Out> order%d(%s);\n"
                    .formatted(
                            trapped ? "trap = \"trap\", " : "",
                            String.join("; ", predicates),
                            order == ORDERS - 1 ? "Stream" : "List",
                            order,
                            IntStream.range(0, RandomRule.RELATIONS)
                                    .mapToObj(i -> (i == streamed ? "Stream" : "List") + "<Row> r" + i)
                                    .collect(Collectors.joining(", "))));
        }
        return text + "}";
    }

    @Test
    void theRowsAreTheEvaluatorsInAnyOrderOfPredicates(@TempDir Path folder) throws Exception {
        Map<String, String> sources = new HashMap<>(Map.of("Row", """
                public record Row(Integer a, Long b, Integer c) {
                    public Row(Long[] all) { this(small(all[0]), all[1], small(all[2])); }
                    static Integer small(Long value) { return value == null ? null : value.intValue(); }
                }"""));
        IntStream.range(0, COUNT).forEach(seed -> sources.put("R" + seed, source(seed, new RandomRule(seed))));
        sources.put("Lookups", RandomArguments.SOURCES);
        Project project = new Project(folder);
        assertThat(project.compile(sources, "-Xlint:all,-processing")).isEmpty();
        int rows = 0;
        int trapped = 0;
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {project.classes.toUri().toURL()}, getClass().getClassLoader())) {
            for (int seed = 0; seed < COUNT; seed++) {
                Random random = new Random(seed);
                for (int set = 0; set < DATA_SETS; set++) {
                    List<List<Long[]>> data = RandomRule.relations(random);
                    List<String> expected = new RandomRule(seed).evaluate(data);
                    for (int order = 0; order < ORDERS; order++) {
                        new RandomArrangement(seed, new RandomRule(seed).result)
                                .verify(
                                        run(loader, seed, order, data),
                                        expected,
                                        "order " + order + " of " + sources.get("R" + seed));
                    }
                    rows += expected.size();
                }
                trapped += ((List<?>) loader.loadClass("app.R" + seed)
                                .getField("TRAPPED")
                                .get(null))
                        .size();
            }
        }
        assertThat(rows).isGreaterThan(COUNT * DATA_SETS);
        assertThat(trapped).isGreaterThan(COUNT);
    }

    private static List<String> run(ClassLoader loader, int seed, int order, List<List<Long[]>> data)
            throws ReflectiveOperationException {
        Object[] arguments = new Object[data.size()];
        Class<?>[] types = new Class<?>[data.size()];
        for (int i = 0; i < data.size(); i++) {
            List<Object> rows = new ArrayList<>();
            for (Long[] tuple : data.get(i)) {
                rows.add(
                        loader.loadClass("app.Row").getConstructor(Long[].class).newInstance((Object) tuple));
            }
            arguments[i] = i == order ? rows.stream() : rows;
            types[i] = i == order ? Stream.class : List.class;
        }
        Class<?> type = loader.loadClass("app.R" + seed + "Impl");
        Object result = type.getMethod("order" + order, types)
                .invoke(type.getConstructor().newInstance(), arguments);
        return (result instanceof List<?> list ? list.stream() : (Stream<?>) result)
                .map(String::valueOf)
                .toList();
    }
}
