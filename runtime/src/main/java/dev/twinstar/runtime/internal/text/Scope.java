package dev.twinstar.runtime.internal.text;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a statement's names refer to. A method that cannot answer reports why itself, and returns null.
 *
 * @param <V> a value that can be bound
 */
public interface Scope<V> {
    @Nullable
    List<ReadColumn> resultColumns(Span marker);

    /** The value for a parameter; a collection gives {@link Usage#LIST} if it is {@code aloneInList}. */
    @Nullable
    Binding<V> value(Reference reference, Usage usage, boolean aloneInList, Span span);

    /** The record at a path, or the only record parameter for an empty path. */
    @Nullable
    WrittenRecord<V> record(List<String> path, Span span);

    void report(Fault fault);

    /** A value in the place of one placeholder, or of one IN list. */
    record Binding<V>(V value, Usage usage) {}

    /** A record that the marker writes; {@code name} is for messages. */
    record WrittenRecord<V>(String name, List<WrittenColumn<V>> columns) {}

    record WrittenColumn<V>(Identifier name, V value, boolean inserted, boolean updated) {}
}
