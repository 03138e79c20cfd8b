package dev.twinstar.processor.plan;

import dev.twinstar.processor.graph.Binding;
import dev.twinstar.processor.graph.Invocation;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.model.StatementFacts;
import dev.twinstar.processor.read.Mirrors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works out the footprint of each method once. The bodies of default methods are not seen. */
final class Footprints {
    private final Plans plans;
    private final Map<Method, Footprint> ofMethods = new HashMap<>();
    private final IdentityHashMap<Invocation, Footprint> ofInputs = new IdentityHashMap<>();
    private final IdentityHashMap<Invocation, Footprint> ofSteps = new IdentityHashMap<>();

    /** For the name of each input, the names that its arguments are bound to, directly or through other inputs. */
    private final Map<String, Set<String>> dependencies = new HashMap<>();

    Footprints(Plans plans) {
        this.plans = plans;
    }

    /** A step or handler with its inputs, as the steps that share with it see it. */
    Footprint ofStep(Calls calls, Invocation step) {
        Footprint known = ofSteps.get(step);
        if (known == null) {
            if (step.element() != null && calls instanceof PlanModel plan) {
                Order order = plan.groupOf(step).order();
                known = ofCollection(plan, step).then(combined(order, Collections.nCopies(2, ofCall(plan, step))));
            } else {
                known = plans.shares(calls, step) ? ofInput(calls, step) : ofCall(calls, step);
            }
            ofSteps.put(step, known);
        }
        return known;
    }

    Footprint ofPart(PlanModel plan, Part part) {
        return part instanceof Part.Group group
                ? combined(
                        group.order(),
                        group.parts().stream().map(inner -> ofPart(plan, inner)).toList())
                : ofStep(plan, ((Part.Single) part).step());
    }

    /** What a part does, in order. An {@code each} reads its collection and then makes its call, here for two elements. */
    Stream<Footprint> unrolled(PlanModel plan, Part part) {
        if (part instanceof Part.Single single && single.step().element() != null) {
            Footprint call = ofCall(plan, single.step());
            return Stream.of(ofCollection(plan, single.step()), call, call);
        }
        return Stream.of(ofPart(plan, part));
    }

    private Footprint ofCollection(PlanModel plan, Invocation step) {
        return ofInputs(plan, Stream.of(Objects.requireNonNull(step.element()).collection()));
    }

    /** Whether the calls for two elements could not run at once on a pool of any size. */
    boolean mayBlockItself(PlanModel plan, Invocation step) {
        Footprint call = ofCall(plan, step);
        return call.mayBlock(call);
    }

    /** The inputs inside a call that depend on a written argument are not those of the same name around it. */
    Footprint seenByCaller(Invocation call, Footprint inside) {
        Set<String> written = new HashSet<>();
        Set<String> elements = new HashSet<>();
        for (int i = 0; i < call.arguments().size(); i++) {
            if (!call.isByName(i)) {
                (call.arguments().get(i) instanceof Binding.FromElement ? elements : written)
                        .add(call.method().parameters().get(i).name());
            }
        }
        return inside.keepingToItself(input -> dependsOn(input, elements)).renamingInputs(input -> {
            if (!dependsOn(input, written)) {
                return input;
            }
            // Only the outermost call is named, so that the names do not multiply with the paths through nested plans.
            String renamed = input.split(" in ", 2)[0] + " in " + call.name();
            noteDependencies(renamed, call);
            return renamed;
        });
    }

    private boolean dependsOn(String input, Set<String> parameters) {
        return !Collections.disjoint(dependencies.getOrDefault(input, Set.of()), parameters);
    }

    private void noteDependencies(String input, Invocation call) {
        Set<String> names = new HashSet<>(dependencies.getOrDefault(input, Set.of()));
        call.sources().map(Binding::name).forEach(names::add);
        call.inputs().forEach(taken -> names.addAll(dependencies.getOrDefault(taken, Set.of())));
        dependencies.put(input, names);
    }

    /** One call with its inputs; for an {@code each}, the call for one element. */
    Footprint ofCall(Calls calls, Invocation call) {
        Footprint arguments = ofArguments(calls, call);
        Footprint own = seenByCaller(call, ofMethod(call.method()));
        return arguments.then(plans.isolates(calls, call) ? own.afresh() : own);
    }

    Footprint ofArguments(Calls calls, Invocation call) {
        return ofInputs(calls, call.arguments().stream());
    }

    private Footprint ofInputs(Calls calls, Stream<Binding> values) {
        Footprint inputs = Footprint.NONE;
        for (String name : values.filter(Binding.FromInput.class::isInstance)
                .map(Binding::name)
                .toList()) {
            inputs = inputs.beside(
                    ofInput(calls, Objects.requireNonNull(calls.inputs().get(name))));
        }
        return inputs;
    }

    Footprint ofInput(Calls calls, Invocation input) {
        Footprint known = ofInputs.get(input);
        if (known == null) {
            StatementFacts statement = plans.statement(input.method());
            boolean complete = statement != null && statement.access().get().complete();
            known = ofCall(calls, input).asInput(input.name(), Plans.isIndependent(input.method()), complete);
            noteDependencies(input.name(), input);
            ofInputs.put(input, known);
        }
        return known;
    }

    private Footprint ofMethod(Method method) {
        Footprint known = ofMethods.get(method);
        if (known == null) {
            known = ofBody(method);
            WhenModel when = plans.when(method);
            if (when != null) {
                known = apart(when, when.before())
                        .then(known.beside(apart(when, when.parallel())))
                        .then(apart(when, when.success()).beside(apart(when, when.failure())));
            }
            ofMethods.put(method, known);
        }
        return known;
    }

    /** A method without its handlers. */
    Footprint ofBody(Method method) {
        StatementFacts statement = plans.statement(method);
        Calls body = plans.body(method);
        if (body == null) {
            return statement == null ? Footprint.UNSEEN : Footprint.of(method.name(), statement);
        }
        Footprint inside = body instanceof RuleCalls rule ? ofSources(rule) : ofSteps((PlanModel) body);
        return body.isTransaction() ? inside.afresh().inTransaction() : inside;
    }

    /** A rule's expressions are Java that is not seen. */
    private Footprint ofSources(RuleCalls rule) {
        return Stream.concat(
                        rule.sources().map(source -> ofInput(rule, source)),
                        rule.listed().map(stream -> ofCall(rule, stream)))
                .reduce(Footprint.UNSEEN, Footprint::beside);
    }

    /** A plan, as seen from inside its transaction. */
    Footprint ofSteps(PlanModel plan) {
        return ofPart(plan, plan.root());
    }

    private static Footprint combined(Order order, List<Footprint> steps) {
        Footprint all = Footprint.NONE;
        for (Footprint next : steps) {
            all = switch (order) {
                case PARALLEL -> all.beside(next);
                case ORDERED -> all.then(next);
                case SEQUENTIAL -> all.then(next.afresh());
            };
        }
        return all;
    }

    private Footprint apart(WhenModel when, List<Invocation> handlers) {
        return handlers.stream().map(handler -> ofStep(when, handler).afresh()).reduce(Footprint.NONE, Footprint::then);
    }

    /** The steps of a parallel plan, in groups that can run at once on a pool of any size. */
    List<List<Part>> lanes(PlanModel plan, Part.Group group) {
        List<Part> steps = group.parts();
        List<Footprint> footprints =
                steps.stream().map(step -> ofPart(plan, step)).toList();
        int[] lanes = IntStream.range(0, steps.size()).toArray();
        for (int i = 0; i < steps.size(); i++) {
            for (int j = 0; j < i; j++) {
                int joined = lanes[i];
                int kept = lanes[j];
                if (joined != kept && footprints.get(i).mayBlock(footprints.get(j))) {
                    Arrays.setAll(lanes, step -> lanes[step] == joined ? kept : lanes[step]);
                }
            }
        }
        Map<Integer, List<Part>> grouped = new LinkedHashMap<>();
        for (int i = 0; i < steps.size(); i++) {
            grouped.computeIfAbsent(lanes[i], lane -> new ArrayList<>()).add(steps.get(i));
        }
        return List.copyOf(grouped.values());
    }

    /** Whether the parallel handlers and the call can run at once on a pool of any size. */
    boolean canOverlap(WhenModel when) {
        Footprint running = ofBody(when.method());
        for (Invocation handler : when.parallel()) {
            Footprint next = ofStep(when, handler).afresh();
            if (running.mayBlock(next)) {
                return false;
            }
            running = running.beside(next);
        }
        return !Mirrors.is(when.method().type().getReturnType(), Stream.class);
    }
}
