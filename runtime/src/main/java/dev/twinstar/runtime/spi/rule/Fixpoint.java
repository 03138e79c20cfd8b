package dev.twinstar.runtime.spi.rule;

import dev.twinstar.runtime.RecursionLimitException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates recursive rules semi-naively: each distinct row is given once to each generator that reads its rule, until no
 * new row comes. A row is put in the tables of a join before it drives that join, so every combination of rows is met when
 * the last of them has its turn.
 */
public final class Fixpoint {
    private static final String ADVICE =
            " If the data has a cycle, a value that changes at each step, such as a depth or a path, makes new rows"
                    + " without end: bound it with a filter.";

    private final String method;
    private final int mostRounds;
    private final int mostRows;
    private final List<Relation<?>> relations = new ArrayList<>();
    private long rounds;
    private long rows;

    private record Reader<R extends @Nullable Object>(RuleRun run, RuleRun.Body<? super R> body) {
        void attempt(RuleRun.Step step) {
            try {
                step.run();
            } catch (Exception e) {
                try (RuleRun failed = run) {
                    throw failed.failure(e);
                }
            }
        }
    }

    /** The rows of one rule. */
    public final class Relation<R extends @Nullable Object> {
        private final Set<R> all = new LinkedHashSet<>();
        private final List<Reader<R>> readers = new ArrayList<>();
        private List<R> unread = new ArrayList<>();

        private Relation() {}

        public void add(R row) {
            if (all.add(row)) {
                if (++rows > mostRows) {
                    throw beyond(mostRows, "rows");
                }
                unread.add(row);
            }
        }

        /** Has {@link #solve} give every row to {@code body}, after the readers that were added before it. */
        public void each(RuleRun run, RuleRun.Body<? super R> body) {
            readers.add(new Reader<>(run, body));
        }

        private void round() {
            List<R> found = unread;
            unread = new ArrayList<>();
            for (R row : found) {
                for (Reader<R> reader : readers) {
                    reader.attempt(() -> reader.body().accept(row));
                }
            }
            // Rows that wait for a source with arguments belong to this round.
            readers.forEach(reader -> reader.attempt(reader.run()::flush));
        }

        private void forget() {
            all.clear();
            unread.clear();
            readers.clear();
        }
    }

    public Fixpoint(RuleRun run, int mostRounds, int mostRows) {
        this.method = run.text().method();
        this.mostRounds = mostRounds;
        this.mostRows = mostRows;
    }

    public <R extends @Nullable Object> Relation<R> relation() {
        Relation<R> relation = new Relation<>();
        relations.add(relation);
        return relation;
    }

    /** Runs the rounds, and gives the rows of one of the rules. */
    public <R extends @Nullable Object> Set<R> solve(Relation<R> wanted) {
        try {
            while (relations.stream().anyMatch(relation -> !relation.unread.isEmpty())) {
                if (++rounds > mostRounds) {
                    throw beyond(mostRounds, "rounds");
                }
                relations.forEach(Relation::round);
            }
        } catch (OutOfMemoryError e) {
            // No count of rows can protect a small heap from rows that grow. The loop has no iterator to allocate.
            for (int i = 0; i < relations.size(); i++) {
                relations.get(i).forget();
            }
            RecursionLimitException full = new RecursionLimitException(
                    method,
                    "The recursion ran out of memory in round " + rounds + ", with " + rows + " rows." + ADVICE);
            full.initCause(e);
            throw full;
        }
        relations.forEach(
                relation -> relation.readers.forEach(reader -> reader.run().close()));
        return wanted.all;
    }

    private RecursionLimitException beyond(int limit, String unit) {
        return new RecursionLimitException(
                method,
                "The recursion has not ended within " + limit + " " + unit + "." + ADVICE
                        + " If it does end, raise @RecursionLimit(" + unit + " = ...).");
    }
}
