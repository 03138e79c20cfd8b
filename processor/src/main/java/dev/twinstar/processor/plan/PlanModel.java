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
 * @param atOnce the most steps that run at once; 0 for no bound
 */
record PlanModel(
        Method method,
        Site site,
        Part.Group root,
        Map<String, Invocation> inputs,
        List<Binding> components,
        @Nullable Construction construction,
        boolean oneTrip,
        int atOnce)
        implements Calls {
    @Override
    public Stream<Invocation> listed() {
        return root.steps();
    }

    Order order() {
        return root.order();
    }

    @Override
    public Stream<Invocation> sharing() {
        return withInputs(root.sharingSteps());
    }

    Stream<Invocation> withInputs(Stream<Invocation> steps) {
        List<Invocation> listed = steps.toList();
        return Stream.concat(listed.stream(), inputsOf(listed.stream()).stream());
    }

    /** The group that lists a step. */
    @SuppressWarnings("ReferenceEquality") // an equal step may be listed in another group
    Part.Group groupOf(Invocation step) {
        return root.groups()
                .filter(group -> group.ownSteps().anyMatch(listed -> listed == step))
                .findFirst()
                .orElse(root);
    }

    boolean returns(Invocation step) {
        return components.stream()
                .anyMatch(component -> component instanceof Binding.FromInput result
                        && result.method().equals(step.method()));
    }

    @Override
    public boolean sharesWithPlansAround() {
        return order() != Order.SEQUENTIAL && !isTransaction();
    }
}
