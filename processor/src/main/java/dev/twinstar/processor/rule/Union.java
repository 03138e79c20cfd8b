package dev.twinstar.processor.rule;

import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.model.Parameter;
import java.util.List;
import java.util.stream.Stream;

/**
 * The {@code @Rule}s of one method, each free of mistakes when taken alone.
 *
 * @param spare the parameters that they need not use
 */
record Union(Method method, List<Part> parts, List<Parameter> spare) {
    /** The reader is kept to report on the rule's text, and to plan it again. */
    record Part(RuleReader reader, RuleModel model) {}

    Stream<RuleModel> models() {
        return parts.stream().map(Part::model);
    }
}
