package dev.twinstar.processor.plan;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import dev.twinstar.processor.emit.ColumnsClass;
import dev.twinstar.processor.emit.Members;
import dev.twinstar.processor.emit.Names;
import dev.twinstar.processor.emit.Signatures;
import dev.twinstar.processor.graph.Binding;
import dev.twinstar.processor.graph.Invocation;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.runtime.spi.Plan;
import dev.twinstar.runtime.spi.Runner;
import dev.twinstar.runtime.spi.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * Writes plans and handlers. Each has a private method that takes the running plan, so a nested plan is one call however
 * often it is used, and a public method that starts a plan and calls that.
 */
public final class PlanWriter {
    private final Plans plans;
    private final Mirrors mirrors;
    private final String interfaceName;
    private final String runner;
    private final Vocabulary words;
    private final ColumnsWriter columns;

    /** {@code runner} is the field through which the database is reached. */
    public PlanWriter(
            Plans plans, Mirrors mirrors, String interfaceName, ColumnsClass reads, String runner, Names names) {
        this.plans = plans;
        this.mirrors = mirrors;
        this.interfaceName = interfaceName;
        this.runner = runner;
        this.words = new Vocabulary(plans, names);
        this.columns = new ColumnsWriter(plans, mirrors, reads);
    }

    /** The body of a plan, without its transaction or handlers. */
    public CodeBlock steps(Method method) {
        PlanModel plan = Objects.requireNonNull(plans.plan(method));
        Names locals = words.locals(method, runner);
        CallWriter calls = new CallWriter(plans, plan, words, columns, mirrors, locals);
        CodeBlock.Builder code = calls.declareInputs().toBuilder();
        Map<String, String> results = new HashMap<>();
        List<CodeBlock> components = new ArrayList<>();
        for (Binding component : plan.components()) {
            if (component instanceof Binding.FromParameter from) {
                components.add(CodeBlock.of("$N", from.parameter().javaName()));
                continue;
            }
            String holder = locals.variable(component.name() + "Result");
            results.put(component.name(), holder);
            code.addStatement(
                    "$T<$T> $N = new $T<>()",
                    AtomicReference.class,
                    TypeName.get(component.type()).box(),
                    holder,
                    AtomicReference.class);
            components.add(CodeBlock.of("$N.get()", holder));
        }
        List<List<Invocation>> lanes = plan.order() == Order.PARALLEL
                ? plans.footprints().lanes(plan)
                : plan.listed().map(List::of).toList();
        List<String> together = Trips.queries(plans, plan);
        List<CodeBlock> steps = new ArrayList<>();
        for (List<Invocation> lane : lanes) {
            CodeBlock joined = lane.stream()
                    .map(step -> step(plan, step, calls, results.get(step.name()), together))
                    .collect(CodeBlock.joining(",\n"));
            steps.add(lane.size() == 1 ? joined : CodeBlock.of("$T.oneAfterAnother($>$>\n$L)$<$<", Step.class, joined));
        }
        CodeBlock.Builder running = CodeBlock.builder().add("$N", words.plan);
        if (plan.isTransaction() && plan.order() != Order.SEQUENTIAL) {
            running.add(".afresh()");
            columns.ofPlan(plan).ifPresent(reads -> running.add(".fetching($L)", reads));
        }
        if (!together.isEmpty()) {
            running.add(
                    ".$L(getClass() != $T.class, $L)",
                    plan.oneTrip() ? "oneTrip" : "together",
                    columns.owner(),
                    together.stream().map(calls::variable).collect(CodeBlock.joining(",$W")));
        }
        code.addStatement("$L.$L(\n$L)", running.build(), plan.order().word(), CodeBlock.join(steps, ",\n"));
        if (!method.isVoid()) {
            TypeElement record =
                    Objects.requireNonNull(Mirrors.elementOf(method.type().getReturnType()));
            code.addStatement(
                    "return new $T$L($L)",
                    ClassName.get(record),
                    record.getTypeParameters().isEmpty() ? "" : "<>",
                    Members.arguments(components));
        }
        return code.build();
    }

    private CodeBlock step(
            PlanModel plan, Invocation step, CallWriter calls, @Nullable String holder, List<String> together) {
        CodeBlock lambda = holder == null
                ? CodeBlock.of("$N -> $L", words.step, calls.step(step))
                : CodeBlock.of("$N -> $N.set($L)", words.step, holder, calls.step(step));
        if (plan.oneTrip() && together.contains(step.name())) {
            return CodeBlock.of("new $T($L, $L)", Step.Taking.class, calls.variable(step.name()), lambda);
        }
        Optional<CodeBlock> reads = plan.order() == Order.SEQUENTIAL ? columns.ofStep(plan, step) : Optional.empty();
        return reads.map(read -> CodeBlock.of("$T.reading($L, $L)", Step.class, read, lambda))
                .orElse(lambda);
    }

    /** Fills in the public method, and gives it with the private ones behind it. {@code body} does its own work. */
    public List<MethodSpec> methods(Method method, MethodSpec.Builder overriding, CodeBlock body) {
        PlanModel plan = plans.plan(method);
        WhenModel when = plans.when(method);
        CodeBlock.Builder start = CodeBlock.builder().add("$N.plan($S)", runner, interfaceName + "." + method.name());
        if (plan != null) {
            overriding.addJavadoc("<pre>\n$L\n</pre>\n", String.join("\n", PlanTree.lines(plans, plan)));
            if (plan.sharesWithPlansAround()) {
                columns.ofPlan(plan).ifPresent(reads -> start.add(".fetching($L)", reads));
            }
        }
        List<MethodSpec> methods = new ArrayList<>();
        methods.add(overriding
                .addStatement(
                        "$L$N($L)",
                        method.isVoid() ? "" : "return ",
                        words.entry(method),
                        arguments(start.build(), method))
                .build());
        ParameterSpec running = ParameterSpec.builder(Plan.class, words.plan).build();
        if (when != null) {
            methods.add(Signatures.hidden(method, words.entry(method), List.of(running))
                    .addCode(handlers(when))
                    .build());
        }
        List<ParameterSpec> first = plan != null
                ? List.of(running)
                : plans.isNarrowable(method)
                        ? List.of(ParameterSpec.builder(Runner.class, runner).build())
                        : List.of();
        methods.add(Signatures.hidden(method, words.body(method), first)
                .addCode(body)
                .build());
        return methods;
    }

    private CodeBlock handlers(WhenModel when) {
        Method method = when.method();
        CallWriter calls = new CallWriter(plans, when, words, columns, mirrors, words.locals(method, runner));
        CodeBlock.Builder code = CodeBlock.builder();
        CodeBlock first = plans.plan(method) != null ? CodeBlock.of("$N", words.step) : CodeBlock.of("");
        if (plans.isNarrowable(method)) {
            code.addStatement("$T $N = $N.forOwnStatement()", Runner.class, words.own, runner);
            first = CodeBlock.of("$N", words.own);
        }
        CodeBlock.Builder chain = method.isVoid()
                ? CodeBlock.builder().add("$N.when()", words.plan)
                : CodeBlock.builder()
                        .add(
                                "return $N.<$T>when()",
                                words.plan,
                                TypeName.get(method.type().getReturnType()).box());
        String parallel = plans.footprints().canOverlap(when) ? "beside" : "ahead";
        when.before().forEach(handler -> chain.add("\n.before($N -> $L)", words.step, calls.step(handler)));
        when.parallel().forEach(handler -> chain.add("\n.$L($N -> $L)", parallel, words.step, calls.step(handler)));
        when.success()
                .forEach(handler ->
                        chain.add("\n.success(($N, $N) -> $L)", words.step, words.result, calls.step(handler)));
        when.failure()
                .forEach(handler ->
                        chain.add("\n.failure(($N, $N) -> $L)", words.step, words.failure, calls.step(handler)));
        chain.add(
                "\n.$L($N -> $N($L))",
                method.isVoid() ? "run" : "call",
                words.step,
                words.body(method),
                arguments(first, method));
        return code.add(calls.declareInputs()).addStatement(chain.build()).build();
    }

    private static CodeBlock arguments(CodeBlock first, Method method) {
        return Stream.concat(
                        Stream.of(first),
                        method.parameters().stream().map(parameter -> CodeBlock.of("$N", parameter.javaName())))
                .filter(argument -> !argument.isEmpty())
                .collect(CodeBlock.joining(", "));
    }
}
