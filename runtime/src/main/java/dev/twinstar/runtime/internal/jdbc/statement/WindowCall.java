package dev.twinstar.runtime.internal.jdbc.statement;

import dev.twinstar.runtime.Keyset;
import dev.twinstar.runtime.Window;
import dev.twinstar.runtime.internal.call.Arguments;
import dev.twinstar.runtime.internal.call.Reader;
import dev.twinstar.runtime.internal.call.WindowStatements;
import dev.twinstar.runtime.internal.database.KeyColumns;
import dev.twinstar.runtime.internal.database.Vendor;
import dev.twinstar.runtime.internal.text.expand.Usage;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Ends a call with the rows that follow a keyset. */
final class WindowCall {
    private WindowCall() {}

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
            windows = WindowStatements.of(first.statement, vendor.quoting(), reader.columns());
            keys = keyset.text().isEmpty()
                    ? List.of()
                    : windows.keysets.read(keyset.text().get());
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(method + ": " + e.getMessage(), e);
        }
        KeyColumns keyColumns = vendor.keyColumns();
        WindowStatements.Written written = windows.after(keys, keyset.size(), keyColumns.textType());
        JdbcCall sent = new JdbcCall(executor, written.statement(), null);
        sent.timeout(call.timeout);
        Arguments given = first.statement.bound(first.arguments);
        for (WindowStatements.Source source : written.sources()) {
            if (source.isKey()) {
                Object key = Objects.requireNonNull(keys.get(source.index()));
                sent.arguments.add("keyset", Usage.VALUE, keyColumns.bound(key));
            } else {
                sent.arguments.addAll(given, source.index(), source.index() + 1);
            }
        }
        WindowReader<T> rows = new WindowReader<>(reader, windows, keyColumns, keyset.size());
        List<T> items = sent.list(rows);
        return new Window<>(items, rows.next());
    }
}
