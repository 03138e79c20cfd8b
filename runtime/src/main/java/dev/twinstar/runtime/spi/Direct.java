package dev.twinstar.runtime.spi;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record's mapper in plain JDBC. It serves a result that has every column in its own place, and of a type for which the
 * driver's getter is trusted. A row on which it fails is read again by the record's usual mapper, which says why.
 *
 * @param types for each column, what its getter gives; {@code Object} if it is read through the cursor
 */
public record Direct<T>(Mapper<T> mapper, List<Class<?>> types) {
    /** Reads the row that the result set is on. */
    @FunctionalInterface
    public interface Mapper<T> {
        T read(ResultSet results, Cursor cursor) throws SQLException;
    }

    public static <T> Direct<T> of(Mapper<T> mapper, Class<?>... types) {
        return new Direct<>(mapper, List.of(types));
    }

    public static boolean notNull(ResultSet results, boolean value) throws SQLException {
        if (!value) {
            refuseNull(results);
        }
        return value;
    }

    public static int notNull(ResultSet results, int value) throws SQLException {
        if (value == 0) {
            refuseNull(results);
        }
        return value;
    }

    public static long notNull(ResultSet results, long value) throws SQLException {
        if (value == 0) {
            refuseNull(results);
        }
        return value;
    }

    public static double notNull(ResultSet results, double value) throws SQLException {
        if (value == 0) {
            refuseNull(results);
        }
        return value;
    }

    /**
     * For classes that 0.1.0 generated.
     *
     * @deprecated a mapper asks {@code wasNull} itself, and makes no box
     */
    @Deprecated
    public static @Nullable Integer orNull(ResultSet results, int value) throws SQLException {
        return value == 0 && results.wasNull() ? null : value;
    }

    /**
     * For classes that 0.1.0 generated.
     *
     * @deprecated a mapper asks {@code wasNull} itself, and makes no box
     */
    @Deprecated
    public static @Nullable Long orNull(ResultSet results, long value) throws SQLException {
        return value == 0 && results.wasNull() ? null : value;
    }

    private static void refuseNull(ResultSet results) throws SQLException {
        if (results.wasNull()) {
            throw new SQLException("A primitive cannot hold NULL");
        }
    }
}
