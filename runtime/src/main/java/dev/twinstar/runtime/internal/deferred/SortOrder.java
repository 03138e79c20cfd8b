package dev.twinstar.runtime.internal.deferred;

import dev.twinstar.runtime.Sort;
import dev.twinstar.runtime.internal.text.dialect.Nulls;
import dev.twinstar.runtime.internal.text.expand.Scope;
import dev.twinstar.runtime.internal.text.outline.ReadColumn;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** The one implementation of {@link Sort}. */
public record SortOrder<R>(List<Key> keys) implements Sort<R> {
    private static final int LONGEST_TEXT = 4096;

    /** A component, its direction, and the place of its NULLs. */
    public record Key(String component, boolean descending, Nulls nulls) {
        public Key(String component, boolean descending) {
            this(component, descending, Nulls.DEFAULT);
        }
    }

    private static String suffix(Nulls nulls) {
        return switch (nulls) {
            case DEFAULT -> "";
            case FIRST -> ":nullsFirst";
            case LAST -> ":nullsLast";
        };
    }

    public static <R> Sort<R> parse(String text) {
        if (Objects.requireNonNull(text, "keys").length() > LONGEST_TEXT) {
            throw new IllegalArgumentException("The sort keys are longer than " + LONGEST_TEXT + " characters");
        }
        List<Key> keys = new ArrayList<>();
        for (String item : text.split(",", -1)) {
            String key = item.strip();
            boolean descending = key.startsWith("-");
            Nulls nulls = key.endsWith(suffix(Nulls.FIRST))
                    ? Nulls.FIRST
                    : key.endsWith(suffix(Nulls.LAST)) ? Nulls.LAST : Nulls.DEFAULT;
            String component = key.substring(
                    descending || key.startsWith("+") ? 1 : 0,
                    key.length() - suffix(nulls).length());
            if (component.isEmpty()) {
                throw new IllegalArgumentException(
                        Untrusted.shown(text) + " has an empty sort key. Write it as name,-id");
            }
            keys.add(new Key(component, descending, nulls));
        }
        return new SortOrder<>(List.copyOf(keys));
    }

    @Override
    public <S extends R> Sort<S> thenAsc(String component) {
        return then(new Key(component, false));
    }

    @Override
    public <S extends R> Sort<S> thenDesc(String component) {
        return then(new Key(component, true));
    }

    @Override
    public <S extends R> Sort<S> nullsFirst() {
        return withNulls(Nulls.FIRST);
    }

    @Override
    public <S extends R> Sort<S> nullsLast() {
        return withNulls(Nulls.LAST);
    }

    private <S> Sort<S> withNulls(Nulls nulls) {
        Key last = keys.get(keys.size() - 1);
        return new SortOrder<R>(keys.subList(0, keys.size() - 1))
                .then(new Key(last.component(), last.descending(), nulls));
    }

    private <S> Sort<S> then(Key key) {
        Objects.requireNonNull(key.component(), "component");
        List<Key> longer = new ArrayList<>(keys);
        longer.add(key);
        return new SortOrder<>(List.copyOf(longer));
    }

    /** The keys as columns. A component's later mentions can break no tie, and are dropped. */
    List<Scope.SortKey> resolve(List<ReadColumn> columns) {
        Map<String, ReadColumn> byComponent = new LinkedHashMap<>();
        columns.forEach(column -> byComponent.put(column.component(), column));
        Map<String, Scope.SortKey> resolved = new LinkedHashMap<>();
        for (Key key : keys) {
            ReadColumn column = byComponent.get(key.component());
            if (column == null) {
                throw new IllegalArgumentException(
                        Untrusted.shown(key.component()) + " is no sort key. Use one of " + byComponent.keySet());
            }
            resolved.putIfAbsent(key.component(), new Scope.SortKey(column, key.descending(), key.nulls()));
        }
        return List.copyOf(resolved.values());
    }

    /** The form that {@link #parse} reads. */
    @Override
    public String toString() {
        return keys.stream()
                .map(key -> (key.descending() ? "-" : "") + key.component() + suffix(key.nulls()))
                .collect(Collectors.joining(","));
    }
}
