package dev.twinstar.peers;

import java.lang.reflect.RecordComponent;
import org.jspecify.annotations.Nullable;

/** Converts between {@code Item} and the records that some peers need in its place. This is never timed. */
final class Twins {
    private Twins() {}

    static <R extends Record> R convert(Record row, Class<R> type) {
        RecordComponent[] components = row.getClass().getRecordComponents();
        Class<?>[] types = new Class<?>[components.length];
        @Nullable Object[] values = new Object[components.length];
        try {
            for (int i = 0; i < components.length; i++) {
                types[i] = components[i].getType();
                values[i] = components[i].getAccessor().invoke(row);
            }
            return type.getConstructor(types).newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(type + " is no twin of " + row.getClass(), e);
        }
    }
}
