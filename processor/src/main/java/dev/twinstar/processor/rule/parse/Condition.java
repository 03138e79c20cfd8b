package dev.twinstar.processor.rule.parse;

import java.util.List;

/** Reads the {@code if} at the end of a generator. The condition becomes a filter that knows its generator. */
final class Condition {
    private Condition() {}

    /** What follows a generator's arrow, up to its {@code if}. */
    static List<Syntax> positions(List<Syntax> after) {
        int start = Syntax.indexOf(after, "if");
        List<Syntax> positions = start < 0 ? after : after.subList(0, start);
        for (int i = 1; i + 1 < positions.size(); i++) {
            if (positions.get(i).is("on", "where", "ON", "WHERE")
                    && positions.subList(i + 1, positions.size()).stream()
                            .anyMatch(item -> item.spaced() && item.is("<", ">", "<=", ">=", "==", "!="))) {
                throw RuleParser.syntax("A generator's condition follows if. Write if "
                        + Syntax.text(positions.subList(i + 1, positions.size())));
            }
        }
        return positions;
    }

    /** The predicate that was read from {@code items}, and then its condition if it has one. */
    static List<Parsed> with(Parsed predicate, List<Syntax> items) {
        List<Syntax> inside = items.get(0) instanceof Syntax.Group group && group.isGroup("[]") ? group.items() : items;
        int start = Syntax.indexOf(inside, "if");
        if (start < 0) {
            return List.of(predicate);
        } else if (!(predicate instanceof Parsed.Generator)) {
            throw misplaced();
        }
        List<Syntax> written = inside.subList(start, inside.size());
        List<Syntax> condition = written.subList(1, written.size());
        if (condition.isEmpty() || Syntax.indexOf(condition, "if", ";", ":>") >= 0) {
            throw RuleParser.syntax("One condition follows if, after the positions. Join its parts with &&");
        }
        Origin origin = new Origin(
                predicate.origin().number() + 1,
                Syntax.text(written),
                written.get(0).span().through(written.get(written.size() - 1).span()));
        return List.of(predicate, new Parsed.Filter(origin, condition, predicate.origin()));
    }

    static Mistake misplaced() {
        return RuleParser.syntax("Only a generator takes if, after its positions, as in [source :> !!x if condition]."
                + " Elsewhere write a filter, or condition ? value : null, since an aggregate skips nulls");
    }
}
