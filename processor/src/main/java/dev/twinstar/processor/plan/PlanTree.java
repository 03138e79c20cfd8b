package dev.twinstar.processor.plan;

import dev.twinstar.processor.graph.Invocation;
import dev.twinstar.processor.model.Method;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Draws a plan. A nested plan is drawn once and only a few levels down, so a drawing never grows with the paths. */
final class PlanTree {
    private static final int LEVELS = 3;

    private final Plans plans;
    private final Set<Method> drawn = new HashSet<>();
    private final Set<Invocation> explained = new HashSet<>();
    private final List<String> lines = new ArrayList<>();

    private PlanTree(Plans plans) {
        this.plans = plans;
    }

    /** A line for each step, with the inputs that it takes, and for each input that takes others. */
    static String javadoc(Plans plans, PlanModel plan) {
        PlanTree tree = new PlanTree(plans);
        tree.lines.add(plan.order().word() + bound(plan));
        tree.draw(plan, plan.root(), plans.footprints().ofSteps(plan), 1, 1);
        return tree.lines.stream().map(PlanTree::escaped).collect(Collectors.joining("\n"));
    }

    /** A literal may hold what would end the comment, or be read as HTML, a tag or a Unicode escape. */
    private static String escaped(String line) {
        return line.codePoints()
                .mapToObj(c -> "&<>@*\\".indexOf(c) >= 0
                        ? "&#" + c + ";"
                        : Character.isISOControl(c) ? " " : Character.toString(c))
                .collect(Collectors.joining());
    }

    private static String bound(PlanModel plan) {
        return plan.atOnce() == 0 ? "" : ", " + plan.atOnce() + " at once";
    }

    /** {@code sharers} is the footprint of all the steps that share with this group's. {@code level} counts named plans. */
    private void draw(PlanModel plan, Part.Group group, Footprint sharers, int level, int indent) {
        for (Part part : group.parts()) {
            Footprint around =
                    group.order() == Order.SEQUENTIAL ? plans.footprints().ofPart(plan, part) : sharers;
            if (part instanceof Part.Group inner) {
                lines.add("  ".repeat(indent) + inner.order().word());
                draw(plan, inner, around, level, indent + 1);
                continue;
            }
            Invocation step = ((Part.Single) part).step();
            PlanModel nested = plans.plan(step.method());
            lines.add("  ".repeat(indent)
                    + (plans.shares(plan, step) ? marked(step.name(), around) : step.name())
                    + taken(step, around)
                    + (nested == null ? "" : ": " + nested.order().word() + bound(nested)));
            for (Invocation input : plan.inputsOf(Stream.of(step))) {
                if (input.inputs().findAny().isPresent() && explained.add(input)) {
                    lines.add("  ".repeat(indent + 1) + "where " + input.name() + taken(input, around));
                }
            }
            if (nested != null && level < LEVELS && drawn.add(step.method())) {
                Footprint inside = nested.isTransaction() ? plans.footprints().ofSteps(nested) : around;
                draw(nested, nested.root(), inside, level + 1, indent + 1);
            }
        }
    }

    private static String taken(Invocation call, Footprint sharers) {
        String inputs = call.inputs().map(input -> marked(input, sharers)).collect(Collectors.joining(", "));
        return inputs.isEmpty() ? "" : " takes " + inputs;
    }

    private static String marked(String input, Footprint sharers) {
        Footprint.Use use = sharers.uses().get(input);
        if (use != null && use.sharing() == Footprint.Sharing.INDEPENDENT) {
            return input + " (once)";
        }
        return use != null && use.repeated() ? input + " (shared)" : input;
    }
}
