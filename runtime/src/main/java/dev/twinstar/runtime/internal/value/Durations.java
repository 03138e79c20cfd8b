package dev.twinstar.runtime.internal.value;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A {@code Duration} is stored as a number of nanoseconds. It is also read from the forms that state their own unit. */
public final class Durations {
    private static final int NANO_DIGITS = 9;
    private static final BigDecimal NANOS_A_SECOND = BigDecimal.TEN.pow(NANO_DIGITS);

    /** An interval as PostgreSQL and DuckDB write it, or a TIME of MySQL. The days and the time each have their own sign. */
    private static final Pattern INTERVAL = Pattern.compile("(?:(?<days>[+-]?\\d{1,10}) days? ?)?"
            + "(?:(?<sign>[+-]?)(?<hours>\\d{1,10}):(?<minutes>\\d\\d):(?<seconds>\\d\\d(?:\\.\\d{1,9})?))?");

    private Durations() {}

    static BigDecimal toNanos(Duration duration) {
        return BigDecimal.valueOf(duration.toSeconds())
                .multiply(NANOS_A_SECOND)
                .add(BigDecimal.valueOf(duration.toNanosPart()));
    }

    static Duration ofNanos(BigDecimal nanos) {
        try {
            BigDecimal[] parts = nanos.divideAndRemainder(NANOS_A_SECOND);
            return Duration.ofSeconds(parts[0].longValueExact(), parts[1].longValueExact());
        } catch (ArithmeticException e) {
            throw new ValueException(nanos + " nanoseconds do not fit a Duration", e);
        }
    }

    /** The nanoseconds of what a driver or an engine has given. An interval of the driver's own class is read as its text. */
    public static BigDecimal nanosOf(Object value) {
        if (value instanceof Duration duration) {
            return toNanos(duration);
        } else if (!(value instanceof Number)) {
            return parse(value.toString().strip());
        }
        BigDecimal number = Exact.expandable(Exact.toDecimal(value));
        if (number.scale() > 0 || value instanceof Double || value instanceof Float) {
            throw unclearUnit("its type has a fraction");
        }
        return number;
    }

    public static ValueException unclearUnit(String reason) {
        return new ValueException("a Duration is stored as whole nanoseconds, but " + reason
                + ", so it may count something else. Give its unit with a Converter, or cast it to DECIMAL(21)");
    }

    private static BigDecimal parse(String text) {
        Matcher interval = INTERVAL.matcher(text);
        try {
            return toNanos(!text.isEmpty() && interval.matches() ? lengthOf(interval) : Duration.parse(text));
        } catch (DateTimeException e) {
            throw new ValueException(
                    "it is not a length of time in days, hours, minutes and seconds. Months and years have no fixed length",
                    e);
        }
    }

    private static Duration lengthOf(Matcher interval) {
        String days = interval.group("days");
        Duration whole = days == null ? Duration.ZERO : Duration.ofDays(Long.parseLong(days));
        if (interval.group("hours") == null) {
            return whole;
        }
        return whole.plus(Duration.parse(interval.group("sign") + "PT" + interval.group("hours") + "H"
                + interval.group("minutes") + "M" + interval.group("seconds") + "S"));
    }
}
