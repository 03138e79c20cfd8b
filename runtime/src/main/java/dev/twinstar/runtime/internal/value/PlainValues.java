package dev.twinstar.runtime.internal.value;

import dev.twinstar.runtime.JsonCodec;
import dev.twinstar.runtime.spi.ValueType;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Values as engines take and give them. What an engine gives is converted exactly, or refused. */
public final class PlainValues {
    private PlainValues() {}

    public static <T> @Nullable Object write(ValueType<T> type, @Nullable T value, @Nullable JsonCodec json) {
        return of(Codec.of(type).write(value, json));
    }

    /** A list of tuples is a list of lists. */
    public static @Nullable Object of(BoundValue stored) {
        if (!(stored.value() instanceof Elements elements)) {
            return stored.kind() == Kind.SQL_TIMESTAMP && stored.value() instanceof Timestamp stamp
                    ? stamp.toInstant()
                    : stored.value();
        }
        List<@Nullable Object> values = new ArrayList<>();
        elements.values().forEach(element -> values.add(of(element)));
        int width = elements.width();
        return width == 1
                ? values
                : IntStream.range(0, elements.size())
                        .mapToObj(i -> values.subList(i * width, (i + 1) * width))
                        .toList();
    }

    public static <T> @Nullable T read(ValueType<T> type, @Nullable Object plain, @Nullable JsonCodec json) {
        Codec<T> codec = Codec.of(type);
        return plain == null ? null : codec.read(stored(plain, codec), json);
    }

    /** The value as the class that the codec's kind names. */
    public static Object stored(Object plain, Codec<?> codec) {
        if (codec.kind() != Kind.ARRAY) {
            return as(codec.kind(), plain);
        }
        Kind kind = codec.innerKinds().get(0);
        List<@Nullable Object> elements = new ArrayList<>();
        for (Object element : (Iterable<?>) require(Iterable.class, plain)) {
            elements.add(element == null ? null : as(kind, element));
        }
        return elements;
    }

    private static Object as(Kind kind, Object plain) {
        return switch (kind) {
            case BOOLEAN -> require(Boolean.class, plain);
            case SHORT -> Exact.toShort(Exact.toLong(require(Number.class, plain)));
            case INT ->
                plain instanceof Integer ? plain : (Object) Exact.toInt(Exact.toLong(require(Number.class, plain)));
            case LONG -> plain instanceof Long ? plain : (Object) Exact.toLong(require(Number.class, plain));
            case FLOAT -> Exact.toFloat(Exact.toDouble(require(Number.class, plain)));
            case DOUBLE -> plain instanceof Double ? plain : (Object) Exact.toDouble(require(Number.class, plain));
            case DECIMAL -> Exact.toDecimal(plain instanceof String ? plain : require(Number.class, plain));
            case STRING, ENUM, JSON -> require(String.class, plain);
            case BYTES -> require(byte[].class, plain);
            case UUID -> Exact.toUuid(plain);
            case DATE, SQL_DATE -> time(LocalDate.class, LocalDate::parse, plain);
            case TIME, SQL_TIME -> time(LocalTime.class, LocalTime::parse, plain);
            case DATE_TIME ->
                plain instanceof Instant instant
                        ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC)
                        : time(LocalDateTime.class, LocalDateTime::parse, plain);
            case INSTANT ->
                plain instanceof OffsetDateTime time ? time.toInstant() : time(Instant.class, Instant::parse, plain);
            case DURATION -> Durations.nanosOf(plain);
            case SQL_TIMESTAMP -> OldTimes.timestampOf((Instant) as(Kind.INSTANT, plain));
            case OBJECT, ARRAY, TUPLE -> plain;
        };
    }

    private static <T> T time(Class<T> type, Function<String, T> parse, Object plain) {
        try {
            return plain instanceof String text ? parse.apply(text) : require(type, plain);
        } catch (DateTimeException e) {
            throw new ValueException("its text is not a " + type.getSimpleName() + " in ISO form", e);
        }
    }

    static <T> T require(Class<T> type, Object plain) {
        if (!type.isInstance(plain)) {
            throw new ValueException(Exact.describe(plain) + " cannot be read as " + type.getSimpleName());
        }
        return type.cast(plain);
    }
}
