package dev.twinstar.runtime.spi;

import dev.twinstar.runtime.RowType;
import dev.twinstar.runtime.internal.jdbc.MapReader;
import dev.twinstar.runtime.internal.jdbc.RecordReader;
import dev.twinstar.runtime.internal.jdbc.ValueReader;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns the rows of a result into objects. */
public interface RowReader<T extends @Nullable Object> {
    /** Reads records. The columns are in the form that {@code @Column} takes. */
    static <T> RowReader<T> record(Function<Cursor, T> mapper, String... columns) {
        return new RecordReader<>(mapper, List.of(columns));
    }

    /** The same, for use with plain JDBC as well. */
    static <T> RowType<T> rowType(String name, RowReader<T> reader) {
        return ((RecordReader<T>) reader).asRowType(name);
    }

    /** Reads a result of one column. */
    static <T extends @Nullable Object> RowReader<T> value(Function<Row, T> mapper) {
        return new ValueReader<>(mapper);
    }

    static RowReader<Map<String, @Nullable Object>> map() {
        return new MapReader();
    }
}
