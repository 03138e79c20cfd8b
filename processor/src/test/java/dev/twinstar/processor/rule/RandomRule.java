package dev.twinstar.processor.rule;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A random rule over three relations, with the rows that the manual says it gives, found by trying every combination. */
public final class RandomRule {
    /** The columns are an Integer, a Long and an Integer. */
    public static final int RELATIONS = 3;

    public static final String FUNCTIONS = """
            static Long mix(Number a, Number b) { return a == null ? (Long) 1L : b == null ? null : (Long) ((a.longValue() + b.longValue()) % 3); }
            static boolean keep(Number a, Number b) { return !Long.valueOf(2).equals(mix(a, b)); }
            static List<Long> upTo(Number a) { return a == null ? Arrays.asList(null, 1L) : LongStream.range(0, a.longValue()).boxed().toList(); }
            """;

    public final List<String> predicates = new ArrayList<>();
    public final List<String> result = new ArrayList<>();
    private final List<BiFunction<List<Map<String, Long>>, List<List<Long[]>>, List<Map<String, Long>>>> stages =
            new ArrayList<>();
    private final List<String> bound = new ArrayList<>();
    private final Random random;
    private int variables;

    public RandomRule(long seed) {
        random = new Random(seed * 7919);
        if (random.nextInt(6) == 0) {
            fullJoin();
        } else {
            times(1, 3, this::required);
            times(0, 2, this::map);
            times(0, 2, this::optional);
        }
        times(0, 1, this::map);
        times(0, 2, this::filter);
        times(0, 2, this::notOrExists);
        if (random.nextInt(3) == 0) {
            aggregate();
        } else {
            bound.stream()
                    .filter(variable -> random.nextInt(4) > 0 || variable.equals(bound.get(0)))
                    .forEach(result::add);
        }
    }

    private static Long mix(Long a, Long b) {
        return a == null ? (Long) 1L : b == null ? null : (Long) ((a + b) % 3);
    }

    private static boolean keep(Long a, Long b) {
        return !Long.valueOf(2).equals(mix(a, b));
    }

    private void times(int least, int most, Runnable step) {
        for (int count = least + random.nextInt(most - least + 1); count > 0; count--) {
            step.run();
        }
    }

    private String fresh(String sigil) {
        return sigil + "v" + variables++;
    }

    private String declare(String variable) {
        bound.add(variable);
        return variable;
    }

    private String freshInner() {
        return fresh(random.nextInt(3) == 0 ? "!" : "?");
    }

    private String any() {
        return bound.get(random.nextInt(bound.size()));
    }

    /** One that may be bound again. */
    private String joinable() {
        List<String> joinable =
                bound.stream().filter(variable -> !variable.startsWith("!!")).toList();
        return joinable.isEmpty() ? "_" : joinable.get(random.nextInt(joinable.size()));
    }

    private static Optional<Map<String, Long>> with(Map<String, Long> row, String term, Long value) {
        if (term.equals("_") || term.equals("1")) {
            return term.equals("_") || Long.valueOf(1).equals(value) ? Optional.of(row) : Optional.empty();
        } else if ((value == null && term.startsWith("?"))
                || (row.containsKey(term) && !Objects.equals(row.get(term), value))) {
            return Optional.empty();
        }
        Map<String, Long> more = new HashMap<>(row);
        more.put(term, value);
        return Optional.of(more);
    }

    private static List<Map<String, Long>> matches(Map<String, Long> row, List<String> terms, List<Long[]> relation) {
        return relation.stream()
                .flatMap(tuple -> with(row, terms.get(0), tuple[0])
                        .flatMap(one -> with(one, terms.get(1), tuple[1]))
                        .flatMap(two -> with(two, terms.get(2), tuple[2]))
                        .stream())
                .toList();
    }

    private int generator(String prefix, List<String> terms) {
        Collections.shuffle(terms, random);
        int relation = random.nextInt(RELATIONS);
        predicates.add("[" + prefix + "r" + relation + " :> " + String.join(" ", terms) + "]");
        return relation;
    }

    /** Ends the last generator with an if, half of the time, and gives the test that a match must then pass. */
    private Predicate<Map<String, Long>> condition(String a, String b) {
        if (random.nextBoolean()) {
            return match -> true;
        }
        String generator = predicates.remove(predicates.size() - 1);
        predicates.add(generator.replace("]", " if keep(" + a + ", " + b + ")]"));
        return match -> keep(match.get(a), match.get(b));
    }

    private void eachRow(BiFunction<Map<String, Long>, List<List<Long[]>>, List<Map<String, Long>>> step) {
        stages.add((rows, data) ->
                rows.stream().flatMap(row -> step.apply(row, data).stream()).toList());
    }

    private String extra() {
        return switch (random.nextInt(8)) {
            case 0 -> "1";
            case 1 -> joinable();
            default -> "_";
        };
    }

    private void required() {
        List<String> terms = Arrays.asList(
                bound.isEmpty() ? declare(freshInner()) : random.nextInt(3) == 0 ? "_" : joinable(),
                declare(freshInner()),
                extra());
        int relation = generator("", terms);
        eachRow((row, data) -> matches(row, terms, data.get(relation)));
    }

    private void optional() {
        String key = joinable();
        String own = random.nextInt(3) == 0 ? freshInner() : null;
        String outer = fresh("!!");
        List<String> terms = Arrays.asList(key, own == null ? extra() : own, declare(outer));
        int relation = generator("", terms);
        Predicate<Map<String, Long>> condition =
                condition(own == null ? any() : own, random.nextBoolean() ? outer : any());
        eachRow((row, data) -> {
            List<Map<String, Long>> found = matches(row, terms, data.get(relation)).stream()
                    .filter(condition)
                    .toList();
            return found.isEmpty() ? List.of(row) : found;
        });
    }

    /** For each key, every combination of the sides that have it. */
    private void fullJoin() {
        String key = declare(freshInner());
        List<List<String>> sides = new ArrayList<>();
        List<Integer> relations = new ArrayList<>();
        times(2, 3, () -> {
            sides.add(Arrays.asList(key, declare(fresh("!!")), random.nextInt(4) == 0 ? "1" : "_"));
            relations.add(generator("", sides.get(sides.size() - 1)));
        });
        if (sides.size() == 2) {
            Predicate<Map<String, Long>> condition = condition(any(), any());
            eachRow((row, data) -> fullJoinOfTwo(
                    matches(row, sides.get(0), data.get(relations.get(0))),
                    matches(row, sides.get(1), data.get(relations.get(1))),
                    key,
                    condition));
            return;
        }
        eachRow((row, data) -> IntStream.range(0, sides.size())
                .mapToObj(side -> matches(row, sides.get(side), data.get(relations.get(side))))
                .flatMap(List::stream)
                .map(match -> Collections.singletonMap(key, match.get(key)))
                .distinct()
                .toList());
        for (int side = 0; side < sides.size(); side++) {
            int each = side;
            eachRow((row, data) -> {
                List<Map<String, Long>> found = matches(row, sides.get(each), data.get(relations.get(each)));
                return found.isEmpty() ? List.of(row) : found;
            });
        }
    }

    /** The pairs that match, and the rows of either side that are in no pair. */
    private static List<Map<String, Long>> fullJoinOfTwo(
            List<Map<String, Long>> left,
            List<Map<String, Long>> right,
            String key,
            Predicate<Map<String, Long>> condition) {
        List<Map<String, Long>> rows = new ArrayList<>();
        List<Map<String, Long>> alone = new ArrayList<>(left);
        alone.addAll(right);
        for (Map<String, Long> one : left) {
            for (Map<String, Long> other : right) {
                Map<String, Long> pair = new HashMap<>(one);
                pair.putAll(other);
                if (Objects.equals(one.get(key), other.get(key)) && condition.test(pair)) {
                    rows.add(pair);
                    alone.removeAll(List.of(one, other));
                }
            }
        }
        rows.addAll(alone);
        return rows;
    }

    private void map() {
        String a = any();
        String b = random.nextBoolean() ? a : any();
        // A generator's variable only: the first two are, and a map that waited for its own result would be a cycle.
        boolean again = random.nextInt(3) == 0 && bound.stream().noneMatch(variable -> variable.startsWith("!!"));
        String target = again ? bound.get(random.nextInt(2)) : declare(freshInner());
        String type = !again && random.nextInt(3) > 0 ? "Long " : "";
        if (random.nextInt(3) == 0) {
            predicates.add("upTo(" + a + ") :>* " + (again ? "" : "Long ") + target);
            eachRow((row, data) -> (row.get(a) == null
                            ? Stream.of(null, 1L)
                            : LongStream.range(0, row.get(a)).boxed())
                    .flatMap(value -> with(row, target, value).stream())
                    .toList());
        } else {
            predicates.add(a + " |> mix(" + b + ") :> " + type + target);
            eachRow((row, data) ->
                    with(row, target, mix(row.get(a), row.get(b))).stream().toList());
        }
    }

    private void filter() {
        String a = any();
        String b = any();
        predicates.add("keep(" + a + ", " + b + ")");
        eachRow((row, data) -> keep(row.get(a), row.get(b)) ? List.of(row) : List.of());
    }

    private void notOrExists() {
        boolean exists = random.nextBoolean();
        String local = freshInner();
        String other = random.nextBoolean() ? local : any();
        boolean filtered = random.nextBoolean();
        List<String> terms = Arrays.asList(joinable(), local, "1");
        int relation = generator(exists ? "exists " : "not ", terms);
        Predicate<Map<String, Long>> condition = condition(random.nextBoolean() ? local : any(), any());
        if (filtered) {
            predicates.add("keep(" + local + ", " + other + ")");
        }
        eachRow((row, data) -> matches(row, terms, data.get(relation)).stream()
                                .filter(condition)
                                .anyMatch(match -> !filtered || keep(match.get(local), match.get(other)))
                        == exists
                ? List.of(row)
                : List.of());
    }

    private void aggregate() {
        List<String> keys =
                Stream.generate(this::any).limit(random.nextInt(3)).distinct().toList();
        String value = any();
        String least = random.nextBoolean() ? "?least" : "!least";
        boolean having = random.nextBoolean();
        boolean once = random.nextBoolean();
        String distinct = once ? "distinct " : "";
        predicates.addAll(List.of(
                "[count :> ?n]",
                "[count " + distinct + value + " :> ?values]",
                "[sum " + distinct + "mix(" + value + ", 1) :> ?total]",
                "[min " + value + " :> " + least + "]"));
        if (having) {
            predicates.add("keep(?n, ?total)");
        }
        result.addAll(keys);
        result.addAll(List.of("?n", "?values", "?total", least));
        stages.add((rows, data) -> {
            Map<List<Long>, List<Long>> groups =
                    new HashMap<>(keys.isEmpty() ? Map.of(List.of(), new ArrayList<>()) : Map.of());
            rows.forEach(
                    row -> groups.computeIfAbsent(keys.stream().map(row::get).toList(), key -> new ArrayList<>())
                            .add(row.get(value)));
            List<Map<String, Long>> out = new ArrayList<>();
            groups.forEach((key, values) -> {
                Map<String, Long> row = new HashMap<>();
                IntStream.range(0, key.size()).forEach(i -> row.put(keys.get(i), key.get(i)));
                row.put("?n", (long) values.size());
                Stream<Long> present = values.stream().filter(Objects::nonNull);
                LongStream mixed = values.stream().mapToLong(each -> mix(each, 1L));
                row.put("?values", (once ? present.distinct() : present).count());
                row.put("?total", (once ? mixed.distinct() : mixed).sum());
                with(
                                row,
                                least,
                                values.stream()
                                        .filter(Objects::nonNull)
                                        .min(Long::compare)
                                        .orElse(null))
                        .filter(whole -> !having || keep(whole.get("?n"), whole.get("?total")))
                        .ifPresent(out::add);
            });
            return out;
        });
    }

    /** Each row as the list of the result's values. */
    public List<String> evaluate(List<List<Long[]>> relations) {
        List<Map<String, Long>> rows = List.of(Map.of());
        for (var stage : stages) {
            rows = stage.apply(rows, relations);
        }
        return rows.stream()
                .map(row -> result.stream().map(row::get).toList().toString())
                .toList();
    }

    /** Small relations, with nulls and duplicates. */
    public static List<List<Long[]>> relations(Random random) {
        Supplier<Long> value = () -> random.nextInt(5) == 0 ? null : (Long) (long) random.nextInt(3);
        Supplier<Long[]> row = () -> new Long[] {value.get(), value.get(), value.get()};
        return Stream.generate(
                        () -> Stream.generate(row).limit(random.nextInt(9)).toList())
                .limit(RELATIONS)
                .toList();
    }
}
