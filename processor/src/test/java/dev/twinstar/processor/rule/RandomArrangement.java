package dev.twinstar.processor.rule;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** A random top, order and limit for a {@link RandomRule}, or none. The keys cover the result, so only equal rows tie. */
public final class RandomArrangement {
    public final List<String> predicates = new ArrayList<>();
    private final List<String> result;
    private final Random random;
    private List<String> per = List.of();
    private int top;
    private Comparator<String> withinGroup;
    private Comparator<String> order;
    private int limit = Integer.MAX_VALUE;

    public RandomArrangement(long seed, List<String> result) {
        this.result = result;
        random = new Random(seed * 104729 + 1);
        boolean oneGroup = result.get(0).equals("?n");
        if (!oneGroup && random.nextInt(5) == 0) {
            top = random.nextInt(1, 3);
            per = shuffled().stream().limit(random.nextInt(3)).toList();
            withinGroup = keys("[top " + top + (per.isEmpty() ? "" : " per " + String.join(" ", per)) + " by");
        }
        if (random.nextInt(3) == 0) {
            order = keys("[order");
        }
        if (!oneGroup && random.nextInt(4) == 0) {
            limit = random.nextInt(5);
            predicates.add("[limit " + limit + "]");
        }
    }

    private List<String> shuffled() {
        List<String> variables = new ArrayList<>(result);
        Collections.shuffle(variables, random);
        return variables;
    }

    private Comparator<String> keys(String opening) {
        StringBuilder text = new StringBuilder(opening);
        Comparator<String> all = Comparator.comparingInt(unused -> 0);
        for (String variable : shuffled()) {
            boolean descending = random.nextBoolean();
            text.append(' ').append(variable).append(descending ? " desc" : "");
            Comparator<Long> direction = descending ? Comparator.reverseOrder() : Comparator.naturalOrder();
            all = all.thenComparing(row -> value(row, variable), Comparator.nullsLast(direction));
        }
        predicates.add(text + "]");
        return all;
    }

    private Long value(String row, String variable) {
        String text = row.substring(1, row.length() - 1).split(", ", -1)[result.indexOf(variable)];
        return text.equals("null") ? null : Long.valueOf(text);
    }

    /** {@code all} are the rows of the rule without these predicates, as {@link RandomRule#evaluate} gives them. */
    public void verify(List<String> actual, List<String> all, String description) {
        List<String> rows = new ArrayList<>(all);
        if (withinGroup != null) {
            Map<List<Long>, Integer> counts = new HashMap<>();
            rows.sort(withinGroup);
            rows.removeIf(row ->
                    counts.merge(per.stream().map(key -> value(row, key)).toList(), 1, Integer::sum) > top);
        }
        if (order != null) {
            Stream<String> expected = rows.stream().sorted(order).limit(limit);
            assertThat(actual).as(description).containsExactlyElementsOf(expected.toList());
        } else {
            assertThat(actual).as(description).hasSize(Math.min(limit, rows.size()));
            assertThat(actual.stream().filter(row -> !rows.remove(row)).toList())
                    .as(description)
                    .isEmpty();
        }
    }
}
