package dev.twinstar.runtime.internal.value;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;

/** Conversions that fail where a driver's own would round, wrap or give zero. */
public final class Exact {
    private static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    /** As many as PostgreSQL's NUMERIC has digits before the point. */
    private static final int MOST_ZEROS = 131_072;

    private Exact() {}

    /** Refuses a number such as 1E+999999999, which is short until its exponent is written out as zeros. */
    public static BigDecimal expandable(BigDecimal value) {
        int scale = value.scale();
        if (scale < -MOST_ZEROS || (scale > MOST_ZEROS && scale - value.precision() > MOST_ZEROS)) {
            throw new ValueException("its exponent stands for more than " + MOST_ZEROS + " zeros");
        }
        return value;
    }

    /** A value that a driver has given, as a kind that is not a time. */
    public static Object to(Kind kind, Object value) {
        return switch (kind) {
            case BOOLEAN -> toBoolean(value);
            case SHORT -> toShort(toLong(value));
            case INT -> toInt(toLong(value));
            case LONG -> toLong(value);
            case FLOAT -> toFloat(toDouble(value));
            case DOUBLE -> toDouble(value);
            case DECIMAL -> toDecimal(value);
            case DURATION -> Durations.nanosOf(value);
            case UUID -> toUuid(value);
            case STRING, ENUM, JSON -> value.toString();
            case BYTES, OBJECT, ARRAY, TUPLE -> value;
            case DATE, TIME, DATE_TIME, INSTANT, SQL_DATE, SQL_TIME, SQL_TIMESTAMP ->
                throw new ValueException(describe(value) + " is not a time");
        };
    }

    static byte toByte(short value) {
        if (value != (byte) value) {
            throw new ValueException(value + " does not fit a byte");
        }
        return (byte) value;
    }

    static char toChar(String text) {
        // CHAR columns pad with spaces on some databases, and strip even a lone space on others.
        if (text.chars().skip(1).anyMatch(c -> c != ' ')) {
            throw new ValueException("a text of " + text.length() + " characters does not fit a char");
        }
        return text.isEmpty() ? ' ' : text.charAt(0);
    }

    static BigInteger toBigInteger(BigDecimal value) {
        try {
            return expandable(value).toBigIntegerExact();
        } catch (ArithmeticException e) {
            throw new ValueException(value + " does not fit a BigInteger", e);
        }
    }

    public static short toShort(long value) {
        if (value != (short) value) {
            throw doesNotFit(value, "a short");
        }
        return (short) value;
    }

    public static int toInt(long value) {
        if (value != (int) value) {
            throw doesNotFit(value, "an int");
        }
        return (int) value;
    }

    public static float toFloat(double value) {
        float narrowed = (float) value;
        if ((Float.isInfinite(narrowed) && Double.isFinite(value)) || (narrowed == 0 && value != 0)) {
            throw doesNotFit(value, "a float");
        }
        return narrowed;
    }

    public static long toLong(Object value) {
        if (value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return ((Number) value).longValue();
        }
        try {
            return (value instanceof Double || value instanceof Float
                            ? new BigDecimal(((Number) value).doubleValue())
                            : toDecimal(value))
                    .longValueExact();
        } catch (ArithmeticException | NumberFormatException e) {
            throw doesNotFit(value, "a whole number of 64 bits");
        }
    }

    public static double toDouble(Object value) {
        if (value instanceof Double || value instanceof Float) {
            return ((Number) value).doubleValue();
        }
        double rounded = toDecimal(value).doubleValue();
        if (Double.isInfinite(rounded)) {
            throw doesNotFit(value, "a double");
        }
        return rounded;
    }

    public static BigDecimal toDecimal(Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal;
        }
        if (value instanceof Boolean flag) {
            return flag ? BigDecimal.ONE : BigDecimal.ZERO;
        }
        try {
            return new BigDecimal(value.toString().strip());
        } catch (NumberFormatException e) {
            throw new ValueException(describe(value) + " is not a number", e);
        }
    }

    public static boolean toBoolean(Object value) {
        if (value instanceof Number number) {
            return number.doubleValue() != 0;
        }
        return switch (value.toString().strip().toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "1" -> true;
            case "false", "f", "no", "n", "0" -> false;
            default -> throw new ValueException(describe(value) + " is not a boolean");
        };
    }

    public static UUID toUuid(Object value) {
        if (value instanceof UUID uuid) {
            return uuid;
        }
        if (value instanceof String text && UUID_TEXT.matcher(text.strip()).matches()) {
            return UUID.fromString(text.strip());
        }
        throw new ValueException(describe(value) + " is not a UUID's 36 characters. Any other form needs a Converter");
    }

    /** For messages, which say what kind of thing a column held without giving away its text. */
    public static String describe(Object value) {
        return value instanceof Number
                ? value.toString()
                : value instanceof String ? "its text" : "a " + value.getClass().getSimpleName();
    }

    private static ValueException doesNotFit(Object value, String type) {
        return new ValueException(describe(value) + " does not fit " + type);
    }
}
