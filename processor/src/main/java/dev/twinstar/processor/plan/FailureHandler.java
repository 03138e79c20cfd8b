package dev.twinstar.processor.plan;

import dev.twinstar.processor.graph.Invocation;
import dev.twinstar.processor.model.Parameter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One failure handler with only the inputs that it needs, so that it can run when some arguments of the handled method
 * could not be had.
 *
 * @param number its place among the method's failure handlers
 */
record FailureHandler(int number, WhenModel alone) {
    static List<FailureHandler> of(WhenModel when) {
        return IntStream.range(0, when.failure().size())
                .mapToObj(i -> new FailureHandler(i, alone(when, when.failure().get(i))))
                .toList();
    }

    private static WhenModel alone(WhenModel when, Invocation handler) {
        Map<String, Invocation> inputs = new LinkedHashMap<>();
        when.inputsOf(Stream.of(handler)).forEach(input -> inputs.put(input.name(), input));
        return new WhenModel(when.method(), when.site(), List.of(), List.of(), List.of(), List.of(handler), inputs);
    }

    Invocation call() {
        return alone.failure().get(0);
    }

    boolean needs(Parameter parameter) {
        return alone.uses(parameter) > 0;
    }
}
