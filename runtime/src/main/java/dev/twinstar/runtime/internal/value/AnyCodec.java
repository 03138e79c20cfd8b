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
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds values whose type the processor cannot see, such as a Java expression's, by their class. */
public final class AnyCodec extends Codec<Object> {
    private static final Map<Class<?>, Codec<?>> BY_CLASS = Map.ofEntries(
            Map.entry(Boolean.class, Codecs.BOOLEAN),
            Map.entry(Byte.class, Codecs.BYTE),
            Map.entry(Short.class, Codecs.SHORT),
            Map.entry(Integer.class, Codecs.INT),
            Map.entry(Long.class, Codecs.LONG),
            Map.entry(Float.class, Codecs.FLOAT),
            Map.entry(Double.class, Codecs.DOUBLE),
            Map.entry(Character.class, Codecs.CHAR),
            Map.entry(String.class, Codecs.STRING),
            Map.entry(BigDecimal.class, Codecs.BIG_DECIMAL),
            Map.entry(BigInteger.class, Codecs.BIG_INTEGER),
            Map.entry(byte[].class, Codecs.BYTES),
            Map.entry(UUID.class, Codecs.UUID),
            Map.entry(LocalDate.class, Codecs.LOCAL_DATE),
            Map.entry(LocalTime.class, Codecs.LOCAL_TIME),
            Map.entry(LocalDateTime.class, Codecs.LOCAL_DATE_TIME),
            Map.entry(OffsetDateTime.class, Codecs.OFFSET_DATE_TIME),
            Map.entry(ZonedDateTime.class, Codecs.ZONED_DATE_TIME),
            Map.entry(Instant.class, Codecs.INSTANT));

    public static final AnyCodec BUILT_IN = new AnyCodec(List.of());

    private final List<Map.Entry<Class<?>, ValueType<?>>> added;

    public AnyCodec(List<Map.Entry<Class<?>, ValueType<?>>> added) {
        super(Kind.OBJECT);
        this.added = added;
    }

    @Override
    BoundValue writePresent(Object value, @Nullable JsonCodec json) {
        for (Map.Entry<Class<?>, ValueType<?>> entry : added) {
            if (entry.getKey().isInstance(value)) {
                return writeAs(entry.getValue(), value, json);
            }
        }
        Codec<?> builtIn = BY_CLASS.get(value.getClass());
        if (builtIn != null) {
            return writeAs(builtIn, value, json);
        }
        if (value instanceof Enum<?> constant) {
            return Codecs.ENUM_NAME.write(constant.name(), json);
        }
        if (value instanceof CharSequence text) {
            return Codecs.STRING.write(text.toString(), json);
        }
        if (value instanceof Optional<?> optional) {
            return write(optional.orElse(null), json);
        }
        if (value instanceof Collection<?> || value.getClass().isArray()) {
            Iterable<?> elements = value instanceof Collection<?> all ? all : ArrayCodec.elementsOf(value);
            return new ArrayCodec<Object, Iterable<?>>(this, list -> list, list -> list).write(elements, json);
        }
        // Drivers would store these as toString() or as serialized bytes.
        if (value instanceof Record || value instanceof Stream<?>) {
            throw new ValueException("a " + value.getClass().getName()
                    + " is not a value. Bind a part of it, or add a Converter to the interface");
        }
        return new BoundValue(Kind.OBJECT, value);
    }

    @SuppressWarnings("unchecked") // the type was chosen by the value's class
    private static <T> BoundValue writeAs(ValueType<T> type, Object value, @Nullable JsonCodec json) {
        return Codec.of(type).write((T) value, json);
    }
}
