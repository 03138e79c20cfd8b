package dev.twinstar.runtime.internal.jdbc.statement;

import dev.twinstar.runtime.Page;
import dev.twinstar.runtime.Slice;
import dev.twinstar.runtime.internal.call.PageCount;
import dev.twinstar.runtime.internal.call.Reader;
import dev.twinstar.runtime.internal.call.ValueReader;
import dev.twinstar.runtime.internal.value.ValueException;
import dev.twinstar.runtime.spi.RowRange;
import dev.twinstar.runtime.spi.RowReader;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Ends a call with one page of its rows, and with their count if the page does not show it. */
final class PagedCall<T extends @Nullable Object> {
    private static final Reader<Long> TOTAL = new ValueReader<>(row -> row.getLong(1));

    private final StatementExecutor executor;
    private final JdbcCall call;
    private final Reader<T> reader;
    private final RowRange range;

    PagedCall(StatementExecutor executor, JdbcCall call, RowReader<T> reader, RowRange range) {
        this.executor = executor;
        this.call = call;
        this.reader = (Reader<T>) reader;
        this.range = range;
    }

    Slice<T> slice() {
        if (call.statement.count != null) {
            Page<T> page = page();
            boolean more = (long) range.offset() + range.size() < page.total();
            return new Slice<>(page.items(), more, range.page(), range.size());
        }
        List<T> rows = call.limited(range.offset(), range.size() + 1).list(reader);
        boolean hasNext = rows.size() > range.size();
        rows.subList(Math.min(rows.size(), range.size()), rows.size()).clear();
        return new Slice<>(rows, hasNext, range.page(), range.size());
    }

    Page<T> page() {
        PageCount count = Objects.requireNonNull(call.statement.count);
        JdbcCall limited = call.limited(range.offset(), range.size());
        limited.narrow(reader);
        StatementExecution execution = executor.start(limited);
        return executor.complete(execution, lease -> {
            List<T> items = query(execution, reader, 0, Integer.MAX_VALUE);
            if (items.size() > range.size()) {
                throw new ValueException("it gave " + items.size() + " rows for a page of " + range.size()
                        + ". Gather the joined rows in a list, or move the limit to the outermost query");
            }
            long seen = (long) range.offset() + items.size();
            // Only a count can tell how far beyond the end an empty page is.
            boolean last = items.size() < range.size() && (!items.isEmpty() || range.offset() == 0);
            if (last && !count.always()) {
                return new Page<>(items, seen, range.page(), range.size());
            }
            long counted = count(count, execution);
            // Rows may have come or gone between the two statements, and the total must not contradict the items.
            long total =
                    !items.isEmpty() ? Math.max(counted, seen) : count.always() ? counted : Math.min(counted, seen);
            return new Page<>(items, total, range.page(), range.size());
        });
    }

    private long count(PageCount count, StatementExecution execution) throws SQLException {
        JdbcCall counting = new JdbcCall(executor, count.statement(), null);
        counting.timeout(call.timeout);
        count.bind(call.arguments, counting.arguments);
        execution.continueWith(counting);
        long counted = query(execution, TOTAL, 1, 1).get(0);
        if (counted < 0) {
            throw new ValueException("the count is " + counted + ", which is no number of rows");
        }
        return counted;
    }

    private <R extends @Nullable Object> List<R> query(
            StatementExecution execution, Reader<R> rows, int least, int most) throws SQLException {
        return executor.execute(
                execution, ExecutionMode.QUERY, null, new QueryHandler<>(rows, executor.json(), least, most));
    }
}
