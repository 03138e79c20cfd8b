package dev.twinstar.runtime.internal.value;

import dev.twinstar.runtime.JsonCodec;
import dev.twinstar.runtime.spi.ValueType;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A map as one value. */
public final class MapCodec<K, V> extends Codec<Map<K, V>> {
    private final ValueType<K> keys;
    private final ValueType<V> values;

    public MapCodec(ValueType<K> keys, ValueType<V> values) {
        super(Kind.OBJECT);
        this.keys = keys;
        this.values = values;
    }

    @Override
    BoundValue writePresent(Map<K, V> map, @Nullable JsonCodec json) {
        Map<@Nullable Object, @Nullable Object> plain = new LinkedHashMap<>();
        map.forEach(
                (key, value) -> plain.put(PlainValues.write(keys, key, json), PlainValues.write(values, value, json)));
        requireAll(map, plain);
        return new BoundValue(Kind.OBJECT, plain);
    }

    @Override
    @SuppressWarnings("NullAway") // whether keys and values may be null is for the user's own type to say
    public Map<K, V> read(Object stored, @Nullable JsonCodec json) {
        Map<?, ?> plain = PlainValues.require(Map.class, stored);
        Map<K, V> map = new LinkedHashMap<>();
        plain.forEach(
                (key, value) -> map.put(PlainValues.read(keys, key, json), PlainValues.read(values, value, json)));
        requireAll(plain, map);
        return map;
    }

    private static void requireAll(Map<?, ?> before, Map<?, ?> after) {
        if (after.size() < before.size()) {
            throw new ValueException("two of the map's keys are converted to the same one");
        }
    }
}
