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
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the sort keys of a window's rows. They are the result's last columns, each followed by its text if it has one. */
final class KeyReader extends Reader<List<@Nullable Object>> {
    private final WindowStatements windows;
    private final KeyColumns keyColumns;
    private List<Class<?>> classes = List.of();

    KeyReader(WindowStatements windows, KeyColumns keyColumns) {
        this.windows = windows;
        this.keyColumns = keyColumns;
    }

    /** The classes of the keys, once a result has been opened. */
    List<Class<?>> classes() {
        return classes;
    }

    @Override
    public List<ReadColumn> columns() {
        return List.of();
    }

    /** A row gives an empty list if a keyset could not hold its keys. */
    @Override
    @SuppressWarnings("ReferenceEquality") // each database has its own vendor
    public Rows<List<@Nullable Object>> open(Result opened) throws SQLException {
        JdbcResult result = (JdbcResult) opened;
        if (windows.checkedOn != result.vendor()) {
            eachKey(result, (key, text) -> keyColumns.check(key));
            windows.checkedOn = result.vendor();
        }
        if (keyColumns.hasClasses()) {
            List<Class<?>> found = new ArrayList<>();
            eachKey(result, (key, text) -> found.add(keyColumns.classOf(key)));
            classes = found;
            windows.keyClasses = found;
        }
        return new Rows<>() {
            @Override
            public boolean next() throws SQLException {
                return result.next();
            }

            @Override
            public List<@Nullable Object> get() throws SQLException {
                try {
                    return read(result);
                } catch (ValueException unfit) {
                    return new ArrayList<>();
                }
            }
        };
    }

    /** The keys of the current row. Throws if a keyset could not hold them. */
    List<@Nullable Object> read(JdbcResult result) throws SQLException {
        List<@Nullable Object> values = new ArrayList<>();
        eachKey(result, (key, text) -> values.add(keyColumns.read(key, text)));
        return values;
    }

    private interface KeyAction {
        void apply(ResultColumn key, ResultColumn text) throws SQLException;
    }

    private void eachKey(JdbcResult result, KeyAction action) throws SQLException {
        ResultSetMetaData metaData = result.results().getMetaData();
        int count = windows.query.keys().size();
        int width = keyColumns.textType() == null ? 1 : 2;
        for (int i = 0; i < count; i++) {
            int position = metaData.getColumnCount() - (count - i) * width + 1;
            try {
                action.apply(
                        new ResultColumn(result.results(), metaData, position),
                        new ResultColumn(result.results(), metaData, position + width - 1));
            } catch (ValueException e) {
                throw new ValueException(
                        "a window cannot be sorted by " + windows.textOf(i) + ": " + e.getMessage(), e);
            }
        }
    }
}
