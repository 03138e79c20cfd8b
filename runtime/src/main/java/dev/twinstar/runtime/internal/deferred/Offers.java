package dev.twinstar.runtime.internal.deferred;

import dev.twinstar.runtime.Sort;
import dev.twinstar.runtime.Sql;
import dev.twinstar.runtime.internal.text.expand.Purpose;
import dev.twinstar.runtime.spi.ValueType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What generated code offers to one call, and the shape of statement that this makes. */
public final class Offers {
    private final DeferredStatement statement;
    private final List<Value<?>> values = new ArrayList<>();

    /** Pairs of a name and what it gives. Calls with equal ones have the same statement. */
    private final List<@Nullable Object> shape = new ArrayList<>();

    private int size;

    /** Where in a statement a value serves. */
    public enum Role {
        VALUE,
        LIST,
        COLUMN,
        /** A column that the marker alone writes, unless it is kept. */
        CHANGE,
        /** Given to {@code Sql.bind}, and serving as a value or a list. */
        BOUND
    }

    /** A value, which is evaluated only if the statement asks for it. */
    public record Value<T>(Role role, String name, ValueType<T> type, Supplier<@Nullable T> supplier) {}

    public Offers(DeferredStatement statement) {
        this.statement = statement;
    }

    public void add(Value<?> value) {
        values.add(value);
    }

    public void optional(String name, boolean present) {
        shape(name, present);
    }

    /** Says that a change keeps its column. */
    public void keep(String name) {
        shape(name, Purpose.KEPT);
    }

    public void identifier(String name, @Nullable String identifier) {
        shape(name, identifier);
        size += identifier == null ? 0 : identifier.length();
    }

    public void sort(String name, @Nullable Sort<?> sort) {
        shape(name, sort == null ? null : ours(SortOrder.class, sort, "Sort"));
    }

    public void sql(String name, @Nullable Sql sql) {
        if (sql == null) {
            shape(name, null);
            return;
        }
        TrustedSql trusted = ours(TrustedSql.class, sql, "Sql");
        shape(name, trusted.contents().text());
        size += trusted.length();
        trusted.contents().bindings().forEach((bound, value) -> {
            values.add(new Value<>(Role.BOUND, bound, statement.binding(), () -> value));
            shape(bound, value instanceof Optional<?> optional ? (Object) optional.isPresent() : Role.BOUND);
        });
    }

    private static <T> T ours(Class<T> type, Object given, String what) {
        if (!type.isInstance(given)) {
            throw new IllegalArgumentException("A " + what + " must come from its own factories, but this is a "
                    + given.getClass().getName());
        }
        return type.cast(given);
    }

    private void shape(String name, @Nullable Object given) {
        shape.add(name);
        shape.add(given);
    }

    /** The key of this call's statement. Nothing can be offered afterwards. */
    List<@Nullable Object> key(Object database, @Nullable Object result) {
        shape.add(database);
        shape.add(result);
        return shape;
    }

    /** How many characters the key holds. */
    int size() {
        return size;
    }

    public Value<?> value(int index) {
        return values.get(index);
    }

    List<Value<?>> values() {
        return values;
    }

    /** What was given of one kind, by name. */
    <T> Map<String, T> given(Class<T> kind) {
        Map<String, T> given = new HashMap<>();
        for (int i = 0; i < shape.size(); i += 2) {
            if (shape.get(i) instanceof String name && kind.isInstance(shape.get(i + 1))) {
                given.put(name, kind.cast(shape.get(i + 1)));
            }
        }
        return given;
    }

    boolean isSplice(String name) {
        return IntStream.range(0, shape.size() / 2).anyMatch(i -> name.equals(shape.get(2 * i)));
    }

    /** Whether the name is that of a splice which was given nothing. */
    boolean isNull(String name) {
        return IntStream.range(0, shape.size() / 2)
                .anyMatch(i -> name.equals(shape.get(2 * i)) && shape.get(2 * i + 1) == null);
    }
}
