package dev.twinstar.runtime.spi.rule;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The union of rules that return a stream. A branch starts when the one before it has ended and is closed. */
public final class StreamUnion<R extends @Nullable Object> {
    private final RuleRun run;
    private final Deque<Supplier<Stream<R>>> waiting = new ArrayDeque<>();

    /** {@code run} is that of the whole method. */
    public StreamUnion(RuleRun run) {
        this.run = run;
    }

    public void add(Supplier<Stream<R>> branch) {
        waiting.add(branch);
    }

    public Stream<R> stream() {
        List<R> made = new ArrayList<>();
        Iterable<R> rows = Rows::new;
        run.later(rows, made::add);
        return run.stream(made);
    }

    private final class Rows implements Iterator<R> {
        private Iterator<R> branch = Collections.emptyIterator();

        @Override
        public boolean hasNext() {
            while (!branch.hasNext()) {
                if (waiting.isEmpty()) {
                    return false;
                }
                branch = run.over(waiting.remove().get()).iterator();
            }
            return true;
        }

        @Override
        public R next() {
            return branch.next();
        }
    }
}
