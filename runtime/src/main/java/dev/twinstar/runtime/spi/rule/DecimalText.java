package dev.twinstar.runtime.spi.rule;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** Reads the text behind {@code ?#x}. */
public final class DecimalText {
    /** Up to this many digits, both they and their power of ten are exact, and so one division rounds correctly. */
    private static final int EXACT_DIGITS = 15;

    private static final double[] POWERS =
            DoubleStream.iterate(1, power -> power * 10).limit(EXACT_DIGITS + 1).toArray();
    private static final int LONGEST_SHOWN = 40;
    private static final Pattern WITH_EXPONENT = Pattern.compile("[-+]?(\\d++\\.?\\d*+|\\.\\d++)[eE][-+]?\\d++");

    private DecimalText() {}

    public static @Nullable Double readOrNull(@Nullable CharSequence written, String variable) {
        return written == null ? null : read(written, variable);
    }

    public static double read(CharSequence written, String variable) {
        String text = written.toString().strip();
        boolean negative = text.startsWith("-");
        int first = negative || text.startsWith("+") ? 1 : 0;
        int point = -1;
        long digits = 0;
        for (int i = first; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c >= '0' && c <= '9') {
                digits = digits * 10 + (c - '0');
            } else if (c == '.' && point < 0) {
                point = i;
            } else if (WITH_EXPONENT.matcher(text).matches()) {
                return readWithExponent(text, i, variable);
            } else {
                throw refused(variable, text, "is not a plain decimal number");
            }
        }
        int count = text.length() - first - (point < 0 ? 0 : 1);
        if (count == 0) {
            throw refused(variable, text, "is not a plain decimal number");
        }
        double size = count > EXACT_DIGITS
                ? readLong(text.substring(first), variable)
                : digits / POWERS[point < 0 ? 0 : text.length() - point - 1];
        return negative ? 0 - size : size;
    }

    /** Java prints 1.0E23 for a double that is not exactly that, so a whole number need be right only in the digits that it shows. */
    private static double readWithExponent(String text, int exponent, String variable) {
        if (text.chars().limit(exponent).noneMatch(c -> c >= '1' && c <= '9')) {
            return 0;
        }
        double value = Double.parseDouble(text);
        if (value == 0 || Double.isInfinite(value)) {
            throw refused(variable, text, "is outside the range of a double");
        }
        BigDecimal written = new BigDecimal(text).stripTrailingZeros();
        if (written.scale() <= 0
                && written.compareTo(BigDecimal.valueOf(value)) != 0
                && written.compareTo(new BigDecimal(value).round(new MathContext(written.precision()))) != 0) {
            throw refused(variable, text, "is more than a double holds exactly");
        }
        return value;
    }

    private static double readLong(String text, String variable) {
        double value = Double.parseDouble(text);
        String[] parts = text.split("\\.", -1);
        boolean whole = parts.length == 1 || parts[1].chars().allMatch(digit -> digit == '0');
        if (Double.isInfinite(value)
                || (whole && new BigDecimal("0" + parts[0]).compareTo(new BigDecimal(value)) != 0)) {
            throw refused(variable, text, "is more than a double holds exactly");
        }
        return value;
    }

    private static NumberFormatException refused(String variable, String text, String problem) {
        String shown = text.length() > LONGEST_SHOWN ? text.substring(0, LONGEST_SHOWN) + "..." : text;
        return new NumberFormatException(variable + " is \"" + shown + "\", which " + problem);
    }
}
