package dev.twinstar.processor.plan;

import dev.twinstar.processor.diagnostic.Site;
import dev.twinstar.processor.graph.Binding;
import dev.twinstar.processor.graph.Invocation;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.read.Construction;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A plan whose names are bound.
 *
 * @param components where each component of the returned record comes from; an input here is a step's result
 * @param construction how the result is made; null if the plan returns nothing
 */
record PlanModel(
        Method method,
        Site site,
        Order order,
        List<Invocation> steps,
        Map<String, Invocation> inputs,
        List<Binding> components,
        @Nullable Construction construction,
        boolean oneTrip)
        implements Calls {
    @Override
    public Stream<Invocation> listed() {
        return steps.stream();
    }

    boolean returns(Invocation step) {
        return components.contains(new Binding.FromInput(step.method()));
    }

    @Override
    public boolean sharesWithPlansAround() {
        return order != Order.SEQUENTIAL && !isTransaction();
    }
}
