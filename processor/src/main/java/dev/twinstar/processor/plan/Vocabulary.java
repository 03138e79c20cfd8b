package dev.twinstar.processor.plan;

import dev.twinstar.processor.emit.Names;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.model.Parameter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The names that the code of a class's plans uses. None is that of a parameter or a member of the interface. */
final class Vocabulary {
    final String plan;
    final String step;
    final String call;
    final String element;
    final String result;
    final String failure;
    final String projection;

    private final Plans plans;
    private final Names names;
    private final Map<List<Object>, String> methods = new HashMap<>();

    Vocabulary(Plans plans, String projection, Names names) {
        this.plans = plans;
        this.names = names;
        plan = names.variable("plan");
        step = names.variable("step");
        call = names.variable("taken");
        element = names.variable("element");
        result = names.variable("result");
        failure = names.variable("failure");
        this.projection = projection;
    }

    /** The private method by which a larger plan calls the public one. */
    String nested(Method method) {
        return named(method, "Nested");
    }

    /** The private method by which a plan calls a query with a demand. */
    String narrowed(Method query) {
        return named(query, "Narrowed");
    }

    /** The private method that binds a query's values, and sends nothing. */
    String prepared(Method query) {
        return named(query, "Prepared");
    }

    /** The private method that runs a plan, a rule, or a method with its handlers, in a plan that has started. */
    String entry(Method method) {
        return plans.when(method) != null ? named(method, "Handled") : body(method);
    }

    /** The private method that does the work without the handlers. */
    String body(Method method) {
        return named(method, plans.body(method) != null ? "Steps" : "Alone");
    }

    /** The private method that gives one failure handler, for when an input of the method fails. */
    String failureHandler(Method method, FailureHandler handler) {
        return named(method, "Failed" + (handler.number() + 1));
    }

    private String named(Method method, String suffix) {
        return methods.computeIfAbsent(List.of(method, suffix), key -> names.variable(method.name() + suffix));
    }

    /** Names for the locals of one method, which hide nothing that its code uses. */
    Names locals(Method method, String runner) {
        return new Names(Stream.concat(
                        method.parameters().stream().map(Parameter::javaName),
                        Stream.of(plan, step, call, element, result, failure, projection, runner))
                .toList());
    }
}
