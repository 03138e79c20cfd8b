package dev.twinstar.processor.plan;

import com.palantir.javapoet.CodeBlock;
import dev.twinstar.processor.diagnostic.Display;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Report;
import dev.twinstar.processor.graph.Invocation;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Says where a plan has less order than its tables need, or more. */
final class Advice {
    /** With more steps than this, a message names the annotation and does not repeat them. */
    private static final int LONGEST_REWRITTEN = 20;

    private final Plans plans;
    private final Report report;

    Advice(Plans plans, Report report) {
        this.plans = plans;
        this.report = report;
    }

    void give(PlanModel plan) {
        plan.all().forEach(call -> staleInside(plan, call));
        for (Part.Group group : plan.root().groups().toList()) {
            List<Footprint> inOrder = group.parts().stream()
                    .flatMap(part -> plans.footprints().unrolled(plan, part))
                    .toList();
            switch (group.order()) {
                case ORDERED -> staleInputs(plan, group, inOrder);
                case PARALLEL -> conflicts(plan, group);
                case SEQUENTIAL -> needlessSequence(plan, group, inOrder);
            }
        }
    }

    /** What to paste in the place of a group, to give it another order. */
    @SuppressWarnings("ReferenceEquality") // an equal group may be nested elsewhere
    private static String rewritten(PlanModel plan, Part.Group group, Order order) {
        if (group != plan.root()) {
            return new Part.Group(order, group.parts()).text();
        }
        String annotation = "@" + order.annotation.getSimpleName();
        return group.parts().size() > LONGEST_REWRITTEN
                ? annotation
                : group.parts().stream()
                        .map(part -> CodeBlock.of("$S", part.text()).toString())
                        .collect(Collectors.joining(", ", annotation + "({", "})"));
    }

    private void staleInputs(PlanModel plan, Part.Group group, List<Footprint> steps) {
        String fix = rewritten(plan, group, Order.SEQUENTIAL);
        Set<String> reported = new HashSet<>();
        Footprint earlier = Footprint.NONE;
        for (Footprint step : steps) {
            stale(plan, earlier, step, reported, fix);
            earlier = earlier.then(step);
        }
    }

    /** A nested plan may write before it uses an input that was evaluated for its own arguments. */
    private void staleInside(PlanModel plan, Invocation call) {
        if (plans.plan(call.method()) != null) {
            stale(
                    plan,
                    plans.footprints().ofArguments(plan, call),
                    plans.footprints().seenByCaller(call, plans.footprints().ofBody(call.method())),
                    new HashSet<>(),
                    "@Sequential");
        }
    }

    private void stale(PlanModel plan, Footprint earlier, Footprint later, Set<String> reported, String fix) {
        later.uses().forEach((input, use) -> {
            Footprint.Use first = earlier.uses().get(input);
            Footprint.Write between = first == null ? null : first.after() != null ? first.after() : use.before();
            if (between != null && use.sharing() == Footprint.Sharing.SHARED && reported.add(input)) {
                report.add(plan.site(), Message.STALE_INPUT, input, between.table(), between.method(), fix);
            }
        });
    }

    private void conflicts(PlanModel plan, Part.Group group) {
        List<Footprint> steps = group.parts().stream()
                .map(part -> plans.footprints().ofPart(plan, part))
                .toList();
        for (int i = 0; i < steps.size(); i++) {
            for (int j = 0; j < i; j++) {
                boolean forwards = conflict(plan, group, j, i, steps);
                if (forwards || conflict(plan, group, i, j, steps)) {
                    break;
                }
            }
        }
        group.ownSteps().filter(step -> step.element() != null).forEach(step -> {
            Footprint call = plans.footprints().ofCall(plan, step);
            contested(call, call, true)
                    .ifPresent(table -> report.add(plan.site(), Message.CONFLICT_WITH_ITSELF, step.name(), table));
        });
    }

    private boolean conflict(PlanModel plan, Part.Group group, int writer, int other, List<Footprint> steps) {
        Part writing = group.parts().get(writer);
        Part touching = group.parts().get(other);
        boolean otherArguments = writing instanceof Part.Single one
                && touching instanceof Part.Single another
                && one.step().method().equals(another.step().method())
                && !one.equals(another);
        Optional<String> table = contested(steps.get(writer), steps.get(other), otherArguments);
        table.ifPresent(name -> report.add(
                plan.site(),
                Message.PARALLEL_CONFLICT,
                writing.text(),
                name,
                touching.text(),
                rewritten(plan, group, Order.SEQUENTIAL)));
        return table.isPresent();
    }

    /**
     * A table that one step writes while the other uses it. An input that both use is evaluated before either goes on, unless
     * one writes first. Calls of one method with {@code otherArguments} are taken to write other rows.
     */
    private static Optional<String> contested(Footprint writing, Footprint touching, boolean otherArguments) {
        Set<String> written = new TreeSet<>(writing.writes().keySet());
        writing.uses()
                .forEach((input, use) -> written.addAll(
                        touching.uses().containsKey(input)
                                ? Set.of()
                                : use.tables().writes()));
        if (written.isEmpty()) {
            return Optional.empty();
        }
        Set<String> touched = new HashSet<>(touching.reads());
        touched.addAll(otherArguments ? Set.of() : touching.writes().keySet());
        touching.uses().forEach((input, use) -> {
            Footprint.Use both = writing.uses().get(input);
            if (both == null || both.before() != null) {
                touched.addAll(use.tables().reads());
                touched.addAll(use.tables().writes());
            }
        });
        written.retainAll(touched);
        return written.stream().findFirst();
    }

    private void needlessSequence(PlanModel plan, Part.Group group, List<Footprint> steps) {
        Footprint all = steps.stream().reduce(Footprint.NONE, Footprint::beside);
        Map<String, Footprint.Use> repeated = new TreeMap<>(all.uses());
        repeated.keySet()
                .removeIf(input -> steps.stream()
                                .map(step -> step.uses().get(input))
                                .filter(use -> use != null && use.sharing() == Footprint.Sharing.SHARED)
                                .count()
                        < 2);
        boolean writes = !all.writes().isEmpty()
                || all.uses().values().stream()
                        .anyMatch(use -> !use.tables().writes().isEmpty());
        boolean needed = all.writesMore()
                || repeated.values().stream()
                        .map(Footprint.Use::tables)
                        .anyMatch(tables -> tables.complete() ? isWritten(tables.reads(), all) : writes);
        if (!repeated.isEmpty() && !needed) {
            report.add(
                    plan.site(),
                    Message.NEEDLESS_SEQUENTIAL,
                    Display.listed(List.copyOf(repeated.keySet())),
                    rewritten(plan, group, Order.ORDERED));
        }
    }

    private static boolean isWritten(Set<String> tables, Footprint all) {
        return all.writeTo(tables) != null
                || all.uses().values().stream()
                        .anyMatch(use -> !Collections.disjoint(use.tables().writes(), tables));
    }
}
