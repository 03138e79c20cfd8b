package dev.twinstar.processor.plan;

import java.util.Objects;
import dev.twinstar.processor.diagnostic.Display;
import dev.twinstar.processor.graph.Invocation;
import dev.twinstar.processor.model.Method;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Draws a plan. A nested plan is drawn once and only a few levels down, so a drawing never grows with the paths. */
final class PlanTree {
    private static final int LEVELS = 3;

    private final Plans plans;
    private final Set<Method> drawn = new HashSet<>();

    private PlanTree(Plans plans) {
        this.plans = plans;
    }

    /** A sequential plan as it would be if ordered: {@code ordered(a, parallel(b, c), d)}. */
    static String loosened(Plans plans, PlanModel plan) {
        return new PlanTree(plans).formula(plan, Order.ORDERED, 1);
    }

    /** A line for each step, with the inputs that it takes. */
    static List<String> lines(Plans plans, PlanModel plan) {
        List<String> lines = new ArrayList<>(List.of(plan.order().word()));
        new PlanTree(plans).draw(plan, plans.footprints().ofSteps(plan), 1, lines);
        return lines;
    }

    private @Nullable PlanModel opened(Invocation step, int level) {
        PlanModel nested = plans.plan(step.method());
        return nested != null && level < LEVELS && drawn.add(step.method()) ? nested : null;
    }

    private String formula(PlanModel plan, Order order, int level) {
        List<String> steps = new ArrayList<>();
        for (Invocation step : plan.steps()) {
            PlanModel nested = opened(step, level);
            steps.add(nested == null ? step.name() : formula(nested, nested.order(), level + 1));
        }
        return order.word() + "(" + Display.listed(steps) + ")";
    }

    /** {@code sharers} is the footprint of all the steps that share with this plan's. */
    private void draw(PlanModel plan, Footprint sharers, int level, List<String> lines) {
        Set<String> explained = new HashSet<>();
        for (Invocation step : plan.steps()) {
            Footprint own = plans.footprints().ofStep(plan, step);
            Footprint around = plan.order() == Order.SEQUENTIAL ? own : sharers;
            PlanModel nested = plans.plan(step.method());
            String name = plans.shares(plan, step) ? marked(step.name(), around) : step.name();
            String inputs = inputs(step, around);
            lines.add("  ".repeat(level)
                    + name
                    + (inputs.isEmpty() ? "" : " takes " + inputs)
                    + (nested == null ? "" : ": " + nested.order().word()));
            drawInputs(plan, step, around, level + 1, explained, lines);
            if (nested != null && opened(step, level) != null) {
                draw(nested, nested.isTransaction() ? plans.footprints().ofSteps(nested) : around, level + 1, lines);
            }
        }
    }

    /** A line for each input behind a call that takes inputs itself, unless the plan has had that line already. */
    private static void drawInputs(
            PlanModel plan, Invocation call, Footprint sharers, int level, Set<String> explained, List<String> lines) {
        for (String name : call.inputs().toList()) {
            Invocation input = Objects.requireNonNull(plan.inputs().get(name));
            String inputs = inputs(input, sharers);
            if (!inputs.isEmpty() && explained.add(name)) {
                lines.add("  ".repeat(level) + "where " + name + " takes " + inputs);
                drawInputs(plan, input, sharers, level, explained, lines);
            }
        }
    }

    private static String inputs(Invocation call, Footprint sharers) {
        return call.inputs().map(input -> marked(input, sharers)).collect(Collectors.joining(", "));
    }

    private static String marked(String input, Footprint sharers) {
        Footprint.Use use = sharers.uses().get(input);
        if (use != null && use.sharing() == Footprint.Sharing.INDEPENDENT) {
            return input + " (once)";
        }
        return use != null && use.repeated() ? input + " (shared)" : input;
    }
}
