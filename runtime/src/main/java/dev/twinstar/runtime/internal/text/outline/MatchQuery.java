package dev.twinstar.runtime.internal.text.outline;

import dev.twinstar.Dialect;
import dev.twinstar.runtime.internal.text.lex.Span;
import dev.twinstar.runtime.internal.text.outline.Outline.Clause;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns an UPDATE into the query that locks the rows which it would match, and gives one row for each. */
public final class MatchQuery {
    private MatchQuery() {}

    /** The replacements to make, in order; null unless this is one UPDATE of one table. */
    public static @Nullable Map<Span, String> cuts(String sql, Dialect dialect) {
        Outline outline = Outline.ofFinished(sql, dialect);
        Clause set = outline.outermost()
                .filter(clause -> clause.is("set"))
                .findFirst()
                .orElse(null);
        if (set == null
                || !outline.is(0, "update")
                || outline.isSeveral()
                || IntStream.range(0, set.start).anyMatch(i -> outline.is(i, ",", "join", "straight_join", "ignore"))) {
            return null;
        }
        int end = outline.get(outline.size() - (outline.is(outline.size() - 1, ";") ? 2 : 1))
                .span()
                .end();
        Map<Span, String> cuts = new LinkedHashMap<>();
        cuts.put(outline.span(0, outline.is(1, "low_priority") ? 1 : 0), "SELECT 1 FROM");
        cuts.put(outline.span(set.start - 1, set.end - 1), "");
        cuts.put(new Span(end, sql.length()), " FOR UPDATE");
        return cuts;
    }
}
