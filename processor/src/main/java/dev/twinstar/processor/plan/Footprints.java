package dev.twinstar.processor.plan;

import dev.twinstar.processor.graph.Invocation;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.model.StatementFacts;
import dev.twinstar.processor.read.Mirrors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works out the footprint of each method once. The bodies of default methods are not seen. */
final class Footprints {
    private final Plans plans;
    private final Map<Method, Footprint> ofMethods = new HashMap<>();
    private final IdentityHashMap<Invocation, Footprint> ofInputs = new IdentityHashMap<>();
    private final IdentityHashMap<Invocation, Footprint> ofSteps = new IdentityHashMap<>();

    Footprints(Plans plans) {
        this.plans = plans;
    }

    /** A step or handler with its inputs, as the steps that share with it see it. */
    Footprint ofStep(Calls calls, Invocation step) {
        Footprint known = ofSteps.get(step);
        if (known == null) {
            known = plans.shares(calls, step) ? ofInput(calls, step) : ofCall(calls, step);
            ofSteps.put(step, known);
        }
        return known;
    }

    private Footprint ofCall(Calls calls, Invocation call) {
        Footprint own = ofMethod(call.method());
        return ofArguments(calls, call).then(plans.isolates(calls, call) ? own.afresh() : own);
    }

    Footprint ofArguments(Calls calls, Invocation call) {
        Footprint inputs = Footprint.NONE;
        for (String name : call.inputs().toList()) {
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
        Footprint all = Footprint.NONE;
        for (Invocation step : plan.steps()) {
            Footprint next = ofStep(plan, step);
            all = switch (plan.order()) {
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
    List<List<Invocation>> lanes(PlanModel plan) {
        List<Invocation> steps = plan.steps();
        int[] lanes = IntStream.range(0, steps.size()).toArray();
        for (int i = 0; i < steps.size(); i++) {
            for (int j = 0; j < i; j++) {
                int joined = lanes[i];
                int kept = lanes[j];
                if (joined != kept && ofStep(plan, steps.get(i)).mayBlock(ofStep(plan, steps.get(j)))) {
                    Arrays.setAll(lanes, step -> lanes[step] == joined ? kept : lanes[step]);
                }
            }
        }
        Map<Integer, List<Invocation>> grouped = new LinkedHashMap<>();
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
