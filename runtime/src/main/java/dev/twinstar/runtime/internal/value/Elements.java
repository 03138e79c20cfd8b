package dev.twinstar.runtime.internal.value;

import java.util.ArrayList;
import java.util.List;

/**
 * The contents of an array or an IN list.
 *
 * @param kinds one kind for plain values, and one for each component of tuples
 * @param values the elements, or the components of one tuple after another
 */
public record Elements(List<Kind> kinds, List<BoundValue> values) {
    public int width() {
        return kinds.size();
    }

    public int size() {
        return values.size() / width();
    }

    /** One component of every tuple. */
    public Elements column(int index) {
        List<BoundValue> column = new ArrayList<>(size());
        for (int i = index; i < values.size(); i += width()) {
            column.add(values.get(i));
        }
        return new Elements(List.of(kinds.get(index)), column);
    }
}
