package dev.twinstar.processor.plan;

import dev.twinstar.processor.diagnostic.Site;
import dev.twinstar.processor.graph.Binding;
import dev.twinstar.processor.graph.Invocation;
import dev.twinstar.processor.model.Method;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A plan whose names are bound.
 *
 * @param components where each component of the returned record comes from; an input here is a step's result
 */
record PlanModel(
        Method method,
        Site site,
        Order order,
        List<Invocation> steps,
        Map<String, Invocation> inputs,
        List<Binding> components,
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
