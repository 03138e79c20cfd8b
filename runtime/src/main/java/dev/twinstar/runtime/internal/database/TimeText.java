package dev.twinstar.runtime.internal.database;

import dev.twinstar.runtime.internal.value.Infinity;
import dev.twinstar.runtime.internal.value.Kind;
import dev.twinstar.runtime.internal.value.OldTimes;
import dev.twinstar.runtime.internal.value.ValueException;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Dates and times as text: {@code 2025-03-30 02:30:00}, with six more digits where there is a fraction. SQLite's own
 * functions write this form, and it sorts by time. Since it is how values are stored, it must not change.
 */
final class TimeText {
    private static final DateTimeFormatter LENIENT = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .optionalStart()
            .appendLiteral('T')
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .optionalStart()
            .appendOffset("+HH:mm:ss", "Z")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(java.time.format.ResolverStyle.STRICT);

    private static final Pattern DATE_TIME_FIRST =
            Pattern.compile("[1-9]\\d{3}-(?!00)\\d\\d-(?!00)\\d\\d \\d\\d:\\d\\d:\\d\\d.*");

    private TimeText() {}

    /** Whether the text begins with a date and a time, in a year from 1000 to 9999. A zero month or day is no date. */
    static boolean startsWithDateTime(String text) {
        return DATE_TIME_FIRST.matcher(text).matches();
    }

    /** Writes a value of one of the four kinds of time; an instant in UTC, without saying so. */
    static String write(Object value) {
        // A DateTimeFormatter is slow enough to show in a batch.
        StringBuilder text = new StringBuilder("2025-12-31 23:59:59.999999".length());
        if (value instanceof LocalTime time) {
            append(text, time);
        } else if (value instanceof LocalDate date) {
            append(text, date);
        } else {
            LocalDateTime time = value instanceof Instant instant
                    ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC)
                    : (LocalDateTime) value;
            append(text, time.toLocalDate());
            append(text.append(' '), time.toLocalTime());
        }
        return text.toString();
    }

    private static void append(StringBuilder text, LocalDate date) {
        if (!isOrdinaryDay(date)) {
            throw new ValueException("this database is given dates as text, which holds the years 1 to 9999");
        }
        twoDigits(text, date.getYear() / 100);
        twoDigits(text, date.getYear() % 100).append('-');
        twoDigits(text, date.getMonthValue()).append('-');
        twoDigits(text, date.getDayOfMonth());
    }

    private static void append(StringBuilder text, LocalTime time) {
        twoDigits(text, time.getHour()).append(':');
        twoDigits(text, time.getMinute()).append(':');
        twoDigits(text, time.getSecond());
        int micros = time.getNano() / 1000;
        if (micros != 0) {
            twoDigits(text.append('.'), micros / 10_000);
            twoDigits(text, micros / 100 % 100);
            twoDigits(text, micros % 100);
        }
    }

    /** Whether it is a date, with or without a time, whose year has four digits. */
    static boolean isOrdinaryDay(Object value) {
        int year = value instanceof LocalDate date
                ? date.getYear()
                : value instanceof LocalDateTime time ? time.getYear() : 0;
        return year >= 1 && year <= 9999;
    }

    private static StringBuilder twoDigits(StringBuilder text, int number) {
        return text.append((char) ('0' + number / 10)).append((char) ('0' + number % 10));
    }

    /** For PostgreSQL and DuckDB, which have infinity. An instant carries its offset, which a column without a zone ignores. */
    static String writeWithOffset(Object value) {
        if (value instanceof Timestamp stamp) {
            // As JDBC's setTimestamp sends it: the fields and the offset of the JVM's zone.
            LocalDateTime fields = stamp.toLocalDateTime();
            long offset =
                    fields.toEpochSecond(ZoneOffset.UTC) - stamp.toInstant().getEpochSecond();
            return write(fields)
                    + (offset == 0
                            ? "+00"
                            : ZoneOffset.ofTotalSeconds((int) offset).getId());
        }
        int infinite = Infinity.sign(value);
        if (infinite != 0) {
            return infinite > 0 ? "infinity" : "-infinity";
        }
        return value instanceof Instant ? write(value) + "+00" : write(value);
    }

    /** Reads that form and ISO 8601's. A text without an offset is in UTC if an instant is asked for. */
    static Object read(Kind kind, String text) {
        try {
            if (kind == Kind.TIME || kind == Kind.SQL_TIME) {
                return LocalTime.parse(text.strip());
            }
            TemporalAccessor parsed = LENIENT.parse(text.strip().replace(' ', 'T'));
            LocalDate date = LocalDate.from(parsed);
            LocalDateTime time = parsed.isSupported(ChronoField.HOUR_OF_DAY)
                    ? date.atTime(LocalTime.from(parsed))
                    : date.atStartOfDay();
            ZoneOffset offset =
                    parsed.isSupported(ChronoField.OFFSET_SECONDS) ? ZoneOffset.from(parsed) : ZoneOffset.UTC;
            if (kind == Kind.SQL_TIMESTAMP) {
                return parsed.isSupported(ChronoField.OFFSET_SECONDS)
                        ? OldTimes.timestampOf(time.toInstant(offset))
                        : OldTimes.unambiguous(Timestamp.valueOf(OldTimes.inRange(time)), time);
            }
            if (kind != Kind.INSTANT && !offset.equals(ZoneOffset.UTC)) {
                throw new ValueException(
                        "it has an offset, which would be lost. Read it as an Instant or OffsetDateTime");
            }
            return kind == Kind.DATE || kind == Kind.SQL_DATE
                    ? date
                    : kind == Kind.DATE_TIME ? time : time.toInstant(offset);
        } catch (DateTimeException e) {
            String example = kind == Kind.TIME ? "23:59:59" : "2025-12-31 23:59:59";
            throw new ValueException("it is not a valid time in the form " + example, e);
        }
    }
}
