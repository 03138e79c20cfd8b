package dev.twinstar.runtime.internal.value;

import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.UUID;

/** The constants that a constructor is given for columns which are not fetched, and which it only checks for null. */
public final class Placeholders {
    /** A string of its own, so that an enum can tell it from an empty name in the database. */
    private static final String TEXT = new String(new char[0]);

    private static final Object BYTES = new byte[0];
    private static final Object NIL = new UUID(0, 0);
    private static final Object EPOCH = LocalDate.EPOCH.atStartOfDay();

    private Placeholders() {}

    /** A stored value that every built-in type, enum or collection of this kind can be made of. */
    public static Object stored(Kind kind) {
        return switch (kind) {
            case BOOLEAN -> false;
            case SHORT -> Short.valueOf((short) 0);
            case INT -> Integer.valueOf(0);
            case LONG -> Long.valueOf(0);
            case FLOAT -> Float.valueOf(0);
            case DOUBLE -> Double.valueOf(0);
            case DECIMAL, DURATION -> BigDecimal.ZERO;
            case STRING, ENUM, JSON -> TEXT;
            case BYTES -> BYTES;
            case UUID -> NIL;
            case DATE, SQL_DATE -> LocalDate.EPOCH;
            case TIME, SQL_TIME -> LocalTime.MIDNIGHT;
            case DATE_TIME -> EPOCH;
            case INSTANT -> Instant.EPOCH;
            case SQL_TIMESTAMP -> new Timestamp(0);
            case ARRAY -> List.of();
            case TUPLE, OBJECT -> throw new IllegalArgumentException(kind + " has no placeholder");
        };
    }

    @SuppressWarnings("ReferenceEquality") // only this one string is a placeholder
    static boolean isPlaceholder(String text) {
        return text == TEXT;
    }
}
