package dev.twinstar.runtime.internal.value;

import dev.twinstar.runtime.JsonCodec;
import dev.twinstar.runtime.spi.Row;
import dev.twinstar.runtime.spi.ValueType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A record as one value: a map from the names of its fields. */
public final class RecordCodec<T> extends Codec<T> {
    private final Function<Row, T> reader;
    private final List<Map.Entry<String, ValueType<T>>> fields;

    public RecordCodec(Function<Row, T> reader, List<Map.Entry<String, ValueType<T>>> fields) {
        super(Kind.OBJECT);
        this.reader = reader;
        this.fields = fields;
    }

    @Override
    BoundValue writePresent(T record, @Nullable JsonCodec json) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        fields.forEach(field -> values.put(field.getKey(), PlainValues.write(field.getValue(), record, json)));
        return new BoundValue(Kind.OBJECT, values);
    }

    @Override
    public T read(Object stored, @Nullable JsonCodec json) {
        Map<?, ?> values = PlainValues.require(Map.class, stored);
        return reader.apply(new PlainRow() {
            @Override
            public <V> @Nullable V get(int column, ValueType<V> type) {
                String name = fields.get(column - 1).getKey();
                Object value = values.containsKey(name) ? values.get(name) : inAnotherCase(values, name);
                return this.<Object, @Nullable V>convert(column, value, plain -> PlainValues.read(type, plain, json));
            }

            @Override
            public RuntimeException failure(int column, Exception cause) {
                return cause instanceof ValueException problem
                        ? new ValueException(
                                "in the field " + fields.get(column - 1).getKey() + ", " + problem.getMessage(),
                                problem)
                        : (RuntimeException) cause;
            }

            @Override
            public <V> V require(int column, ValueType<V> type, V unfetched) {
                V value = get(column, type);
                if (value == null) {
                    throw new ValueException(
                            "the field " + fields.get(column - 1).getKey() + " is NULL, which a primitive cannot hold");
                }
                return value;
            }

            @Override
            public <V> V nonNull(int column, @Nullable V value) {
                if (value == null) {
                    throw failure(column, ValueException.nullIntoNonNull());
                }
                return value;
            }
        });
    }

    private static @Nullable Object inAnotherCase(Map<?, ?> values, String name) {
        for (Map.Entry<?, ?> field : values.entrySet()) {
            if (name.equalsIgnoreCase(String.valueOf(field.getKey()))) {
                return field.getValue();
            }
        }
        throw new ValueException("it has no field " + name + ", only " + values.keySet());
    }
}
