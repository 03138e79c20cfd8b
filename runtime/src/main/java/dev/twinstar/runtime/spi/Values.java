package dev.twinstar.runtime.spi;

import dev.twinstar.runtime.internal.value.AnyCodec;
import dev.twinstar.runtime.internal.value.ArrayCodec;
import dev.twinstar.runtime.internal.value.BuiltInType;
import dev.twinstar.runtime.internal.value.DocumentCodec;
import dev.twinstar.runtime.internal.value.EnumCodec;
import dev.twinstar.runtime.internal.value.MapCodec;
import dev.twinstar.runtime.internal.value.NestedCodec;
import dev.twinstar.runtime.internal.value.PlainValues;
import dev.twinstar.runtime.internal.value.RecordCodec;
import dev.twinstar.runtime.internal.value.TupleCodec;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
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
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The built-in value types, and the ways to make others from them. */
public final class Values {
    public static final ValueType<Boolean> BOOLEAN = BuiltInType.BOOLEAN.codec();
    public static final ValueType<Byte> BYTE = BuiltInType.BYTE.codec();
    public static final ValueType<Short> SHORT = BuiltInType.SHORT.codec();
    public static final ValueType<Integer> INT = BuiltInType.INT.codec();
    public static final ValueType<Long> LONG = BuiltInType.LONG.codec();
    public static final ValueType<Float> FLOAT = BuiltInType.FLOAT.codec();
    public static final ValueType<Double> DOUBLE = BuiltInType.DOUBLE.codec();
    public static final ValueType<Character> CHAR = BuiltInType.CHAR.codec();
    public static final ValueType<String> STRING = BuiltInType.STRING.codec();
    public static final ValueType<BigDecimal> BIG_DECIMAL = BuiltInType.BIG_DECIMAL.codec();
    public static final ValueType<BigInteger> BIG_INTEGER = BuiltInType.BIG_INTEGER.codec();
    public static final ValueType<byte[]> BYTES = BuiltInType.BYTES.codec();
    public static final ValueType<UUID> UUID = BuiltInType.UUID.codec();
    public static final ValueType<LocalDate> LOCAL_DATE = BuiltInType.LOCAL_DATE.codec();
    public static final ValueType<LocalTime> LOCAL_TIME = BuiltInType.LOCAL_TIME.codec();
    public static final ValueType<LocalDateTime> LOCAL_DATE_TIME = BuiltInType.LOCAL_DATE_TIME.codec();
    public static final ValueType<OffsetDateTime> OFFSET_DATE_TIME = BuiltInType.OFFSET_DATE_TIME.codec();
    public static final ValueType<ZonedDateTime> ZONED_DATE_TIME = BuiltInType.ZONED_DATE_TIME.codec();
    public static final ValueType<Instant> INSTANT = BuiltInType.INSTANT.codec();
    public static final ValueType<Duration> DURATION = BuiltInType.DURATION.codec();
    public static final ValueType<Year> YEAR = BuiltInType.YEAR.codec();
    public static final ValueType<YearMonth> YEAR_MONTH = BuiltInType.YEAR_MONTH.codec();
    public static final ValueType<ZoneId> ZONE_ID = BuiltInType.ZONE_ID.codec();
    public static final ValueType<Locale> LOCALE = BuiltInType.LOCALE.codec();
    public static final ValueType<Currency> CURRENCY = BuiltInType.CURRENCY.codec();
    public static final ValueType<URI> URI = BuiltInType.URI.codec();
    public static final ValueType<Date> UTIL_DATE = BuiltInType.UTIL_DATE.codec();
    public static final ValueType<java.sql.Date> SQL_DATE = BuiltInType.SQL_DATE.codec();
    public static final ValueType<Time> SQL_TIME = BuiltInType.SQL_TIME.codec();
    public static final ValueType<Timestamp> SQL_TIMESTAMP = BuiltInType.SQL_TIMESTAMP.codec();
    public static final ValueType<String> JSON = BuiltInType.JSON.codec();

    /** Bound by the class of each value, and read as the driver gives it. */
    public static final ValueType<Object> OBJECT = AnyCodec.BUILT_IN;

    private Values() {}

    public static <E extends Enum<E>> ValueType<E> enumOf(E[] constants) {
        return new EnumCodec<>(constants);
    }

    /** Gives the constant of a stored name, for {@link Row#convert}. */
    public static <E extends Enum<E>> Function<String, E> byName(E[] constants) {
        return new EnumCodec<>(constants);
    }

    public static <T> ValueType<T> json(JsonType<T> type) {
        return new DocumentCodec<>(type.type());
    }

    public static <T> ValueType<List<T>> listOf(ValueType<T> element) {
        return new ArrayCodec<>(element, elements -> elements, list -> list);
    }

    public static <T> ValueType<Set<T>> setOf(ValueType<T> element) {
        return new ArrayCodec<T, Set<T>>(element, LinkedHashSet::new, set -> set);
    }

    /** An array, of objects or of primitives; {@code T} is its element type, boxed. */
    public static <T, A> ValueType<A> arrayOf(ValueType<T> element, IntFunction<A> newArray) {
        return ArrayCodec.ofArray(element, newArray);
    }

    /** Any collection, for binding. */
    public static <T> ValueType<Iterable<? extends T>> iterableOf(ValueType<T> element) {
        return new ArrayCodec<T, Iterable<? extends T>>(element, elements -> elements, iterable -> iterable);
    }

    /** A record as an element of {@code (a, b) IN (...)}. */
    public static <T> ValueType<T> tupleOf(List<ValueType<T>> components) {
        return new TupleCodec<>(components);
    }

    /** For an engine: a record as one value, which is a map of its fields. Each is given with its name. */
    public static <T> ValueType<T> recordOf(Function<Row, T> reader, List<Map.Entry<String, ValueType<T>>> fields) {
        return new RecordCodec<>(reader, fields);
    }

    /** For an engine: a map as one value. */
    public static <K, V> ValueType<Map<K, V>> mapOf(ValueType<K> key, ValueType<V> value) {
        return new MapCodec<>(key, value);
    }

    /** For an engine: a collection as the element of another. */
    public static <T> ValueType<T> nested(ValueType<T> collection) {
        return new NestedCodec<>(collection);
    }

    /** A value as engines are given it. */
    public static <T> @Nullable Object toPlain(ValueType<T> type, @Nullable T value) {
        return PlainValues.write(type, value, null);
    }

    /** A value of an engine's as a Java type. */
    public static <T> @Nullable T fromPlain(ValueType<T> type, @Nullable Object plain) {
        return PlainValues.read(type, plain, null);
    }

    /** Like {@link #OBJECT}, but a value of one of the listed classes is bound as the type given with it. */
    public static ValueType<Object> objectWith(List<Map.Entry<Class<?>, ValueType<?>>> types) {
        return new AnyCodec(types);
    }
}
