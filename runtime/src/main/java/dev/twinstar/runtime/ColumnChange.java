package dev.twinstar.runtime;

import java.util.Collections;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link Change}. That is an interface so that no JSON library can make one by guessing. */
final class ColumnChange<T extends @Nullable Object> implements Change<T> {
    /** Empty to keep the column. An {@code Optional} could not hold null. */
    private final List<T> values;

    private ColumnChange(List<T> values) {
        this.values = values;
    }

    static <T extends @Nullable Object> Change<T> kept() {
        return new ColumnChange<T>(Collections.<T>emptyList());
    }

    static <T extends @Nullable Object> Change<T> of(T value) {
        return new ColumnChange<T>(Collections.<T>singletonList(value));
    }

    @Override
    public boolean keeps() {
        return values.isEmpty();
    }

    @Override
    public T value() {
        if (keeps()) {
            throw new NoSuchElementException("Change.keep() has no value");
        }
        return values.get(0);
    }

    /** Without Twinstar's module, Jackson calls this getter. If there were none, it would write every change as an empty object. */
    @SuppressWarnings("DoNotCallSuggester") // only reflection can reach it
    public Object getJson() {
        throw new IllegalStateException("To write a Change as JSON, register ChangeModule or Jackson2ChangeModule");
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ColumnChange<?> change && values.equals(change.values);
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }

    @Override
    public String toString() {
        return keeps() ? "Change.keep()" : "Change.to(" + value() + ")";
    }
}
