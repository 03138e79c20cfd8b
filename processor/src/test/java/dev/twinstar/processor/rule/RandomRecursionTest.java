package dev.twinstar.processor.rule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinstar.processor.Project;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random unions that read themselves and each other, against applying every branch to all rows until none is new. */
class RandomRecursionTest {
    private static final int COUNT = Integer.getInteger("rules", 80) / 4;
    private static final List<String> RULES = List.of("p", "q");
    private static final List<String> SOURCES = List.of("edges", "p", "q");
    private static final int NODES = 7;

    /** One generator of a path, which may follow its source backwards. */
    private record Hop(String source, boolean backwards) {}

    /** The ends of the paths along some hops. With {@code unless}, ends that are an edge are left out. */
    private record Branch(String rule, List<Hop> hops, boolean unless) {
        static Branch random(String rule, List<String> sources, Random random) {
            List<Hop> hops = Stream.generate(
                            () -> new Hop(sources.get(random.nextInt(sources.size())), random.nextInt(4) == 0))
                    .limit(1 + random.nextInt(3))
                    .toList();
            return new Branch(rule, hops, random.nextInt(4) == 0);
        }

        String annotation(Random random) {
            List<String> predicates = new ArrayList<>();
            for (int i = 0; i < hops.size(); i++) {
                String near = i == 0 ? "?from" : "?v" + i;
                String far = i == hops.size() - 1 ? "?to" : "?v" + (i + 1);
                Hop hop = hops.get(i);
                predicates.add("[%s :> %s]".formatted(hop.source, hop.backwards ? far + " " + near : near + " " + far));
            }
            if (unless) {
                predicates.add("[not edges :> ?from ?to]");
            }
            Collections.shuffle(predicates, random);
            return "@Rule(\"" + String.join("; ", predicates) + "\")\n";
        }

        List<List<Integer>> apply(Map<String, Set<List<Integer>>> known) {
            List<List<Integer>> paths =
                    IntStream.range(0, NODES).mapToObj(n -> List.of(n, n)).toList();
            for (Hop hop : hops) {
                int near = hop.backwards ? 1 : 0;
                paths = paths.stream()
                        .flatMap(path -> known.get(hop.source).stream()
                                .filter(row -> row.get(near).equals(path.get(1)))
                                .map(row -> List.of(path.get(0), row.get(1 - near))))
                        .distinct()
                        .toList();
            }
            return paths.stream()
                    .filter(path -> !unless || !known.get("edges").contains(path))
                    .toList();
        }
    }

    private static List<Branch> program(int seed) {
        Random random = new Random(seed * 7919L);
        List<Branch> branches = new ArrayList<>();
        for (String rule : RULES) {
            branches.add(Branch.random(rule, List.of("edges"), random));
            for (int more = 1 + random.nextInt(2); more > 0; more--) {
                branches.add(Branch.random(rule, SOURCES, random));
            }
        }
        Collections.shuffle(branches, random);
        return branches;
    }

    private static String source(int seed) {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder("@Queries public interface R" + seed + " {\n");
        for (String rule : RULES) {
            program(seed).stream()
                    .filter(branch -> branch.rule.equals(rule))
                    .forEach(branch -> text.append(branch.annotation(random)));
            text.append("Set<Pair> " + rule + "(List<Pair> edges);\n");
        }
        return text + "}";
    }

    private static Map<String, Set<List<Integer>>> evaluate(List<Branch> program, Set<List<Integer>> edges) {
        Map<String, Set<List<Integer>>> known = Map.of("edges", edges, "p", new HashSet<>(), "q", new HashSet<>());
        for (boolean grew = true; grew; ) {
            grew = false;
            for (Branch branch : program) {
                grew |= known.get(branch.rule).addAll(branch.apply(known));
            }
        }
        return known;
    }

    @Test
    void theRowsAreThoseOfNaiveEvaluation(@TempDir Path folder) throws Exception {
        Map<String, String> sources = new HashMap<>(Map.of("Pair", """
                public record Pair(int from, int to) { public String toString() { return List.of(from, to).toString(); } }"""));
        IntStream.range(0, COUNT).forEach(seed -> sources.put("R" + seed, source(seed)));
        Project project = new Project(folder);
        assertThat(project.compile(sources, "-Xlint:all,-processing")).isEmpty();
        int rows = 0;
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {project.classes.toUri().toURL()}, getClass().getClassLoader())) {
            Random random = new Random(1);
            for (int run = 0; run < COUNT * 10; run++) {
                int seed = run % COUNT;
                Set<List<Integer>> edges = Stream.generate(() -> List.of(random.nextInt(NODES), random.nextInt(NODES)))
                        .limit(random.nextInt(9))
                        .collect(Collectors.toSet());
                Map<String, Set<List<Integer>>> expected = evaluate(program(seed), edges);
                for (String rule : RULES) {
                    assertThat(texts(run(loader, seed, rule, edges)))
                            .as("%s over %s in %s", rule, edges, sources.get("R" + seed))
                            .isEqualTo(texts(expected.get(rule)));
                    rows += expected.get(rule).size();
                }
            }
        }
        assertThat(rows).isGreaterThan(COUNT * 40);
    }

    private static List<String> texts(Collection<?> rows) {
        return rows.stream().map(String::valueOf).sorted().toList();
    }

    private static Set<?> run(ClassLoader loader, int seed, String rule, Set<List<Integer>> edges)
            throws ReflectiveOperationException {
        List<Object> pairs = new ArrayList<>();
        for (List<Integer> edge : edges) {
            pairs.add(loader.loadClass("app.Pair")
                    .getConstructor(int.class, int.class)
                    .newInstance(edge.toArray()));
        }
        Class<?> type = loader.loadClass("app.R" + seed + "Impl");
        return (Set<?>)
                type.getMethod(rule, List.class).invoke(type.getConstructor().newInstance(), pairs);
    }
}
