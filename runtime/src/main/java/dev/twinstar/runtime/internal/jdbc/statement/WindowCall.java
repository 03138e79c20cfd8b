package dev.twinstar.runtime.internal.jdbc.statement;

import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.Keyset;
import dev.twinstar.runtime.Window;
import dev.twinstar.runtime.internal.call.Arguments;
import dev.twinstar.runtime.internal.call.CompiledStatement;
import dev.twinstar.runtime.internal.call.Reader;
import dev.twinstar.runtime.internal.call.WindowStatements;
import dev.twinstar.runtime.internal.database.KeyColumns;
import dev.twinstar.runtime.internal.database.Vendor;
import dev.twinstar.runtime.internal.text.expand.Usage;
import dev.twinstar.runtime.internal.value.KeysetText;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Ends a call with the rows that follow a keyset. */
final class WindowCall {
    private final StatementExecutor executor;
    private final JdbcCall call;
    private final CompiledStatement narrowed;
    private final WindowStatements windows;
    private final KeyColumns keyColumns;
    private final KeyReader keyReader;

    private WindowCall(
            StatementExecutor executor,
            JdbcCall call,
            CompiledStatement narrowed,
            WindowStatements windows,
            Vendor vendor) {
        this.executor = executor;
        this.call = call;
        this.narrowed = narrowed;
        this.windows = windows;
        this.keyColumns = vendor.keyColumns();
        this.keyReader = new KeyReader(windows, keyColumns);
    }

    static <T extends @Nullable Object> Window<T> run(
            StatementExecutor executor, JdbcCall call, Reader<T> reader, Keyset keyset) {
        String method = call.statement.method;
        Objects.requireNonNull(keyset, () -> method + ": the Keyset is null");
        JdbcCall first = call.limited(0, keyset.size() + 1);
        first.narrow(reader);
        Vendor vendor = executor.vendor(method);
        WindowStatements windows;
        List<@Nullable Object> keys;
        try {
            windows = WindowStatements.of(first.statement, vendor.quoting(), vendor.nullOrder());
            keys = keyset.text().isEmpty()
                    ? List.of()
                    : windows.keysets.read(keyset.text().get());
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(method + ": " + e.getMessage(), e);
        }
        return new WindowCall(executor, call, first.statement, windows, vendor).after(keys, reader, keyset.size());
    }

    private <T extends @Nullable Object> Window<T> after(List<@Nullable Object> keys, Reader<T> reader, int size) {
        requireClassesOfColumns(keys);
        WindowReader<T> rows = new WindowReader<>(reader, keyReader, windows.keysets, size);
        List<T> items;
        try {
            items = statementAfter(keys, size, size + 1).list(rows);
        } catch (RuntimeException e) {
            throw isCausedBy(keys, e) ? damaged(e) : e;
        }
        WindowReader.End end = rows.end();
        if (end == null) {
            return new Window<>(items, Optional.empty());
        }
        requireNoTie(end);
        return new Window<>(items, Optional.of(end.keyset()));
    }

    /** Only a result tells the classes. If the latest had others, or there has been none, the first row is asked for. */
    private void requireClassesOfColumns(List<@Nullable Object> keys) {
        if (keys.isEmpty() || !keyColumns.hasClasses() || fit(keys, windows.keyClasses)) {
            return;
        }
        statementAfter(List.of(), 1, 1).list(keyReader);
        if (!fit(keys, keyReader.classes())) {
            throw damaged(null);
        }
    }

    private boolean fit(List<@Nullable Object> keys, List<Class<?>> classes) {
        for (int i = 0; i < classes.size(); i++) {
            Object key = keys.get(i);
            if (key != null && !(classes.get(i).isInstance(key) && keyColumns.couldBeStored(key))) {
                return false;
            }
        }
        return !classes.isEmpty();
    }

    private boolean isCausedBy(List<@Nullable Object> keys, RuntimeException failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SQLException driver) {
                return keys.stream().anyMatch(key -> key != null && keyColumns.isCauseOf(driver, key));
            }
        }
        return false;
    }

    private IllegalArgumentException damaged(@Nullable Throwable cause) {
        return new IllegalArgumentException(
                call.statement.method + ": " + KeysetText.damaged().getMessage(), cause);
    }

    /** Only the database knows whether it takes {@code a} and {@code A} for equal, so it is asked which row comes next. */
    private void requireNoTie(WindowReader.End end) {
        if (!KeyTies.mayTie(end.last(), end.following())) {
            return;
        }
        JdbcCall next = statementAfter(end.last(), 1, 1);
        List<List<@Nullable Object>> found = next.list(keyReader);
        if (found.isEmpty() || !KeyTies.areSame(found.get(0), end.following())) {
            throw next.reported(
                    new DatabaseException(WindowReader.TIE, call.statement.method, next.statement.draft(), null));
        }
    }

    /** The call that gives at most {@code limit} rows after the keys, where the limit is the window's size or one more. */
    private JdbcCall statementAfter(List<@Nullable Object> keys, int size, int limit) {
        WindowStatements.Written written = windows.after(keys, size, keyColumns.textType());
        JdbcCall sent = new JdbcCall(executor, written.statement(), null);
        sent.timeout(call.timeout);
        Arguments given = narrowed.bound(call.limited(0, limit).arguments);
        for (WindowStatements.Source source : written.sources()) {
            if (source.isKey()) {
                Object key = Objects.requireNonNull(keys.get(source.index()));
                sent.arguments.add("keyset", Usage.VALUE, keyColumns.bound(key));
            } else {
                sent.arguments.addAll(given, source.index(), source.index() + 1);
            }
        }
        return sent;
    }
}
