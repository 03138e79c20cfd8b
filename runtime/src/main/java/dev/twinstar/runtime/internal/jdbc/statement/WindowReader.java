package dev.twinstar.runtime.internal.jdbc.statement;

import dev.twinstar.runtime.internal.call.Reader;
import dev.twinstar.runtime.internal.call.Result;
import dev.twinstar.runtime.internal.call.WindowStatements;
import dev.twinstar.runtime.internal.database.KeyColumns;
import dev.twinstar.runtime.internal.database.ResultColumn;
import dev.twinstar.runtime.internal.jdbc.rows.JdbcResult;
import dev.twinstar.runtime.internal.text.outline.ReadColumn;
import dev.twinstar.runtime.internal.value.ValueException;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads one window. The statement gives one more row if any follow, and then the last row's keys are the next keyset. */
final class WindowReader<T extends @Nullable Object> extends Reader<T> {
    private final Reader<T> reader;
    private final WindowStatements windows;
    private final KeyColumns keyColumns;
    private final int size;
    private Optional<String> next = Optional.empty();

    WindowReader(Reader<T> reader, WindowStatements windows, KeyColumns keyColumns, int size) {
        this.reader = reader;
        this.windows = windows;
        this.keyColumns = keyColumns;
        this.size = size;
    }

    /** The keyset, once the rows have been read. */
    Optional<String> next() {
        return next;
    }

    @Override
    public List<ReadColumn> columns() {
        return reader.columns();
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // each database has its own vendor
    public Rows<T> open(Result opened) throws SQLException {
        JdbcResult result = (JdbcResult) opened;
        if (windows.checkedOn != result.vendor()) {
            eachKey(result, (key, text) -> {
                keyColumns.check(key);
                return null;
            });
            windows.checkedOn = result.vendor();
        }
        Rows<T> rows = reader.open(result);
        return new Rows<>() {
            private int count;

            @Override
            public boolean next() throws SQLException {
                if (count++ < size) {
                    return rows.next();
                }
                next = keysetIfMoreFollow(result);
                return false;
            }

            @Override
            public T get() throws SQLException {
                return rows.get();
            }
        };
    }

    private Optional<String> keysetIfMoreFollow(JdbcResult result) throws SQLException {
        List<@Nullable Object> last;
        try {
            last = eachKey(result, keyColumns::read);
        } catch (ValueException unfit) {
            if (result.next()) {
                throw unfit;
            }
            return Optional.empty();
        }
        if (!result.next()) {
            return Optional.empty();
        } else if (hasKeys(result, last)) {
            throw new ValueException("two rows have the same ids and sort keys, so a keyset would skip one. If a join"
                    + " repeats them, use EXISTS or DISTINCT, or mark more components @Id");
        }
        return Optional.of(windows.keysets.write(last));
    }

    private boolean hasKeys(JdbcResult result, List<@Nullable Object> keys) throws SQLException {
        try {
            return Arrays.deepEquals(
                    keys.toArray(), eachKey(result, keyColumns::read).toArray());
        } catch (ValueException unfit) {
            // The other keys could be read, so these differ from them.
            return false;
        }
    }

    private interface KeyAction {
        @Nullable
        Object apply(ResultColumn key, ResultColumn text) throws SQLException;
    }

    /** The keys are the result's last columns, each followed by its text if it has one. */
    private List<@Nullable Object> eachKey(JdbcResult result, KeyAction action) throws SQLException {
        ResultSetMetaData metaData = result.results().getMetaData();
        int count = windows.query.keys().size();
        int width = keyColumns.textType() == null ? 1 : 2;
        List<@Nullable Object> values = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            int position = metaData.getColumnCount() - (count - i) * width + 1;
            try {
                values.add(action.apply(
                        new ResultColumn(result.results(), metaData, position),
                        new ResultColumn(result.results(), metaData, position + width - 1)));
            } catch (ValueException e) {
                throw new ValueException(
                        "a window cannot be sorted by " + windows.textOf(i) + ": " + e.getMessage(), e);
            }
        }
        return values;
    }
}
