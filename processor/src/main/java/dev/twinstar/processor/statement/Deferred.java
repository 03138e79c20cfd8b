package dev.twinstar.processor.statement;

import dev.twinstar.Dialect;
import dev.twinstar.processor.row.Leaf;
import dev.twinstar.processor.row.Mapping;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A statement that is finished at run time, with all that its text may then ask for.
 *
 * @param positional the parameters that {@code ?} stands for
 * @param records the records, by path, with the columns that the marker can write
 * @param sortable what each {@code Sort} can name, where that is not the result's columns
 * @param conditions for each name that can decide a fragment, the paths that must all be present
 * @param binding how {@code Sql.bind}'s values are bound, if there is an {@code Sql}
 * @param fixed the fullest statement, if only the {@code RowType}, or the columns that a patch keeps, vary between calls
 * @param count the text of a page's count by hand, or empty
 */
public record Deferred(
        Dialect dialect,
        String marker,
        String text,
        List<String> positional,
        Map<String, List<Leaf>> records,
        Map<String, List<Leaf>> sortable,
        Map<String, List<Source.Path>> conditions,
        List<Splice> splices,
        List<Offer> offers,
        @Nullable Mapping binding,
        StatementModel.@Nullable Constant fixed,
        String count)
        implements StatementModel.Text {
    /** With a count by hand, and whatever that may ask for besides. */
    Deferred countedBy(Deferred counting) {
        return new Deferred(
                dialect,
                marker,
                text,
                positional,
                union(records, counting.records),
                union(sortable, counting.sortable),
                union(conditions, counting.conditions),
                union(splices, counting.splices, Splice::name),
                union(offers, counting.offers, offer -> List.of(offer.role, offer.argument.name())),
                binding == null ? counting.binding : binding,
                counting.fixed == null ? null : fixed,
                counting.text);
    }

    private static <V> Map<String, V> union(Map<String, V> first, Map<String, V> second) {
        Map<String, V> both = new LinkedHashMap<>(first);
        second.forEach(both::putIfAbsent);
        return both;
    }

    private static <T> List<T> union(List<T> first, List<T> second, Function<T, Object> key) {
        Map<Object, T> both = new LinkedHashMap<>();
        Stream.concat(first.stream(), second.stream()).forEach(each -> both.putIfAbsent(key.apply(each), each));
        return List.copyOf(both.values());
    }
    /** A value, and the method of {@code Draft} that takes it. */
    public record Offer(Role role, Argument argument) {}

    public enum Role {
        VALUE,
        LIST,
        COLUMN,
        CHANGE,
        REPLACEMENT
    }

    /** {@code springData} tells that the value is Spring Data's, and must be converted. */
    public record Splice(Kind kind, String name, Source.Path source, boolean springData) {}

    /** What a splice is, and the method of {@code Draft} that takes it. */
    public enum Kind {
        IDENTIFIER,
        SORT,
        SQL
    }
}
