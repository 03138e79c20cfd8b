package dev.twinstar.runtime.internal.value;

import dev.twinstar.runtime.JsonCodec;
import dev.twinstar.runtime.spi.ValueType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The built-in types. */
public final class Codecs {
    public static final Codec<Boolean> BOOLEAN = new Codec<>(Kind.BOOLEAN);
    public static final Codec<Short> SHORT = new Codec<>(Kind.SHORT);
    public static final Codec<Integer> INT = new Codec<>(Kind.INT);
    public static final Codec<Long> LONG = new Codec<>(Kind.LONG);
    public static final Codec<Float> FLOAT = new Codec<>(Kind.FLOAT);
    public static final Codec<Double> DOUBLE = new Codec<>(Kind.DOUBLE);
    public static final Codec<String> STRING = new TextCodec(Kind.STRING);
    public static final Codec<String> JSON = new TextCodec(Kind.JSON);
    public static final Codec<BigDecimal> BIG_DECIMAL = new Codec<>(Kind.DECIMAL);
    public static final Codec<byte[]> BYTES = new Codec<>(Kind.BYTES);
    public static final Codec<UUID> UUID = new Codec<>(Kind.UUID);
    public static final Codec<LocalDate> LOCAL_DATE = new Codec<>(Kind.DATE);
    static final Codec<String> ENUM_NAME = new Codec<>(Kind.ENUM);

    public static final Codec<Byte> BYTE = SHORT.map(Codecs::toByte, Byte::shortValue);
    public static final Codec<Character> CHAR = STRING.map(Codecs::toChar, Object::toString);
    public static final Codec<BigInteger> BIG_INTEGER = BIG_DECIMAL.map(Codecs::toBigInteger, BigDecimal::new);
    public static final Codec<LocalTime> LOCAL_TIME = new Codec<>(Kind.TIME);
    public static final Codec<LocalDateTime> LOCAL_DATE_TIME = new Codec<>(Kind.DATE_TIME);
    public static final Codec<Instant> INSTANT = new Codec<>(Kind.INSTANT);
    public static final Codec<OffsetDateTime> OFFSET_DATE_TIME =
            INSTANT.map(Infinity::atUtc, OffsetDateTime::toInstant);
    public static final Codec<ZonedDateTime> ZONED_DATE_TIME =
            INSTANT.map(time -> Infinity.atUtc(time).toZonedDateTime(), ZonedDateTime::toInstant);

    private Codecs() {}

    public static <E extends Enum<E>> Codec<E> enumOf(E[] constants) {
        Map<String, E> byName = new LinkedHashMap<>();
        for (E constant : constants) {
            byName.put(constant.name(), constant);
        }
        return ENUM_NAME.map(
                name -> {
                    // A CHAR column pads the name.
                    E constant = byName.get(name.stripTrailing());
                    if (constant == null) {
                        throw new ValueException("'" + name + "' is none of the enum's names " + byName.keySet());
                    }
                    return constant;
                },
                Enum::name);
    }

    public static <T> Codec<T> tupleOf(List<ValueType<T>> components) {
        return new Codec<>(Kind.TUPLE) {
            @Override
            public List<Kind> innerKinds() {
                return components.stream().map(type -> Codec.of(type).kind()).toList();
            }

            @Override
            BoundValue writePresent(T value, @Nullable JsonCodec json) {
                return new BoundValue(
                        Kind.TUPLE,
                        components.stream()
                                .map(type -> Codec.of(type).write(value, json))
                                .toList());
            }
        };
    }

    private static byte toByte(short value) {
        if (value != (byte) value) {
            throw new ValueException(value + " does not fit a byte");
        }
        return (byte) value;
    }

    private static char toChar(String text) {
        // CHAR columns pad with spaces on some databases, and strip even a lone space on others.
        if (text.chars().skip(1).anyMatch(c -> c != ' ')) {
            throw new ValueException("a text of " + text.length() + " characters does not fit a char");
        }
        return text.isEmpty() ? ' ' : text.charAt(0);
    }

    private static BigInteger toBigInteger(BigDecimal value) {
        try {
            return Exact.expandable(value).toBigIntegerExact();
        } catch (ArithmeticException e) {
            throw new ValueException(value + " does not fit a BigInteger", e);
        }
    }
}
