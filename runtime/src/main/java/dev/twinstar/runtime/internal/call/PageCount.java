package dev.twinstar.runtime.internal.call;

import java.util.List;

/**
 * The statement that counts the rows of a paged one.
 *
 * @param values for each of its placeholders, the index of a value that the call binds
 * @param always whether it is needed even for a page that is not full
 */
public record PageCount(CompiledStatement statement, List<Integer> values, boolean always) {
    /** Adds those of a call's values that the count needs. They are converted already, so nothing is evaluated twice. */
    public void bind(Arguments all, Arguments own) {
        for (int index : values) {
            own.addAll(all, index, index + 1);
        }
    }
}
