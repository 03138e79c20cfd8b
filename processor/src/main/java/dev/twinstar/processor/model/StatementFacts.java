package dev.twinstar.processor.model;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * What those that call a statement's method must know of it.
 *
 * @param access parses the statement when first asked
 * @param narrowable whether it can fetch fewer columns than its record has
 * @param plainQuery whether it is one query, whose rows are all read before it returns
 */
public record StatementFacts(boolean writes, Supplier<TableAccess> access, boolean narrowable, boolean plainQuery) {
    /** Of a method that runs these statements, and other code. */
    public static StatementFacts ofAll(List<StatementFacts> parts) {
        return new StatementFacts(
                parts.stream().anyMatch(StatementFacts::writes),
                () -> new TableAccess(union(parts, TableAccess::reads), union(parts, TableAccess::writes), false),
                false,
                false);
    }

    private static Set<String> union(List<StatementFacts> parts, Function<TableAccess, Set<String>> tables) {
        return parts.stream()
                .flatMap(part -> tables.apply(part.access().get()).stream())
                .collect(Collectors.toSet());
    }
}
