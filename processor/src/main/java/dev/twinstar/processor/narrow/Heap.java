package dev.twinstar.processor.narrow;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What has been learnt of one call's result. It only grows, so the analysis is done when a pass adds nothing. */
final class Heap {
    private static final String SHARED = "it is added to a collection that came from elsewhere";

    private final Set<String> read = new HashSet<>();
    private @Nullable String lastEscape;
    private int version;

    /** The outermost method that the analysis is inside of, other than the caller and its lambdas. */
    @Nullable
    String inside;

    int version() {
        return version;
    }

    /** The paths of the components whose columns may be read. */
    Set<String> read() {
        return read;
    }

    /** Why the latest row that escaped did, if that added to what is read. */
    @Nullable
    String lastEscape() {
        return lastEscape;
    }

    void read(Collection<String> components) {
        read.addAll(components);
    }

    void store(HeapSlot slot, ValueSet values) {
        ValueSet before = slot.values;
        slot.values = before.or(values);
        version += slot.values.equals(before) ? 0 : 1;
        if (slot.escaped != null) {
            escapeFor(values, slot.escaped);
        }
    }

    /** Stores what the program adds to a container. */
    void add(HeapSlot slot, ValueSet values) {
        if (slot.partOfRow) {
            escape(values, "it is added to a list inside a row");
        }
        store(slot, values);
    }

    /** A container of the JDK's that other code holds too. */
    ValueSet shared(AbstractValue.Kind kind, HeapSlot slot) {
        ValueSet container = ValueSet.of(new AbstractValue.Holder(kind, slot));
        escapeFor(container, SHARED);
        return container;
    }

    HeapSlot field(AbstractValue.Instance instance, String name) {
        AbstractValue.Fields fields = instance.fields();
        HeapSlot slot = fields.byName.computeIfAbsent(name, key -> new HeapSlot());
        if (fields.escaped != null) {
            open(slot, fields.escaped);
        }
        return slot;
    }

    void escape(ValueSet values, String why) {
        if (values.isFollowed()) {
            escapeFor(values, inside == null ? why : "inside " + inside + ", " + why);
        }
    }

    private void escapeFor(ValueSet values, String why) {
        for (AbstractValue value : values.all()) {
            if (value instanceof AbstractValue.Row row) {
                lastEscape = read.addAll(row.shape().exposed()) ? why : lastEscape;
                row.shape().nested().forEach(inner -> escapeFor(inner, why));
            } else if (value == AbstractValue.Opaque.ROW) {
                lastEscape = read.add(AbstractValue.Opaque.COLUMNS) ? why : lastEscape;
            } else if (value instanceof AbstractValue.Holder holder) {
                open(holder.contents(), why);
            } else if (value instanceof AbstractValue.Closure closure) {
                closure.captured().forEach(slot -> escape(slot, why));
            } else if (value instanceof AbstractValue.Instance instance && instance.fields().escaped == null) {
                instance.fields().escaped = why;
                version++;
                List.copyOf(instance.fields().byName.values()).forEach(slot -> open(slot, why));
            }
        }
    }

    /** Unknown code can read the slot, and put anything in it. */
    private void open(HeapSlot slot, String why) {
        escape(slot, why);
        store(slot, ValueSet.FOREIGN);
    }

    private void escape(HeapSlot slot, String why) {
        if (slot.escaped == null) {
            slot.escaped = why;
            version++;
            escapeFor(slot.values, why);
        }
    }
}
