package dev.twinstar.processor.plan;

import com.palantir.javapoet.CodeBlock;
import dev.twinstar.processor.graph.Binding;
import dev.twinstar.processor.graph.Invocation;
import dev.twinstar.processor.model.Parameter;
import dev.twinstar.processor.read.Mirrors;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/**
 * Writes what comes before a call whose inputs cannot simply be fetched as its arguments: because they may be evaluated at
 * once, because one is a stream to be closed, or because the call's handlers must hear of their failure.
 */
record CallInputsWriter(Plans plans, Calls calls, Vocabulary words, Mirrors mirrors, CallWriter writer) {
    /** {@code plan} is the local that holds the running plan, and {@code code} gives the call for such a local. */
    CodeBlock around(Invocation call, String plan, Function<String, CodeBlock> code) {
        List<Invocation> taken = call.arguments().stream()
                .filter(Binding.FromInput.class::isInstance)
                .map(Binding::name)
                .distinct()
                .map(this::input)
                .toList();
        if (calls instanceof RuleCalls || taken.isEmpty()) {
            return code.apply(plan);
        }
        List<Invocation> values =
                taken.stream().filter(input -> !isStream(input)).toList();
        List<CodeBlock> settings = new ArrayList<>();
        if (values.size() > 1 && hasParallelSteps() && areIndependent(values)) {
            settings.add(CodeBlock.of(".atOnce()"));
        }
        taken.stream()
                .filter(this::isStream)
                .forEach(stream -> settings.add(CodeBlock.of(".opening($L)", writer.variable(stream.name()))));
        failureHandlers(call).forEach(handler -> settings.add(onFailure(call, handler)));
        if (settings.isEmpty()) {
            return code.apply(plan);
        }
        return CodeBlock.of(
                "$N.taking($L)$Z$L$Z.$L($N -> $L)",
                plan,
                values.stream().map(input -> writer.variable(input.name())).collect(CodeBlock.joining(", ")),
                CodeBlock.join(settings, "$Z"),
                isStream(call) ? "open" : call.method().isVoid() ? "run" : "call",
                words.call,
                code.apply(words.call));
    }

    /** The input that an {@code each} runs over. If it fails, there is no element for a handler to take. */
    CodeBlock collection(Invocation step, String plan) {
        Binding.FromElement element = Objects.requireNonNull(step.element());
        CodeBlock input = writer.variable(element.collection().name());
        Parameter repeated = step.method().parameters().get(step.arguments().indexOf(element));
        CodeBlock handlers = failureHandlers(step).stream()
                .filter(handler -> !handler.needs(repeated))
                .map(handler -> onFailure(step, handler))
                .collect(CodeBlock.joining("$Z"));
        return handlers.isEmpty()
                ? CodeBlock.of("$N.get($L)", plan, input)
                : CodeBlock.of(
                        "$N.taking($L)$L.call($N -> $N.get($L))", plan, input, handlers, words.call, words.call, input);
    }

    private List<FailureHandler> failureHandlers(Invocation call) {
        WhenModel when = plans.when(call.method());
        return when == null ? List.of() : FailureHandler.of(when);
    }

    /** Steps of every order may share an input, so only the running plan knows whether a parallel one is asking. */
    private boolean hasParallelSteps() {
        return calls instanceof PlanModel plan
                && plan.root().groups().anyMatch(group -> group.order() == Order.PARALLEL);
    }

    private Invocation input(String name) {
        return Objects.requireNonNull(calls.inputs().get(name));
    }

    private boolean isStream(Invocation call) {
        return StreamInputs.isStream(call.method(), mirrors);
    }

    /** A query must not get ahead of a write, nor take the connection that a waiting transaction needs. */
    private boolean areIndependent(List<Invocation> inputs) {
        Footprint others = Footprint.NONE;
        for (Invocation input : inputs) {
            Footprint next = plans.footprints().ofInput(calls, input);
            if (others.mayBlock(next) || writes(next)) {
                return false;
            }
            others = others.beside(next);
        }
        return true;
    }

    private boolean writes(Footprint input) {
        return input.uses().entrySet().stream().anyMatch(use -> {
            Invocation own = calls.inputs().get(use.getKey());
            return !use.getValue().tables().writes().isEmpty() || (own != null && plans.writes(own.method()));
        });
    }

    private CodeBlock onFailure(Invocation call, FailureHandler handler) {
        List<CodeBlock> arguments = new ArrayList<>(List.of(writer.frame(call, words.call)));
        for (int i = 0; i < call.arguments().size(); i++) {
            Parameter parameter = call.method().parameters().get(i);
            if (handler.needs(parameter)) {
                arguments.add(writer.argument(call.arguments().get(i), parameter.type(), words.call));
            }
        }
        return CodeBlock.of(
                ".onFailure($N -> $N($L))",
                words.call,
                words.failureHandler(call.method(), handler),
                CodeBlock.join(arguments, ", "));
    }
}
