package dev.twinstar.processor.rule;

import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.model.Parameter;
import dev.twinstar.processor.rule.plan.PlannedRule;
import dev.twinstar.processor.rule.resolve.Clause;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The {@code @Rule}s of one method, each free of mistakes when taken alone.
 *
 * @param spare the parameters that they need not use
 */
record Union(Method method, List<Part> parts, List<Parameter> spare) {
    /** The reader is kept to report on the rule's text, and to plan it again. */
    record Part(RuleReader reader, RuleModel model) {}

    /** A reader could take a branch's order or limit for that of the whole union. */
    void refuseArranging() {
        for (Part part : parts) {
            PlannedRule rule = part.model().planned();
            List<Clause.Arranging> clauses =
                    rule.flat().all(Clause.Arranging.class).toList();
            if (parts.size() > 1 && !clauses.isEmpty()) {
                String positions = rule.output().fields().stream()
                        .map(field -> field.variable().toString())
                        .collect(Collectors.joining(" "));
                String moved = clauses.stream().map(Clause::toString).collect(Collectors.joining("; "));
                part.reader().refuse(clauses.get(0), Message.ARRANGED_BRANCH, method.name(), positions, moved);
            }
        }
    }

    Stream<RuleModel> models() {
        return parts.stream().map(Part::model);
    }
}
