package dev.twinstar.processor.plan;

import dev.twinstar.Transaction;
import dev.twinstar.processor.graph.Invocation;
import dev.twinstar.processor.model.StatementFacts;
import dev.twinstar.processor.read.Annotated;
import java.util.List;
import java.util.stream.Stream;

/** Chooses the queries of a parallel plan that can be sent together, before anything else in it runs. */
final class Trips {
    private Trips() {}

    /** The names of those of a plan, and of the plans that are nested in place. */
    static List<String> queries(Plans plans, PlanModel plan) {
        return plan.root()
                .groups()
                .flatMap(group -> queries(plans, plan, group).stream())
                .toList();
    }

    /** Their names; none unless there are several. */
    static List<String> queries(Plans plans, PlanModel plan, Part.Group group) {
        if (group.order() != Order.PARALLEL) {
            return List.of();
        }
        List<Invocation> inputs = plan.inputsOf(group.ownSteps());
        // A step's inputs are evaluated in order, so a query must not get ahead of one that may write.
        boolean inputsOnlyRead = inputs.stream().allMatch(input -> isPlain(plans, input));
        List<String> names = Stream.concat(group.ownSteps().filter(step -> plans.shares(plan, step)), inputs.stream())
                .filter(call -> inputsOnlyRead || !plan.inputs().containsKey(call.name()))
                .filter(call -> isPlain(plans, call) && call.inputs().findAny().isEmpty())
                .map(Invocation::name)
                .distinct()
                .toList();
        return names.size() > 1 ? names : List.of();
    }

    private static boolean isPlain(Plans plans, Invocation call) {
        StatementFacts statement = plans.statement(call.method());
        return statement != null
                && statement.plainQuery()
                && !plans.involves(call.method())
                && !Annotated.has(call.method().element(), Transaction.class);
    }
}
