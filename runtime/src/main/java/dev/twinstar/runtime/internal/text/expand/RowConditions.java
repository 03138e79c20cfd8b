package dev.twinstar.runtime.internal.text.expand;

import dev.twinstar.runtime.internal.text.lex.Span;
import dev.twinstar.runtime.internal.text.outline.Outline;
import dev.twinstar.runtime.internal.text.outline.Outline.Clause;
import java.util.ArrayList;
import java.util.List;

/** Reads the surroundings of a {@code ** = :**} that is a condition. */
final class RowConditions {
    private RowConditions() {}

    /** The clause that a token is in, not counting brackets that only group. */
    static Clause clauseAround(Outline outline, int i) {
        Clause clause = outline.clause(i);
        while (clause.is("") && clause.bracket >= 0) {
            clause = outline.clause(clause.bracket);
        }
        return clause;
    }

    /** Whether the tokens from {@code first} on begin a condition of a WHERE or of a MERGE. */
    static boolean begins(Outline outline, int first) {
        Clause clause = clauseAround(outline, first);
        return (clause.is("where") || (clause.is("on") && outline.is(0, "merge")))
                && outline.is(first - 1, "where", "on", "and", "or", "xor", "not", "(");
    }

    /** The first token of each condition of a WHERE that must hold together with the one that begins at {@code first}. */
    static List<Span> joinedByAnd(Outline outline, int first) {
        List<Span> joined = new ArrayList<>();
        if (!clauseAround(outline, first).is("where") || isNegated(outline, first)) {
            return joined;
        }
        int own = first;
        while (true) {
            Clause clause = outline.clause(own);
            List<Integer> starts = new ArrayList<>(List.of(clause.start));
            for (int i = clause.start; i < clause.end; i = outline.after(i)) {
                if (outline.is(i, "or", "xor")) {
                    if (i > own) {
                        break;
                    }
                    starts.clear();
                }
                if (outline.is(i, "and", "or", "xor")) {
                    starts.add(i + 1);
                }
            }
            for (int start : starts) {
                int token = start;
                while (outline.is(token, "(")) {
                    token++;
                }
                if (start != own) {
                    joined.add(outline.get(token).span());
                }
            }
            if (clause.is("where")) {
                return joined;
            }
            own = clause.bracket;
            if (!begins(outline, own)) {
                // The bracket is a function's, or an operand, so what is outside it is not joined to what is inside.
                return joined;
            }
        }
    }

    /** Whether a NOT applies to the token, at any depth. */
    static boolean isNegated(Outline outline, int first) {
        for (int i = first; i >= 0; i = outline.clause(i).bracket) {
            if (outline.is(i - 1, "not", "!") || (outline.is(i - 1, "exists", "in") && outline.is(i - 2, "not"))) {
                return true;
            }
        }
        return false;
    }

    /** Whether the statement's count would be that of another write than the one that holds the token. */
    static boolean isCountHidden(Outline outline, int i) {
        return outline.isSeveral()
                || (outline.outermost().anyMatch(Clause::writes)
                        && outline.clauses().stream()
                                .anyMatch(clause -> clause.writes()
                                        && clause.bracket >= 0
                                        && clause.bracket < i
                                        && i < outline.partner(clause.bracket)));
    }
}
