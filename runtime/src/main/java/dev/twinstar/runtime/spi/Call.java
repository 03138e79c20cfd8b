package dev.twinstar.runtime.spi;

import dev.twinstar.runtime.Keyset;
import dev.twinstar.runtime.Page;
import dev.twinstar.runtime.Slice;
import dev.twinstar.runtime.Window;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run of a statement. Values are bound in the order of their placeholders, each under the name that messages use for
 * it. No connection is taken until one of the other methods ends the call.
 */
public interface Call {
    <T> void bind(String name, ValueType<T> type, @Nullable T value);

    /** Binds a value that is added or subtracted, so that the database cannot take its type from a column. */
    <T> void bindOperand(String name, ValueType<T> type, @Nullable T value);

    /** Binds a value of which the statement only asks whether it IS NULL. */
    <T> void bindNullTest(String name, ValueType<T> type, @Nullable T value);

    /** Binds the elements of the next IN list. */
    <T> void bindList(String name, ValueType<T> type, @Nullable T values);

    /** Binds an id or a version that is compared, and so cannot be null. */
    <T> void bindRequired(String name, ValueType<T> type, @Nullable T value);

    /**
     * The same, for the row that a write expects to find. Without that row, a batch and any method that ends the call throw
     * {@code StaleRowException}, unless the method can say so by a count, null or an empty collection.
     */
    <T> void bindKey(String name, ValueType<T> type, @Nullable T value);

    /** Binds a key that is a version, to which the statement adds one. */
    <T> void bindRaisedVersion(String name, ValueType<T> type, @Nullable T value);

    /** Binds a version that is inserted. Null is stored as zero. */
    <T> void bindFirstVersion(String name, ValueType<T> type, @Nullable T value);

    void timeout(int seconds);

    <T extends @Nullable Object> T one(RowReader<T> reader);

    <T extends @Nullable Object> @Nullable T oneOrNull(RowReader<T> reader);

    <T extends @Nullable Object> List<T> list(RowReader<T> reader);

    <T extends @Nullable Object> Set<T> set(RowReader<T> reader);

    /** The rows in a map, for a reader from {@link RowReader#keyed}. */
    default <K, V> Map<K, V> map(RowReader<Map<K, V>> reader) {
        List<Map<K, V>> sameForEachRow = list(reader);
        return sameForEachRow.isEmpty() ? new LinkedHashMap<>() : sameForEachRow.get(0);
    }

    <T extends @Nullable Object> Stream<T> stream(RowReader<T> reader);

    /** Rows of a statement that has a limit clause and a count. The page's number is that in which the range begins. */
    default <T extends @Nullable Object> Page<T> page(RowReader<T> reader, RowRange range) {
        throw new IllegalStateException("An engine has no pages");
    }

    /** One page of the rows of a statement that has a limit clause. */
    default <T extends @Nullable Object> Slice<T> slice(RowReader<T> reader, RowRange range) {
        throw new IllegalStateException("An engine has no pages");
    }

    /** The rows after a keyset, of a statement that has a limit clause, and {@code 1 = 1} in the place of the condition. */
    default <T extends @Nullable Object> Window<T> window(RowReader<T> reader, Keyset keyset) {
        throw new IllegalStateException("An engine has no windows");
    }

    /** Goes on as the call of a procedure. The statement is the text of a {@code @Procedure}, with placeholders. */
    default ProcedureCall procedure() {
        throw new IllegalStateException("An engine has no stored procedures");
    }

    /** Runs a write whose count is not wanted. */
    long update();

    /** Returns the number of rows affected, and fails if that is not known. */
    default long count() {
        return update();
    }

    /** Returns the key of the one row affected. The columns are in the form that {@code @Column} takes. */
    <K extends @Nullable Object> K key(RowReader<K> reader, String... columns);

    <K extends @Nullable Object> @Nullable K keyOrNull(RowReader<K> reader, String... columns);
}
