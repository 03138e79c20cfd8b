package dev.twinstar.runtime.internal.value;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;

/** The {@code MAX} and {@code MIN} of each of Java's types for a day or an instant stand for infinity and its negative. */
public final class Infinity {
    /** The year of the constants differs by one between the types, and they may have been cut to microseconds. */
    private static final long SECONDS = LocalDate.MAX.toEpochSecond(LocalTime.MIN, ZoneOffset.UTC);

    private static final long NEGATIVE_SECONDS = LocalDateTime.MIN.toEpochSecond(ZoneOffset.UTC);

    private Infinity() {}

    /** 1 for infinity, -1 for its negative, and 0 for any other value. */
    public static int sign(Object value) {
        long seconds = value instanceof Instant instant
                ? instant.getEpochSecond()
                : value instanceof LocalDateTime time
                        ? time.toEpochSecond(ZoneOffset.UTC)
                        : value instanceof LocalDate day ? day.toEpochSecond(LocalTime.MIN, ZoneOffset.UTC) : 0;
        return seconds >= SECONDS ? 1 : seconds <= NEGATIVE_SECONDS ? -1 : 0;
    }

    public static Instant toInstant(OffsetDateTime time) {
        return extended(time.toInstant());
    }

    public static Instant toInstant(LocalDateTime utc) {
        return extended(utc.toInstant(ZoneOffset.UTC));
    }

    private static Instant extended(Instant instant) {
        int sign = sign(instant);
        return sign == 0 ? instant : sign > 0 ? Instant.MAX : Instant.MIN;
    }

    public static OffsetDateTime atUtc(Instant instant) {
        int sign = sign(instant);
        return sign == 0 ? instant.atOffset(ZoneOffset.UTC) : sign > 0 ? OffsetDateTime.MAX : OffsetDateTime.MIN;
    }
}
