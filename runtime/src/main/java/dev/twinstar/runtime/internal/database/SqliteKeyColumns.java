package dev.twinstar.runtime.internal.database;

import dev.twinstar.runtime.internal.value.ValueException;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** In SQLite each value has its own type. A key stays the integer, real, text or blob that it is, even if it means a time. */
final class SqliteKeyColumns extends KeyColumns {
    private static final char REPLACEMENT = 0xFFFD;

    @Override
    public boolean hasClasses() {
        return false;
    }

    @Override
    public void check(ResultColumn key) {}

    @Override
    public @Nullable Object read(ResultColumn key, ResultColumn text) throws SQLException {
        Object value = key.object();
        if (value instanceof String decoded
                && decoded.indexOf(REPLACEMENT) >= 0
                && !Arrays.equals(decoded.getBytes(StandardCharsets.UTF_8), key.getBytes())) {
            throw new ValueException("it is not valid UTF-8. Cast it to BLOB");
        }
        return value instanceof Integer whole ? (Object) whole.longValue() : value;
    }
}
