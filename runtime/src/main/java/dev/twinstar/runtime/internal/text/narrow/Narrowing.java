package dev.twinstar.runtime.internal.text.narrow;

import dev.twinstar.Dialect;
import dev.twinstar.runtime.internal.text.dialect.Trait;
import dev.twinstar.runtime.internal.text.lex.Token;
import dev.twinstar.runtime.internal.text.outline.ColumnName;
import dev.twinstar.runtime.internal.text.outline.Functions;
import dev.twinstar.runtime.internal.text.outline.Outline;
import dev.twinstar.runtime.internal.text.outline.Outline.Clause;
import dev.twinstar.runtime.internal.text.outline.ReadColumn;
import dev.twinstar.runtime.internal.text.outline.SelectList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Which columns a finished statement can lose, and still give the same rows with the same values in the others.
 *
 * @param droppable the labels of those that can go one by one
 * @param lists the paths of the gathered lists that can go whole, with the columns that gather them
 * @param refusal why there are none, or empty
 * @param refusalIfRead why there are none for a caller that reads any column, or empty
 * @param keepsOne whether one of the marker's columns must stay, in place of the constant that would stand for none
 */
public record Narrowing(
        Set<String> droppable, Set<String> lists, String refusal, String refusalIfRead, boolean keepsOne) {
    /** {@code handWritten} are the labels of the other items beside the marker; null if the outermost list has none. */
    public static Narrowing judge(
            String sql, Dialect dialect, @Nullable List<String> handWritten, List<ReadColumn> columns) {
        Outline outline = Outline.ofFinished(sql, dialect);
        Clause result = outline.resultClause();
        if (!outline.isBalanced()) {
            return refused("its brackets do not pair");
        }
        if (handWritten == null || result == null) {
            return refused("the outermost select list has no marker");
        }
        SelectList list = SelectList.read(outline, result);
        List<ReadColumn> marked = columns.stream()
                .filter(column -> !handWritten.contains(column.key()))
                .toList();
        NarrowingRefusal refusal = new NarrowingRefusal(outline, dialect, result, list, columns, marked);
        String reason = refusal.reason();
        if (!reason.isEmpty()) {
            return refused(reason);
        }
        Set<String> dependedOn = dependedOn(outline, result, list);
        // Beside a plain column, most databases refuse an aggregate that has no GROUP BY.
        boolean strict = !marked.isEmpty() && !Trait.BARE_COLUMNS.isIn(dialect);
        List<ReadColumn> removable = columns.stream()
                .filter(column -> !dependedOn.contains(column.key()))
                .filter(column -> !mayAggregate(list.labelled(column.key()), dialect))
                .filter(column -> !handWritten.contains(column.key())
                        || (result.is("select") && onlyGivesValue(outline, list.labelled(column.key()), strict)))
                .toList();
        Narrowing most = of(columns, removable, result.is("select"));
        // PostgreSQL applies a table's SELECT policies and privileges to a write only if that reads one of its columns.
        boolean keepsOne = result.is("returning") && most.droppable.size() == marked.size();
        return new Narrowing(most.droppable, most.lists, "", refusal.reasonIfRead(), keepsOne);
    }

    /** The most that a statement could lose whose text is not known yet. */
    public static Narrowing atBest(List<ReadColumn> columns) {
        return of(columns, columns, true);
    }

    private static Narrowing refused(String reason) {
        return new Narrowing(Set.of(), Set.of(), reason, "", false);
    }

    /** What the reader can do without, of the columns that the statement can. */
    private static Narrowing of(List<ReadColumn> columns, List<ReadColumn> removable, boolean query) {
        Set<String> droppable = removable.stream()
                .filter(column -> !column.needed() && !isComparedWhileGathering(column, columns))
                .map(ReadColumn::key)
                .collect(Collectors.toSet());
        Set<String> lists = columns.stream()
                .map(ReadColumn::list)
                .distinct()
                .filter(path -> query && !path.isEmpty())
                .filter(path -> columns.stream()
                        .filter(column -> column.isUnder(path))
                        .allMatch(column -> !column.list().isEmpty() && removable.contains(column)))
                .collect(Collectors.toSet());
        return new Narrowing(droppable, lists, "", "", false);
    }

    /** The labels of the columns that can go for a caller that reads these components, and looks at these lists. */
    public Set<String> unread(List<ReadColumn> columns, Set<String> read) {
        Set<String> unread = new HashSet<>();
        if (!refusalIfRead.isEmpty() && !read.isEmpty()) {
            return unread;
        }
        Set<String> unreadLists = new HashSet<>(lists);
        unreadLists.removeIf(path -> read.stream().anyMatch(component -> (component + ".").startsWith(path + ".")));
        for (ReadColumn column : columns) {
            if (unreadLists.contains(column.list())
                    || (droppable.contains(column.key()) && !read.contains(column.component()))) {
                unread.add(column.key());
            }
        }
        return unread;
    }

    /**
     * Whether an item written by hand has no effect, and no bearing on the number or order of the rows. {@code strict} tells
     * that no valid statement's rows depend on which aggregates it selects.
     */
    private static boolean onlyGivesValue(Outline outline, SelectList.@Nullable Entry entry, boolean strict) {
        if (entry == null || mayBeSortedBySource(outline, entry)) {
            return false;
        }
        Expressions expressions = new Expressions(outline);
        boolean grouped = outline.outermost().anyMatch(clause -> clause.is("group"));
        // SQLite takes a group's other columns from the row that has its min or max.
        IntPredicate shapesRows =
                call -> expressions.mayAggregateOutermost(call) && (!grouped || outline.is(call, "min", "max"));
        return IntStream.range(0, outline.size())
                .filter(i -> entry.span().contains(outline.get(i).span()))
                .allMatch(i -> expressions.isPure(i)
                        && !expressions.namesWithQuery(i)
                        && (strict || !expressions.isAggregate(i) || !shapesRows.test(i)));
    }

    /** H2 takes a bare name in ORDER BY for the selected column of that name, even if that has another label. */
    private static boolean mayBeSortedBySource(Outline outline, SelectList.Entry entry) {
        ColumnName source = entry.source();
        return source != null
                && outline.outermost()
                        .filter(clause -> clause.is("order", "group"))
                        .flatMapToInt(clause -> IntStream.range(clause.start, clause.end))
                        .anyMatch(i -> !outline.is(i - 1, ".")
                                && outline.get(i).label().equals(source.label()));
    }

    /**
     * Whether the column may be needed to detect that a join gave two values for a {@code @From} component that holds
     * one, which is an error. A list or an Optional has needed columns for that, but any other component has none.
     */
    private static boolean isComparedWhileGathering(ReadColumn column, List<ReadColumn> columns) {
        String component = column.component().split("\\.", -1)[0] + ".";
        return column.table() != null
                && columns.stream().anyMatch(other -> other.id() && other.needed())
                && columns.stream()
                        .noneMatch(other -> other.needed()
                                && Objects.equals(other.table(), column.table())
                                && other.component().startsWith(component));
    }

    /** Where a table p has no column count, PostgreSQL reads {@code p.count} as {@code count(p)}. */
    private static boolean mayAggregate(SelectList.@Nullable Entry entry, Dialect dialect) {
        ColumnName source = entry == null ? null : entry.source();
        return Trait.FUNCTIONS_AS_COLUMNS.isIn(dialect)
                && source != null
                && !source.table().isEmpty()
                && Functions.aggregatesWholeRows(source.label());
    }

    /**
     * The labels that the rest of the statement may mean. A name that is selected bare means the same without being
     * selected, except in MySQL's HAVING, which sees only what is.
     */
    private static Set<String> dependedOn(Outline outline, Clause result, SelectList list) {
        Set<String> labels = new HashSet<>();
        Set<String> inHaving = new HashSet<>();
        Clause outermost = result;
        for (int i = 0; i < outline.size(); i++) {
            outermost = outline.clause(i).bracket < 0 ? outline.clause(i) : outermost;
            Token token = outline.get(i);
            SelectList.Entry entry =
                    token.isName() || token.kind() == Token.Kind.STRING ? list.labelled(token.label()) : null;
            if (outermost.is("having") && token.isName()) {
                inHaving.add(token.label());
            }
            if (entry == null
                    || i < outline.clause(i).start
                    || outline.is(i - 1, ".")
                    || outline.is(i + 1, ".")
                    || entry.span().contains(token.span())) {
                continue;
            }
            boolean qualified =
                    entry.source() != null && !entry.source().table().isEmpty();
            if (entry.aliased() || (qualified && outermost.is("order", "group", "qualify", "window"))) {
                labels.add(entry.label());
            }
        }
        list.entries().stream()
                .filter(entry -> inHaving.contains(entry.label())
                        || (entry.source() != null
                                && inHaving.contains(entry.source().label())))
                .forEach(entry -> labels.add(entry.label()));
        return labels;
    }
}
