package dev.twinstar.processor.plan;

import dev.twinstar.processor.diagnostic.Site;
import dev.twinstar.processor.graph.Invocation;
import dev.twinstar.processor.graph.RuleInputs;
import dev.twinstar.processor.model.Method;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A rule, seen as a plan whose inputs are the methods that it reads.
 *
 * @param streams the sources that can be read only once, and so are calls of the rule's own and not inputs
 */
record RuleCalls(RuleInputs rule, List<Invocation> streams, Map<String, Invocation> inputs) implements Calls {
    @Override
    public Method method() {
        return rule.method();
    }

    @Override
    public Site site() {
        return rule.site();
    }

    @Override
    public Stream<Invocation> listed() {
        return Stream.concat(streams.stream(), rule.calls().stream());
    }

    /** The inputs that its generators read. */
    Stream<Invocation> sources() {
        return inputs.values().stream().filter(input -> rule.read().containsKey(input.name()));
    }
}
