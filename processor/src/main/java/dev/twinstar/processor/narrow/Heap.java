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

    void store(Cell cell, Things things) {
        Things before = cell.things;
        cell.things = before.or(things);
        version += cell.things.equals(before) ? 0 : 1;
        if (cell.escaped != null) {
            escape(things, cell.escaped);
        }
    }

    void escape(Things things, String why) {
        for (Thing thing : things.all()) {
            if (thing instanceof Thing.Row row) {
                lastEscape = read.addAll(row.shape().columns()) ? why : lastEscape;
                row.shape().nested().forEach(inner -> escape(inner, why));
            } else if (thing instanceof Thing.Holder holder) {
                escape(holder.contents(), why);
                store(holder.contents(), Things.FOREIGN);
            } else if (thing instanceof Thing.Closure closure) {
                closure.captured().forEach(cell -> escape(cell, why));
            }
        }
    }

    private void escape(Cell cell, String why) {
        if (cell.escaped == null) {
            cell.escaped = why;
            version++;
            escape(cell.things, why);
        }
    }
}
