package dev.twinstar.processor.plan;

import dev.twinstar.Transaction;
import dev.twinstar.processor.diagnostic.Site;
import dev.twinstar.processor.graph.Binding;
import dev.twinstar.processor.graph.Invocation;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.model.Parameter;
import dev.twinstar.processor.read.Annotated;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The calls that a plan, a rule or a {@code @When} makes. */
sealed interface Calls permits PlanModel, RuleCalls, WhenModel {
    Method method();

    Site site();

    /** The steps, the handlers, or the streams that a rule opens. */
    Stream<Invocation> listed();

    /** By name; each comes after those that it takes. */
    Map<String, Invocation> inputs();

    default Stream<Invocation> all() {
        return Stream.concat(listed(), inputs().values().stream());
    }

    /** Isolation, locks and retries would be void for an input that had been read outside. */
    default boolean isTransaction() {
        return Annotated.has(method().element(), Transaction.class);
    }

    default boolean sharesWithPlansAround() {
        return !isTransaction();
    }

    /** Where the components of a returned record come from. */
    default List<Binding> components() {
        return List.of();
    }

    /** How many calls and components take a parameter of the method. */
    default long uses(Parameter parameter) {
        return Stream.concat(components().stream(), all().flatMap(call -> call.arguments().stream()))
                .filter(new Binding.FromParameter(parameter)::equals)
                .count();
    }
}
