package dev.twinstar.runtime.internal.text.expand;

import dev.twinstar.runtime.internal.text.lex.Token;
import dev.twinstar.runtime.internal.text.outline.ColumnName;
import dev.twinstar.runtime.internal.text.outline.Outline;
import dev.twinstar.runtime.internal.text.outline.Outline.Clause;
import dev.twinstar.runtime.internal.text.outline.SelectList;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Tells which columns may differ between two rows of a query that have the same ids. Ids are unique in their table, but a
 * join to many rows repeats them.
 */
final class RepeatedIds {
    /** The usual functions of PostgreSQL and DuckDB that give several rows for one. */
    private static final Pattern GIVES_ROWS = Pattern.compile(
            "unnest|generate_(series|subscripts)|regexp_matches|.*_to_table|jsonb?_(array_elements|each|object_keys).*");

    private final QueryParts query;
    private final Outline outline;

    /** The tables of which the ids pick one row. */
    private final Set<String> decided = new HashSet<>();

    private final boolean joinRepeats;

    /**
     * @param idTables the qualifiers of the ids; one is empty if it is not known
     * @param markerJoins whether the marker stands for columns of other tables than its qualifier's
     * @param trustsIdJoins whether a table that is joined by its column {@code id} is taken to give at most one row
     */
    RepeatedIds(QueryParts query, Set<String> idTables, boolean markerJoins, boolean trustsIdJoins) {
        this.query = query;
        this.outline = query.outline();
        decided.addAll(idTables);
        decided.remove("");
        List<List<ColumnName>> equalities = trustsIdJoins ? equalities() : List.of();
        for (int round = 0; round < equalities.size(); round++) {
            equalities.stream()
                    .filter(pair -> pair.get(0).label().equals("id")
                            && decided.contains(pair.get(1).table()))
                    .forEach(pair -> decided.add(pair.get(0).table()));
        }
        joinRepeats = query.joins() && decided.size() < tables() && !groupsByDecided(markerJoins);
    }

    boolean joinRepeats() {
        return joinRepeats;
    }

    /** {@code given} is the column's item if it is written by hand, and {@code source} is null for an expression. */
    boolean mayDiffer(SelectList.@Nullable Entry given, @Nullable ColumnName source) {
        return (joinRepeats && (source == null || !decided.contains(source.table())))
                || (given != null && givesRows(given));
    }

    private boolean givesRows(SelectList.Entry item) {
        Clause select = query.select();
        for (int i = select.start; i < select.end; i = outline.opensQuery(i) ? outline.partner(i) : i + 1) {
            if (item.span().contains(outline.get(i).span())
                    && outline.isCall(i)
                    && GIVES_ROWS.matcher(outline.get(i).label()).matches()) {
                return true;
            }
        }
        return false;
    }

    private IntStream ownTokens(Clause clause) {
        return IntStream.iterate(clause.start, i -> i < clause.end, outline::after);
    }

    /** The number of tables in FROM. A join in brackets is not looked into, and counts as very many. */
    private long tables() {
        long own = query.clauses()
                .filter(clause -> clause.is("from", "on"))
                .flatMapToInt(this::ownTokens)
                .mapToLong(i -> outline.is(i, "join", "straight_join", ",") ? 1 : holdsJoin(i) ? outline.size() : 0)
                .sum();
        return own + 1;
    }

    private boolean holdsJoin(int i) {
        return outline.is(i, "(") && outline.is(i - 1, "from", "join", ",") && !outline.opensQuery(i);
    }

    /** Each {@code a.x = b.y} that a condition requires, both ways round. */
    private List<List<ColumnName>> equalities() {
        List<List<ColumnName>> found = new ArrayList<>();
        query.clauses()
                .filter(clause -> clause.is("on", "where"))
                .filter(clause -> ownTokens(clause).noneMatch(i -> outline.is(i, "or", "xor", "not", "case", "|")))
                .flatMapToInt(this::ownTokens)
                .filter(i -> outline.is(i, "=") && outline.is(i - 4, "on", "where", "and"))
                .forEach(i -> {
                    ColumnName left = ColumnName.read(outline, i - 3, i - 1);
                    ColumnName right = ColumnName.read(outline, i + 1, i + 3);
                    boolean whole = outline.get(i + 4).kind() != Token.Kind.SYMBOL || outline.is(i + 4, ",", ")", ";");
                    if (left != null && right != null && whole) {
                        found.add(List.of(left, right));
                        found.add(List.of(right, left));
                    }
                });
        return found;
    }

    /** Whether the rows that a join repeats are made one again. */
    private boolean groupsByDecided(boolean markerJoins) {
        return query.clauses()
                .filter(clause -> clause.is("group"))
                .anyMatch(group -> outline.items(group.start + 1, Math.min(group.end, query.tail())).stream()
                        .allMatch(item -> {
                            int last = item.end() - 1;
                            return outline.qualifiedStart(last) == item.start()
                                    && last > item.start()
                                    && (!outline.isMarker(last) || !markerJoins)
                                    && decided.contains(outline.get(last - 2).label());
                        }));
    }
}
