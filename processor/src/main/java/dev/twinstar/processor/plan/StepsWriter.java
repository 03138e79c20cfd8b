package dev.twinstar.processor.plan;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.twinstar.processor.emit.Names;
import dev.twinstar.processor.graph.Binding;
import dev.twinstar.processor.graph.Invocation;
import dev.twinstar.runtime.spi.Each;
import dev.twinstar.runtime.spi.Step;
import dev.twinstar.runtime.spi.Turns;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes the statement that runs one plan's steps, with the plans that are nested in place. */
final class StepsWriter {
    private final Plans plans;
    private final PlanModel plan;
    /** The plan's interface and method, as listeners are told them. */
    private final String name;

    private final CallWriter calls;
    private final ColumnsWriter columns;
    private final Vocabulary words;
    private final Names locals;

    /** Whether a subclass may override the queries. */
    private final Supplier<CodeBlock> overridden;

    /** The local that takes the result of each step which the plan returns. */
    private final Map<String, String> holders;

    /** The local that bounds how many steps run at once, if the plan has one. */
    private final @Nullable String turns;

    StepsWriter(
            Plans plans,
            PlanModel plan,
            String name,
            CallWriter calls,
            ColumnsWriter columns,
            Vocabulary words,
            Names locals,
            Supplier<CodeBlock> overridden,
            Map<String, String> holders) {
        this.plans = plans;
        this.plan = plan;
        this.name = name;
        this.calls = calls;
        this.columns = columns;
        this.words = words;
        this.locals = locals;
        this.overridden = overridden;
        this.holders = holders;
        this.turns = plan.atOnce() == 0 ? null : locals.variable("turns");
    }

    CodeBlock statements() {
        CodeBlock.Builder code = CodeBlock.builder();
        if (turns != null) {
            code.addStatement("$T $N = $N.turns($L)", Turns.class, turns, words.plan, plan.atOnce());
        }
        CodeBlock.Builder running = CodeBlock.builder().add("$N", words.plan);
        if (plan.isTransaction() && plan.order() != Order.SEQUENTIAL) {
            running.add(columns.afresh(plan));
        }
        return code.addStatement(run(plan.root(), running.build())).build();
    }

    private CodeBlock run(Part.Group group, CodeBlock running) {
        List<String> together = Trips.queries(plans, plan, group);
        CodeBlock.Builder code = running.toBuilder();
        if (!together.isEmpty()) {
            code.add(
                    ".$L($L, $L)",
                    plan.oneTrip() ? "oneTrip" : "together",
                    overridden.get(),
                    together.stream().map(calls::variable).collect(CodeBlock.joining(",$W")));
        }
        List<List<Part>> lanes = group.order() == Order.PARALLEL
                ? plans.footprints().lanes(plan, group)
                : group.parts().stream().map(List::of).toList();
        List<CodeBlock> steps = new ArrayList<>();
        for (List<Part> lane : lanes) {
            CodeBlock joined =
                    lane.stream().map(part -> part(group, part, together)).collect(CodeBlock.joining(",\n"));
            steps.add(lane.size() == 1 ? joined : CodeBlock.of("$T.oneAfterAnother($>$>\n$L)$<$<", Step.class, joined));
        }
        return code.add(".$L(\n$L)", group.order().word(), CodeBlock.join(steps, ",\n"))
                .build();
    }

    private CodeBlock part(Part.Group around, Part part, List<String> together) {
        CodeBlock lambda;
        if (part instanceof Part.Group group) {
            String running = locals.variable(group.order().word());
            lambda = CodeBlock.of("$N -> $>$>$L$<$<", running, run(group, CodeBlock.of("$N", running)));
        } else {
            Invocation step = ((Part.Single) part).step();
            Binding.FromElement element = step.element();
            lambda = element == null ? once(step) : each(around.order(), step, element);
            if (plan.oneTrip() && together.contains(step.name())) {
                return CodeBlock.of("new $T($L, $L)", Step.Taking.class, calls.variable(step.name()), lambda);
            }
        }
        Optional<CodeBlock> reads = around.order() == Order.SEQUENTIAL ? columns.ofPart(plan, part) : Optional.empty();
        return reads.isEmpty() ? lambda : CodeBlock.of("$T.reading($L, $L)", Step.class, reads.get(), lambda);
    }

    private CodeBlock once(Invocation step) {
        CodeBlock lambda = CodeBlock.of(
                "$T.listed($S, $S,$W$N -> $L)",
                Step.class,
                name,
                step.method().name(),
                words.step,
                held(step, calls.step(step)));
        return turns == null ? lambda : CodeBlock.of("$N.taking($L)", turns, lambda);
    }

    private CodeBlock each(Order order, Invocation step, Binding.FromElement element) {
        boolean returned = holders.containsKey(step.name());
        boolean takesTurns = order == Order.PARALLEL && plans.footprints().mayBlockItself(plan, step);
        String running = locals.variable("each");
        CodeBlock run = CodeBlock.of(
                "$N.$LEach(new $T<$T, $T>($S, $S, $S, $L, $L,$W($N, $N) -> $L))",
                running,
                (takesTurns ? Order.ORDERED : order).word(),
                Each.class,
                TypeName.get(element.type()).box(),
                returned ? TypeName.get(step.method().type().getReturnType()).box() : TypeName.get(Void.class),
                name,
                step.method().name(),
                element.collection().name(),
                calls.elements(step, element, running),
                String.valueOf(turns),
                words.step,
                words.element,
                returned ? calls.step(step) : CodeBlock.of("{ $L; return null; }", calls.step(step)));
        return CodeBlock.of("$N -> $L", running, held(step, run));
    }

    private CodeBlock held(Invocation step, CodeBlock result) {
        String holder = holders.get(step.name());
        return holder == null ? result : CodeBlock.of("$N.set($L)", holder, result);
    }
}
