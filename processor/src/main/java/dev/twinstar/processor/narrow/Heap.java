package dev.twinstar.processor.narrow;

import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What has been learnt of one call's result. It only grows, so the analysis is done when a pass adds nothing. */
final class Heap {
    private final Set<String> read = new HashSet<>();
    private @Nullable String lastEscape;
    private int version;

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
            escape(values, slot.escaped);
        }
    }

    void escape(ValueSet values, String why) {
        for (AbstractValue value : values.all()) {
            if (value instanceof AbstractValue.Row row) {
                lastEscape = read.addAll(row.shape().columns()) ? why : lastEscape;
                row.shape().nested().forEach(inner -> escape(inner, why));
            } else if (value instanceof AbstractValue.Holder holder) {
                escape(holder.contents(), why);
                store(holder.contents(), ValueSet.FOREIGN);
            } else if (value instanceof AbstractValue.Closure closure) {
                closure.captured().forEach(slot -> escape(slot, why));
            }
        }
    }

    private void escape(HeapSlot slot, String why) {
        if (slot.escaped == null) {
            slot.escaped = why;
            version++;
            escape(slot.values, why);
        }
    }
}
