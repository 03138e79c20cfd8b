package dev.twinstar.runtime.internal.database;

import dev.twinstar.runtime.internal.value.BoundValue;
import dev.twinstar.runtime.internal.value.Kind;
import dev.twinstar.runtime.internal.value.ValueException;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Reads the sort keys of a window's last row, and binds them again. A key must come back as exactly the stored value, and
 * compare as it sorts, or rows would be lost or repeated. So no converter takes part, and a doubtful type is refused. As it
 * stands this is standard JDBC.
 */
public class KeyColumns {
    private static final int MYSQL_WRONG_VALUE = 1525;

    /** The type to which the statement also casts each key, where the server's text is more exact than the driver's value. */
    public @Nullable String textType() {
        return null;
    }

    /** Throws if the column's type cannot be a key. A statement asks once. */
    public void check(ResultColumn key) throws SQLException {
        classOf(key);
    }

    /** {@code text} is the key as the {@link #textType}, or the key again if there is none. */
    public @Nullable Object read(ResultColumn key, ResultColumn text) throws SQLException {
        Class<?> type = classOf(key);
        if (type == Long.class) {
            long whole = key.getLong();
            return key.wasNull() ? null : (Object) whole;
        }
        return type == String.class ? key.string() : type == byte[].class ? key.getBytes() : key.object(type);
    }

    /** Whether each key is read as one {@link #classOf class}, so that a value of another could change the statement or fail. */
    public boolean hasClasses() {
        return true;
    }

    /** False of a value that no column of the database could have given. */
    public boolean couldBeStored(Object key) {
        return true;
    }

    /** Whether the database failed because it could not convert this key to the type of its column. */
    public boolean isCauseOf(SQLException failure, Object key) {
        String message = String.valueOf(failure.getMessage());
        String state = String.valueOf(failure.getSQLState());
        boolean badValue = state.startsWith("22")
                || message.contains("Conversion Error")
                || failure.getErrorCode() == MYSQL_WRONG_VALUE;
        String text = key.toString();
        return badValue
                && (key instanceof String || !hasClasses())
                && (message.contains("'" + text + "'") || message.contains('"' + text + '"') || text.indexOf(0) >= 0);
    }

    public BoundValue bound(Object key) {
        return new BoundValue(Kind.OBJECT, key);
    }

    /** The class that {@link #read} gives, if this {@link #hasClasses}. */
    public Class<?> classOf(ResultColumn key) throws SQLException {
        String name = typeName(key);
        if (name.equals("UUID")) {
            return UUID.class;
        } else if (name.startsWith("ENUM(") || (key.isText() && key.jdbcType() != Types.CLOB)) {
            return String.class;
        } else if (name.equals("datetime")) {
            // SQL Server counts these in 300ths of a second, which no parameter equals.
            throw refusal(key, "Cast it to datetime2");
        }
        return switch (key.jdbcType()) {
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> Long.class;
            case Types.DECIMAL, Types.NUMERIC -> BigDecimal.class;
            case Types.REAL -> Float.class;
            case Types.FLOAT, Types.DOUBLE -> Double.class;
            case Types.BOOLEAN, Types.BIT -> Boolean.class;
            case Types.BINARY, Types.VARBINARY -> byte[].class;
            case Types.DATE -> LocalDate.class;
            case Types.TIME -> LocalTime.class;
            case Types.TIMESTAMP -> LocalDateTime.class;
            case Types.TIMESTAMP_WITH_TIMEZONE -> OffsetDateTime.class;
            default -> throw refusal(key);
        };
    }

    static String typeName(ResultColumn key) throws SQLException {
        return String.valueOf(key.metaData().getColumnTypeName(key.index));
    }

    static ValueException refusal(ResultColumn key) throws SQLException {
        return refusal(key, "Cast it to a number, a time or text");
    }

    static ValueException refusal(ResultColumn key, String advice) throws SQLException {
        return new ValueException("a keyset cannot hold this " + typeName(key) + " exactly. " + advice);
    }
}
