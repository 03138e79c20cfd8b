package dev.twinstar.processor.plan;

import dev.twinstar.Transaction;
import dev.twinstar.processor.diagnostic.Site;
import dev.twinstar.processor.graph.Binding;
import dev.twinstar.processor.graph.Invocation;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.model.Parameter;
import dev.twinstar.processor.read.Annotated;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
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

    /** The calls that share inputs with each other, and with a plan around them. */
    default Stream<Invocation> sharing() {
        return all();
    }

    /** The inputs that some calls take, directly or through other inputs. Each comes after those that it takes. */
    default List<Invocation> inputsOf(Stream<Invocation> calls) {
        Deque<Invocation> pending = calls.collect(Collectors.toCollection(ArrayDeque::new));
        Set<String> taken = new HashSet<>();
        while (!pending.isEmpty()) {
            pending.remove().inputs().filter(taken::add).map(inputs()::get).forEach(pending::add);
        }
        return inputs().values().stream()
                .filter(input -> taken.contains(input.name()))
                .toList();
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
        Binding value = new Binding.FromParameter(parameter);
        return Collections.frequency(components(), value)
                + all().mapToLong(call -> call.uses(value)).sum();
    }
}
