package dev.twinstar.processor.rule;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Turns generators of a random rule into sources with arguments, which must give the same rows. */
final class RandomArguments {
    /** For each relation, the rows that have one of some values in a column, and those that have one value. */
    static final String SOURCES = IntStream.range(0, RandomRule.RELATIONS)
            .mapToObj(relation -> """
                    default List<Row> many#(List<Number> keys, int column, List<Row> r#) { return keys.stream().flatMap(key -> one#(key, column, r#)).toList(); }
                    default Stream<Row> one#(Number key, int column, List<Row> r#) { return r#.stream().filter(row -> has(row, column, key)); }
                    """.replace("#", String.valueOf(relation)))
            .collect(Collectors.joining("", "public interface Lookups {\n", """
                    private static boolean has(Row row, int column, Number key) {
                        Number value = new Number[] {row.a(), row.b(), row.c()}[column];
                        return value != null && value.longValue() == key.longValue();
                    }}"""));

    private static final Pattern GENERATOR =
            Pattern.compile("(\\[(?:not |exists )?)r(\\d)( :> (\\S+) (\\S+) ([^\\s\\]]+).*)");

    private RandomArguments() {}

    /** The relation that is {@code streamed} can be read only once, and so stays as it is. So does a full join. */
    static List<String> in(List<String> predicates, int streamed, Random random) {
        List<String> changed = new ArrayList<>(predicates);
        for (int i = 1; i < predicates.size() && !predicates.get(0).contains("!!"); i++) {
            Matcher generator = GENERATOR.matcher(predicates.get(i));
            if (!generator.matches() || Integer.parseInt(generator.group(2)) == streamed) {
                continue;
            }
            String earlier = String.join(" ", predicates.subList(0, i)).replace(']', ' ') + " ";
            for (int column = 0; column < 3; column++) {
                String term = generator.group(4 + column);
                if (term.startsWith("?") && earlier.contains(term + " ")) {
                    changed.set(
                            i,
                            "%s%s%s(%s, %d)%s"
                                    .formatted(
                                            generator.group(1),
                                            random.nextBoolean() ? "many" : "one",
                                            generator.group(2),
                                            term,
                                            column,
                                            generator.group(3)));
                }
            }
        }
        return changed;
    }
}
