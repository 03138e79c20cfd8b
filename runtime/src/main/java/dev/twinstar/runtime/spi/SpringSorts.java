package dev.twinstar.runtime.spi;

import dev.twinstar.runtime.Sort;
import dev.twinstar.runtime.internal.deferred.SortOrder;
import java.util.List;

/** Makes a {@link Sort} of the parts of Spring Data's, which generated code takes apart. */
public final class SpringSorts {
    private SpringSorts() {}

    /** A sort without keys. It is left out of the ORDER BY. */
    public static Sort<?> unsorted() {
        return new SortOrder<>(List.of());
    }

    /** Adds a {@code Sort.Order}. {@code nullHandling} is the name of its {@code NullHandling}. */
    public static Sort<?> then(
            Sort<?> sort, String property, boolean descending, boolean ignoreCase, String nullHandling) {
        if (ignoreCase) {
            throw new IllegalArgumentException("A sort cannot ignore case. Sort by a component that is selected as"
                    + " lower(...), or give the column a collation that ignores case.");
        }
        Sort<?> longer = descending ? sort.thenDesc(property) : sort.thenAsc(property);
        return switch (nullHandling) {
            case "NATIVE" -> longer;
            case "NULLS_FIRST" -> longer.nullsFirst();
            case "NULLS_LAST" -> longer.nullsLast();
            default -> throw new IllegalArgumentException("The null handling " + nullHandling + " is not known.");
        };
    }

    /** For a statement that has no place for the sort of its {@code Pageable}. */
    public static void requireUnsorted(boolean unsorted, String method, String parameter) {
        if (!unsorted) {
            throw new IllegalArgumentException(
                    method + ": the Pageable has a sort, but the statement has no place for it." + " Write ORDER BY ${"
                            + parameter + ".sort}, or pass one that is unsorted.");
        }
    }
}
