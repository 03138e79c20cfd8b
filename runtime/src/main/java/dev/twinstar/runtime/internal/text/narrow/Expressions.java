package dev.twinstar.runtime.internal.text.narrow;

import dev.twinstar.runtime.internal.text.dialect.Keywords;
import dev.twinstar.runtime.internal.text.lex.Token;
import dev.twinstar.runtime.internal.text.outline.Functions;
import dev.twinstar.runtime.internal.text.outline.Outline;
import dev.twinstar.runtime.internal.text.outline.Outline.Clause;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What can be told of a statement's expressions without a schema: which tables they may read, and what else they do. */
record Expressions(Outline outline) {
    /** No database takes one of these for a column. */
    private static final Set<String> RESERVED = Keywords.of("""
            and as between case distinct else exists from group having in inner is join limit not null on or order outer
            select then when where""");

    /** Whether the token could be left out without losing an effect. Of a call, only the function is judged. */
    boolean isPure(int i) {
        if (outline.isCall(i) && Functions.at(outline, i) == Functions.Kind.UNKNOWN) {
            return false;
        }
        return !outline.is(i, "nextval", "@")
                && !outline.reads(i, "next", "value")
                && !outline.clause(i).writes();
    }

    /** A database may not count the parameters of a WITH query that nothing uses, so each use must stay. */
    boolean namesWithQuery(int i) {
        return outline.get(i).isName()
                && !outline.is(i - 1, ".")
                && !outline.is(i, "as")
                && outline.outermost()
                        .filter(clause -> clause.is("with"))
                        .flatMapToInt(with -> IntStream.iterate(with.start, j -> j < with.end, outline::after))
                        .anyMatch(j ->
                                outline.get(j).label().equals(outline.get(i).label()));
    }

    /** Whether the token calls an aggregate, other than over a window. */
    boolean isAggregate(int i) {
        if (!outline.isCall(i) || Functions.isWindowed(outline, i)) {
            return false;
        }
        Functions.Kind kind = Functions.at(outline, i);
        return kind != Functions.Kind.SCALAR && kind != Functions.Kind.UNKNOWN;
    }

    /** The bracket of the innermost subquery that holds the token, or -1. */
    int subqueryAround(int i) {
        int bracket = outline.clause(i).bracket;
        while (bracket >= 0 && !outline.opensQuery(bracket)) {
            bracket = outline.clause(bracket).bracket;
        }
        return bracket;
    }

    /** Even in a subquery, an aggregate of the outer query's columns alone aggregates the outer query's rows. */
    boolean mayAggregateOutermost(int call) {
        int subquery = subqueryAround(call);
        if (subquery < 0) {
            return true;
        }
        Set<String> own = tables(IntStream.range(subquery, outline.partner(subquery))
                .filter(i -> outline.clause(i).bracket == subquery));
        int end = outline.partner(call + 1);
        end = outline.is(end + 1, "filter") ? outline.partner(end + 2) : end;
        return IntStream.range(call + 2, end)
                .anyMatch(i -> mayBeBareColumn(i)
                        || (isQualifier(i) && !own.contains(outline.get(i).label())));
    }

    /** The names by which the tables that are declared among these tokens are known. */
    Set<String> tables(IntStream tokens) {
        return tokens.filter(i -> isTableAlias(i) || (endsTable(i) && !isTableAlias(i + 1) && !outline.is(i + 1, "as")))
                .mapToObj(i -> outline.get(i).label())
                .collect(Collectors.toSet());
    }

    /** MySQL can be set to read double quotes as a name, and SQLite takes a string for one before a dot. */
    boolean mayBeName(int i) {
        Token token = outline.get(i);
        return token.isName()
                || (token.kind() == Token.Kind.STRING && (token.text().startsWith("\"") || outline.is(i + 1, ".")));
    }

    /** Whether the token is the first name of a dotted one, other than that of a table. */
    boolean isQualifier(int i) {
        return mayBeName(i) && outline.is(i + 1, ".") && !outline.is(i - 1, ".") && !beginsTable(i);
    }

    /** Whether the token may be a column that does not say which table it is in. Any word that is not known may be. */
    boolean mayBeBareColumn(int i) {
        if (outline.is(i, "#")) {
            // DuckDB can name a column by its position.
            return outline.get(i + 1).kind() == Token.Kind.NUMBER;
        }
        return mayBeName(i)
                && !outline.is(i - 1, ".", "as", "::")
                && !outline.is(i + 1, ".", "(")
                && !isKeyword(i)
                && !beginsTable(i)
                && !isTableAlias(i);
    }

    private boolean isKeyword(int i) {
        return outline.isIn(i, RESERVED)
                || outline.is(i, "true", "false")
                || (outline.is(i, "by") && outline.is(i - 1, "order", "group"))
                || (outline.is(i, "left", "cross") && outline.is(i + 1, "join", "outer"))
                || (outline.is(i, "first", "last") && outline.is(i - 1, "nulls"))
                || (outline.is(i, "like", "ilike", "escape", "asc", "desc", "nulls", "end") && endsOperand(i - 1))
                || (outline.is(i, "like") && outline.is(i - 1, "not"));
    }

    /** Only such tokens as cannot be an operator count. */
    private boolean endsOperand(int i) {
        Token.Kind kind = outline.get(i).kind();
        return outline.is(i, ")", "null", "asc", "desc")
                || (outline.get(i).isName() && outline.is(i - 1, "."))
                || kind == Token.Kind.STRING
                || kind == Token.Kind.NUMBER
                || kind == Token.Kind.QUESTION_MARK;
    }

    /** The FROM of {@code extract(year FROM born)} has no table after it. */
    private boolean beginsTable(int i) {
        if (i < 1 || i >= outline.size()) {
            return false;
        }
        Clause clause = outline.clause(i);
        return outline.is(i - 1, "join")
                || (clause.is("from")
                        && clause.start == i
                        && (clause.bracket < 0 || outline.opensQuery(clause.bracket)));
    }

    private boolean endsTable(int i) {
        return outline.is(i, ")")
                ? beginsTable(outline.partner(i))
                : outline.get(i).isName() && !outline.is(i + 1, ".") && beginsTable(outline.qualifiedStart(i));
    }

    private boolean isTableAlias(int i) {
        return outline.get(i).isName() && !isKeyword(i) && endsTable(outline.is(i - 1, "as") ? i - 2 : i - 1);
    }
}
