package dev.twinstar.runtime.internal.text.lex;

import dev.twinstar.Dialect;
import dev.twinstar.runtime.internal.text.dialect.Identifier;
import dev.twinstar.runtime.internal.text.dialect.Quoting;
import dev.twinstar.runtime.internal.text.dialect.Trait;
import java.util.List;
import java.util.stream.Collectors;

/** A piece of a finished statement. All but text wait for the database, or the arguments, to be known. */
public sealed interface Part {
    /** SQL as it is sent, with {@code ?} for each value. */
    record Text(String sql) implements Part {}

    /** A name that some databases need quoted. */
    record Name(Identifier identifier) implements Part {}

    /** {@code IN (...)} or {@code NOT IN (...)} over the next list that is bound. */
    record In(boolean negated) implements Part {
        public String draft() {
            return negated ? "NOT IN (...)" : "IN (...)";
        }
    }

    /**
     * The clause that skips some rows and limits the rest. Its two values are bound in that order on every database.
     *
     * @param before how many of the statement's other values come before it
     * @param after how many come after it
     */
    record Limit(int before, int after) implements Part {
        public String sql(Dialect dialect) {
            return Trait.LIMIT_WITH_COMMA.isIn(dialect) ? "LIMIT ?, ?" : "OFFSET ? ROWS FETCH NEXT ? ROWS ONLY";
        }
    }

    /** The statement as it can be read before the database and the arguments are known. */
    static String draft(List<Part> parts, Dialect dialect) {
        Quoting quoting = new Quoting(dialect, "\"", Quoting.Folding.NONE);
        return parts.stream()
                .map(part -> part instanceof Text text
                        ? text.sql()
                        : part instanceof Name name
                                ? quoting.write(name.identifier())
                                : part instanceof Limit limit ? limit.sql(dialect) : ((In) part).draft())
                .collect(Collectors.joining());
    }
}
