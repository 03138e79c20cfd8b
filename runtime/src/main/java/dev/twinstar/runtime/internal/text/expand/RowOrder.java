package dev.twinstar.runtime.internal.text.expand;

import dev.twinstar.Dialect;
import dev.twinstar.runtime.internal.text.dialect.Identifier;
import dev.twinstar.runtime.internal.text.dialect.Trait;
import dev.twinstar.runtime.internal.text.lex.Fault;
import dev.twinstar.runtime.internal.text.lex.Span;
import dev.twinstar.runtime.internal.text.lex.Token;
import dev.twinstar.runtime.internal.text.lex.TokenList;
import dev.twinstar.runtime.internal.text.outline.ColumnName;
import dev.twinstar.runtime.internal.text.outline.Outline;
import dev.twinstar.runtime.internal.text.outline.Outline.Clause;
import dev.twinstar.runtime.internal.text.outline.Phrases;
import dev.twinstar.runtime.internal.text.outline.ReadColumn;
import dev.twinstar.runtime.internal.text.outline.SelectList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How a statement's outermost query orders and limits its rows.
 *
 * @param limit the LIMIT, or the like, if there is one
 * @param orderSpan the ORDER BY, or else the whole statement
 */
record RowOrder(@Nullable SelectList selected, @Nullable Span limit, List<Key> keys, Span orderSpan) {
    /** An item of the ORDER BY: a column, a position from 1, a splice, or none of these. */
    record Key(
            @Nullable ColumnName column,
            int position,
            @Nullable Span splice) {}

    static RowOrder read(
            Outline outline, Dialect dialect, @Nullable SelectList selected, Function<Clause, SelectList> lists) {
        Span limit = limitOfJoin(outline, dialect, lists);
        Outline run = outline.withCommentsRun();
        if (limit == null && !run.equals(outline)) {
            limit = limitOfJoin(run, dialect, clause -> SelectList.read(run, clause));
        }
        List<Key> keys = List.of();
        Span orderSpan = outline.span(0, outline.size() - 1);
        for (Clause clause : outline.outermost().toList()) {
            if (clause.is("order")) {
                keys = outline.items(clause.start + 1, clause.end).stream()
                        .map(item -> key(outline, item))
                        .toList();
                orderSpan = outline.span(clause.start - 1, clause.end - 1);
            }
        }
        return new RowOrder(selected, limit, keys, orderSpan);
    }

    private static @Nullable Span limitOfJoin(Outline outline, Dialect dialect, Function<Clause, SelectList> lists) {
        // The join may be in brackets, if its marker is.
        Set<Integer> joined = new HashSet<>(Set.of(-1));
        outline.clauses().stream()
                .filter(clause -> clause.is("select") && lists.apply(clause).marker() >= 0)
                .forEach(clause -> joined.add(clause.bracket));
        for (Clause clause : outline.clauses()) {
            if (joined.contains(clause.bracket)) {
                if (Phrases.limits(outline, clause)) {
                    return outline.span(clause.start - 1, clause.start);
                }
                for (int i = clause.start; i < clause.end; i = outline.after(i)) {
                    if (outline.is(i, "using") && outline.is(i + 1, "sample") && !outline.is(0, "delete", "merge")) {
                        return outline.span(i, i + 1);
                    } else if (Trait.ROWNUM_LIMITS.isIn(dialect) && clause.is("where") && outline.is(i, "rownum")) {
                        return outline.span(i, i);
                    }
                }
            }
        }
        return null;
    }

    static Key key(Outline outline, TokenList.Item item) {
        int last = outline.lastOfSortKey(item.end());
        Token token = outline.get(last);
        if (last == item.start() && token.kind() == Token.Kind.SPLICE) {
            return new Key(null, 0, token.span());
        }
        boolean position = last == item.start() && token.text().matches("[0-9]{1,5}");
        return new Key(
                ColumnName.read(outline, item.start(), last), position ? Integer.parseInt(token.text()) : 0, null);
    }

    /** What would cut a gathered list short, if anything. A splice that is not among {@code sorts} is not yet known. */
    @Nullable
    Fault check(Scope.Gathered gathered, Map<Span, List<Scope.SortKey>> sorts) {
        if (limit != null) {
            return Fault.Kind.LIMITED_LISTS.at(limit);
        }
        if (!gathered.streamed()) {
            return null;
        }
        List<ReadColumn> ids =
                gathered.columns().stream().filter(ReadColumn::id).toList();
        Set<ReadColumn> wanted = new HashSet<>(ids);
        for (Key key : keys) {
            if (key.splice() != null && !sorts.containsKey(key.splice())) {
                return null;
            }
            List<ReadColumn> sorted = key.splice() == null
                    ? ids.stream()
                            .filter(id -> names(key, id, gathered.columns()))
                            .toList()
                    : sorts.getOrDefault(key.splice(), List.of()).stream()
                            .map(Scope.SortKey::column)
                            .toList();
            List<ReadColumn> leading = sorted.stream().takeWhile(ids::contains).toList();
            leading.forEach(wanted::remove);
            if (sorted.isEmpty() || leading.size() < sorted.size()) {
                break;
            }
        }
        return wanted.isEmpty()
                ? null
                : Fault.Kind.UNORDERED_STREAM.at(
                        orderSpan, ids.stream().map(id -> id.name().name()).collect(Collectors.joining(", ")));
    }

    private boolean names(Key key, ReadColumn id, List<ReadColumn> columns) {
        ColumnName column = key.column();
        if (column == null) {
            List<String> labels = selected == null || selected.hasStar() ? List.of() : selected.labelsWith(columns);
            return key.position() > 0 && labels.indexOf(id.key()) == key.position() - 1;
        }
        if (column.table().isEmpty() && column.label().equals(id.key())) {
            return true;
        }
        SelectList.Entry given = selected == null ? null : selected.labelled(id.key());
        if (given != null) {
            return given.source() != null && isSame(column, given.source(), columns);
        }
        Identifier table = id.table();
        if (selected == null || selected.marker() < 0) {
            return isSame(column, new ColumnName("", "", id.key()), columns);
        }
        return isSame(
                column,
                new ColumnName(
                        "",
                        table == null ? selected.markerTable() : table.label(),
                        id.name().label()),
                columns);
    }

    /** A column that is selected without a table is taken to be in any but those that other components come from. */
    private static boolean isSame(ColumnName ordered, ColumnName source, List<ReadColumn> columns) {
        boolean joined = columns.stream()
                .map(ReadColumn::table)
                .anyMatch(table -> table != null && table.label().equals(ordered.table()));
        return ordered.label().equals(source.label())
                && (ordered.table().equals(source.table()) || (source.table().isEmpty() && !joined));
    }
}
