package dev.twinstar.runtime.internal.deferred;

import dev.twinstar.Dialect;
import dev.twinstar.runtime.internal.text.dialect.Quoting;
import dev.twinstar.runtime.internal.text.expand.Expander;
import dev.twinstar.runtime.internal.text.expand.Scope;
import dev.twinstar.runtime.internal.text.expand.Template;
import dev.twinstar.runtime.internal.text.outline.ReadColumn;
import dev.twinstar.runtime.internal.value.AnyCodec;
import dev.twinstar.runtime.spi.RowColumn;
import dev.twinstar.runtime.spi.SqlTemplate;
import dev.twinstar.runtime.spi.ValueType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link SqlTemplate}, with the shapes that it has lately taken. */
public record DeferredStatement(
        String method,
        SourceText written,
        List<String> positional,
        Map<String, List<DeclaredColumn>> records,
        Map<String, List<ReadColumn>> sortable,
        ValueType<Object> binding,
        boolean isStreamed,
        ShapeCache shapes)
        implements SqlTemplate {
    /** The text, and how to read it. */
    public record SourceText(
            Dialect dialect,
            String marker,
            String text,
            @Nullable Limit limit) {}

    /**
     * How a statement is paged.
     *
     * @param name that of the splice which places the limit clause
     * @param count the text of a count by hand, or empty
     */
    public record Limit(String name, Scope.Total total, String count, boolean byKeyset) {}

    /** The database that a statement is finished for. Equal quotings must give equal refusals. */
    public interface Target {
        Quoting quoting();

        /** Why the database would not take this for exactly the name that it is, or null if it would. */
        @Nullable
        String whyNoIdentifier(String name);
    }

    /** The rows of a call. Results with equal keys have the same columns. */
    public interface ResultShape {
        Object key();

        List<ReadColumn> columns();

        boolean gathers();
    }

    /** Makes what is kept for a shape. Each binding is the index of an offer. */
    public interface Finisher<S> {
        S finish(String method, Expander.Expansion<Integer> expansion, Template template);
    }

    public static DeferredStatement of(String method, Dialect dialect, String marker, String text) {
        return new DeferredStatement(
                method,
                new SourceText(dialect, marker, text, null),
                List.of(),
                Map.of(),
                Map.of(),
                AnyCodec.BUILT_IN,
                false,
                new ShapeCache());
    }

    @Override
    public SqlTemplate positional(String... names) {
        return new DeferredStatement(
                method, written, List.of(names), records, sortable, binding, isStreamed, new ShapeCache());
    }

    @Override
    public SqlTemplate record(String path, RowColumn... columns) {
        return new DeferredStatement(
                method,
                written,
                positional,
                with(records, path, DeclaredColumn.all(columns)),
                sortable,
                binding,
                isStreamed,
                new ShapeCache());
    }

    @Override
    public SqlTemplate sortable(String name, RowColumn... columns) {
        return new DeferredStatement(
                method,
                written,
                positional,
                records,
                with(sortable, name, DeclaredColumn.reads(columns)),
                binding,
                isStreamed,
                new ShapeCache());
    }

    @Override
    public SqlTemplate binding(ValueType<Object> type) {
        return new DeferredStatement(
                method, written, positional, records, sortable, type, isStreamed, new ShapeCache());
    }

    @Override
    public SqlTemplate streamed() {
        return new DeferredStatement(method, written, positional, records, sortable, binding, true, new ShapeCache());
    }

    @Override
    public SqlTemplate limited(String name) {
        return reading(written.text(), new Limit(name, Scope.Total.NONE, "", false), positional);
    }

    @Override
    public SqlTemplate windowed(String name) {
        return reading(written.text(), new Limit(name, Scope.Total.NONE, "", true), positional);
    }

    @Override
    public SqlTemplate counted(String name, String count) {
        Scope.Total total = count.isEmpty() ? Scope.Total.DERIVED : Scope.Total.BY_HAND;
        return reading(written.text(), new Limit(name, total, count, false), positional);
    }

    private DeferredStatement reading(String text, @Nullable Limit limit, List<String> names) {
        SourceText source = new SourceText(written.dialect(), written.marker(), text, limit);
        return new DeferredStatement(method, source, names, records, sortable, binding, isStreamed, new ShapeCache());
    }

    private static <V> Map<String, V> with(Map<String, V> map, String key, V value) {
        Map<String, V> larger = new LinkedHashMap<>(map);
        larger.put(key, value);
        return larger;
    }

    /** The statement for one call, which is lexed and expanded only if its shape is new. */
    public <S> S finish(
            Offers offers, Target target, @Nullable ResultShape result, Class<S> kept, Finisher<S> finisher) {
        List<@Nullable Object> key = offers.key(target.quoting(), result == null ? null : result.key());
        Object known = shapes.get(key);
        if (known != null) {
            return kept.cast(known);
        }
        try {
            CallScope scope = new CallScope(this, offers, target, result);
            Template template = scope.assemble();
            S finished = finisher.finish(method, withCount(Expander.expand(template, scope), offers, target), template);
            scope.requireAllUsed();
            shapes.put(key, finished, offers.size() + template.text().length());
            return finished;
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(method + ": " + e.getMessage(), e);
        }
    }

    /** A count by hand takes its shape from the same offers as the page. */
    private Expander.Expansion<Integer> withCount(Expander.Expansion<Integer> page, Offers offers, Target target) {
        Limit limit = written.limit();
        if (limit == null || limit.count().isEmpty()) {
            return page;
        }
        CallScope scope = new CallScope(reading(limit.count(), null, List.of()), offers, target, null);
        return page.countedBy(Expander.expand(scope.assemble(), scope), offer -> offer);
    }
}
