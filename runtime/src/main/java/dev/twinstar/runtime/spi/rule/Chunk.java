package dev.twinstar.runtime.spi.rule;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rows that wait for one call of a source that takes collections. */
public final class Chunk {
    private static final int ROWS = 1000;

    private final RuleRun run;
    private final RowIndex<?> table;
    private final List<Values<?>> arguments;
    private final RuleRun.Step fetch;
    private final List<RuleRun.Step> waiting = new ArrayList<>();

    /** The distinct values of one argument. The source gets a copy, which it may keep or change. */
    public static final class Values<T> {
        private final Map<@Nullable Object, T> byKey = new LinkedHashMap<>();

        public Values() {}

        /** A null is left out. */
        public void add(@Nullable T value) {
            if (value != null) {
                byKey.putIfAbsent(JoinKeys.of(value), value);
            }
        }

        public List<T> list() {
            return new ArrayList<>(byKey.values());
        }

        public Set<T> set() {
            return new LinkedHashSet<>(byKey.values());
        }
    }

    Chunk(RuleRun run, RowIndex<?> table, List<Values<?>> arguments, RuleRun.Step fetch) {
        this.run = run;
        this.table = table;
        this.arguments = arguments;
        this.fetch = fetch;
    }

    /** Leaves the rest of a row's work until the table has its matches. The row's values must have been added. */
    public void defer(RuleRun.Step rest) {
        waiting.add(rest);
        if (waiting.size() == ROWS) {
            flush();
        }
    }

    void flush() {
        try {
            if (!run.isFull() && arguments.stream().noneMatch(values -> values.byKey.isEmpty())) {
                fetch.run();
            }
            for (RuleRun.Step rest : waiting) {
                if (!run.isFull()) {
                    rest.run();
                }
            }
        } catch (Exception e) {
            // This may run inside the row that filled the chunk, which must not be blamed for another's failure.
            throw run.failure(e);
        }
        run.at(0);
        waiting.clear();
        table.clear();
        arguments.forEach(values -> values.byKey.clear());
    }
}
