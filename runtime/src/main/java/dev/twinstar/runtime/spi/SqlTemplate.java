package dev.twinstar.runtime.spi;

import dev.twinstar.Dialect;
import dev.twinstar.runtime.internal.deferred.DeferredStatement;

/** A statement as it was written, to be finished at run time. It is immutable: each method gives a new one. */
public interface SqlTemplate {
    static SqlTemplate of(String method, Dialect dialect, String marker, String text) {
        return DeferredStatement.of(method, dialect, marker, text);
    }

    /** The parameters that {@code ?} stands for. */
    SqlTemplate positional(String... names);

    /** A record that the marker can write, and whose components can be named alone if it is a parameter. */
    SqlTemplate record(String path, RowColumn... columns);

    /** What a {@code Sort} can name, where that is not the result's columns. */
    SqlTemplate sortable(String name, RowColumn... columns);

    /** How the values given to {@code Sql.bind} are bound. */
    SqlTemplate binding(ValueType<Object> type);

    /** Says that the result is a {@code Stream}. */
    SqlTemplate streamed();

    /** Has the order completed and a limit clause added, at the splice of this name if the text has one. */
    SqlTemplate limited(String name);

    /** The same, with a count: this text, or if that is empty, one derived from the statement. */
    SqlTemplate counted(String name, String count);

    /** Has the order completed and a limit clause added at the end. The splice of this name is the keyset's condition. */
    SqlTemplate windowed(String name);
}
