package dev.twinstar.runtime.internal.value;

import dev.twinstar.runtime.JsonCodec;
import dev.twinstar.runtime.spi.ValueType;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds values whose type the processor cannot see, such as a Java expression's, by their class. */
public final class AnyCodec extends Codec<Object> {
    private static final Map<Class<?>, Codec<?>> BY_CLASS = new HashMap<>();

    static {
        for (BuiltInType type : BuiltInType.values()) {
            if (!type.isFallback()) {
                BY_CLASS.putIfAbsent(type.javaType(), type.codec());
            }
        }
    }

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
            return new BoundValue(Kind.ENUM, constant.name());
        }
        if (value instanceof CharSequence text) {
            return BuiltInType.STRING.codec().write(text.toString(), json);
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
