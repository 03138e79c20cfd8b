package dev.twinstar.runtime.internal.text;

import dev.twinstar.Dialect;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What finished SQL does with the value of a {@code ?}. Some values can be bound rightly only if that is known.
 *
 * @param index its place among the statement's placeholders, from 0
 * @param span the {@code ?}
 * @param arrayConstructor all of {@code ARRAY[?]}, if it is the only element of one
 * @param function the function of which it, or that constructor, is a whole argument; in lower case, or empty
 * @param computed whether it is an operand of arithmetic, or one of the values that a CASE, COALESCE or the like picks from
 * @param ordered whether it is tested for being less or greater than something
 * @param orderedAgainst that something as it is written, if it is a name alone; otherwise empty
 */
public record Placeholder(
        int index,
        Span span,
        @Nullable Span arrayConstructor,
        String function,
        boolean computed,
        boolean ordered,
        String orderedAgainst) {

    /** Those of a statement's placeholders of which there is anything to say. */
    public static List<Placeholder> findNotable(String sql, Dialect dialect) {
        Outline outline = Outline.ofFinished(sql, dialect);
        List<Placeholder> notable = new ArrayList<>();
        int index = 0;
        for (int i = 0; i < outline.size(); i++) {
            if (outline.token(i).kind() == Token.Kind.QUESTION_MARK) {
                Placeholder found = new PlaceholderReader(sql, outline, i).read(index++);
                if (found.arrayConstructor != null || !found.function.isEmpty() || found.computed || found.ordered) {
                    notable.add(found);
                }
            }
        }
        return notable;
    }
}
