package dev.twinstar.runtime.internal.value;

import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Currency;
import java.util.Date;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The types that need no converter. The processor reads this table too. Each has a constant of its name in {@code Values},
 * by which generated code refers to it.
 */
public enum BuiltInType {
    BOOLEAN(Boolean.class, new Codec<>(Kind.BOOLEAN), "getBooleanOrNull", "getBoolean"),
    SHORT(Short.class, new Codec<>(Kind.SHORT)),
    INT(Integer.class, new Codec<>(Kind.INT), "getIntOrNull", "getInt"),
    LONG(Long.class, new Codec<>(Kind.LONG), "getLongOrNull", "getLong"),
    FLOAT(Float.class, new Codec<>(Kind.FLOAT)),
    DOUBLE(Double.class, new Codec<>(Kind.DOUBLE), "getDoubleOrNull", "getDouble"),
    STRING(String.class, new TextCodec(Kind.STRING), "getString", null),
    BIG_DECIMAL(BigDecimal.class, new Codec<>(Kind.DECIMAL), "getBigDecimal", null),
    BYTES(byte[].class, new Codec<>(Kind.BYTES)),
    UUID(java.util.UUID.class, new Codec<>(Kind.UUID)),
    LOCAL_DATE(LocalDate.class, new Codec<>(Kind.DATE), "getLocalDate", null),
    LOCAL_TIME(LocalTime.class, new Codec<>(Kind.TIME)),
    LOCAL_DATE_TIME(LocalDateTime.class, new Codec<>(Kind.DATE_TIME), "getLocalDateTime", null),
    INSTANT(Instant.class, new Codec<>(Kind.INSTANT)),
    BYTE(Byte.class, SHORT.<Short>codec().map(Exact::toByte, Byte::shortValue)),
    CHAR(Character.class, STRING.<String>codec().map(Exact::toChar, Object::toString)),
    BIG_INTEGER(BigInteger.class, BIG_DECIMAL.<BigDecimal>codec().map(Exact::toBigInteger, BigDecimal::new)),
    OFFSET_DATE_TIME(OffsetDateTime.class, INSTANT.<Instant>codec().map(Infinity::atUtc, OffsetDateTime::toInstant)),
    ZONED_DATE_TIME(
            ZonedDateTime.class,
            INSTANT.<Instant>codec().map(time -> Infinity.atUtc(time).toZonedDateTime(), ZonedDateTime::toInstant)),

    /** The text of a document. It comes after {@link #STRING}, since only {@code @Json} chooses it. */
    JSON(String.class, new TextCodec(Kind.JSON)),

    // From here on, each type is a fallback.
    DURATION(Duration.class, new Codec<BigDecimal>(Kind.DURATION).map(Durations::ofNanos, Durations::toNanos)),
    YEAR(Year.class, INT.<Integer>codec().map(Year::of, Year::getValue)),
    YEAR_MONTH(YearMonth.class, new NameCodec<>(YearMonth::parse, NameCodec::nameOf, "2025-12")),
    ZONE_ID(ZoneId.class, new NameCodec<>(ZoneId::of, ZoneId::getId, "Europe/Paris")),
    LOCALE(Locale.class, new NameCodec<>(LocaleText::read, LocaleText::write, "en_US")),
    CURRENCY(Currency.class, new NameCodec<Currency>(Currency::getInstance, Currency::getCurrencyCode, "EUR")),
    URI(java.net.URI.class, new NameCodec<>(java.net.URI::create, java.net.URI::toString, "https://example.com/a")),
    UTIL_DATE(Date.class, new Codec<Timestamp>(Kind.SQL_TIMESTAMP).map(OldTimes::toUtilDate, OldTimes::toTimestamp)),
    SQL_DATE(java.sql.Date.class, new Codec<LocalDate>(Kind.SQL_DATE).map(OldTimes::toSqlDate, OldTimes::toLocalDate)),
    SQL_TIME(Time.class, new Codec<LocalTime>(Kind.SQL_TIME).map(OldTimes::toSqlTime, OldTimes::toLocalTime)),
    SQL_TIMESTAMP(
            Timestamp.class,
            new Codec<Timestamp>(Kind.SQL_TIMESTAMP).map(stamp -> (Timestamp) stamp.clone(), OldTimes::toTimestamp));

    private final Class<?> javaType;

    @SuppressWarnings("ImmutableEnumChecker") // a codec never changes
    private final Codec<?> codec;

    private final @Nullable String getter;
    private final @Nullable String primitiveGetter;

    <T> BuiltInType(Class<T> javaType, Codec<T> codec) {
        this(javaType, codec, null, null);
    }

    <T> BuiltInType(Class<T> javaType, Codec<T> codec, @Nullable String getter, @Nullable String primitiveGetter) {
        this.javaType = javaType;
        this.codec = codec;
        this.getter = getter;
        this.primitiveGetter = primitiveGetter;
    }

    /** The kind of a type, which may be a primitive, that has a getter; null for any other. */
    public static @Nullable Kind kindReadAs(Class<?> type) {
        Class<?> boxed = MethodType.methodType(type).wrap().returnType();
        for (BuiltInType each : values()) {
            if (each.javaType == boxed && each.getter != null) {
                return each.codec.kind();
            }
        }
        return null;
    }

    /**
     * Whether it applies only where release 0.1.0, which lacked it, would have refused the type. So a converter for a
     * supertype comes first, and a value that is bound as an {@code Object} is left to the driver.
     */
    public boolean isFallback() {
        return compareTo(JSON) > 0;
    }

    public Class<?> javaType() {
        return javaType;
    }

    @SuppressWarnings("unchecked") // T is the Java type, which a constant of an enum cannot state
    public <T> Codec<T> codec() {
        return (Codec<T>) codec;
    }

    /** The method of {@code Row} that reads it, or its primitive, with no codec between; null if there is none. */
    public @Nullable String getter(boolean primitive) {
        return primitive ? primitiveGetter : getter;
    }
}
