package dev.twinstar.processor.plan;

import dev.twinstar.processor.diagnostic.Display;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.graph.Binding;
import dev.twinstar.processor.graph.Invocation;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.read.Mirrors;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Warns of the values that sharing cannot protect: streams, which it cannot keep, and what a step could change. */
final class SharingWarnings {
    private final Plans plans;
    private final Mirrors mirrors;
    private final Map<Method, Map<String, Set<String>>> streamReaders = new HashMap<>();

    SharingWarnings(Plans plans, Mirrors mirrors) {
        this.plans = plans;
        this.mirrors = mirrors;
    }

    void give(Calls calls) {
        if (calls instanceof PlanModel plan) {
            sharers(plan.root(), false)
                    .forEach(group ->
                            give(plan, plan.withInputs(group.sharingSteps()).toList()));
        } else if (calls instanceof RuleCalls) {
            give(calls, calls.all().toList());
        }
    }

    /** The outermost groups whose steps share inputs. */
    private static Stream<Part.Group> sharers(Part.Group group, boolean sharedAround) {
        boolean shares = group.order() != Order.SEQUENTIAL;
        return Stream.concat(
                shares && !sharedAround ? Stream.of(group) : Stream.empty(),
                group.nested().flatMap(inner -> sharers(inner, shares)));
    }

    private void give(Calls calls, List<Invocation> sharing) {
        repeatedStreams(calls, sharing);
        List<Invocation> distinct = sharing.stream().distinct().toList();
        distinct.forEach(call -> unguarded(calls, call, distinct));
    }

    /** Only the innermost plan or rule in which two readers meet is told. */
    private void repeatedStreams(Calls calls, List<Invocation> sharing) {
        streamReaders(calls, sharing).forEach((stream, rules) -> {
            boolean toldInside = nested(calls, sharing)
                    .anyMatch(inner ->
                            streamReaders(inner).getOrDefault(stream, Set.of()).size() > 1);
            if (rules.size() > 1 && !toldInside) {
                mirrors.report().add(calls.site(), Message.REPEATED_STREAM, stream, Display.listed(List.copyOf(rules)));
            }
        });
    }

    private Stream<Calls> nested(Calls calls, List<Invocation> sharing) {
        return sharing.stream().map(call -> plans.sharedBody(calls, call)).filter(Objects::nonNull);
    }

    /** For each stream, the rules that open it and would otherwise share with each other. */
    private Map<String, Set<String>> streamReaders(Calls calls) {
        Map<String, Set<String>> known = streamReaders.get(calls.method());
        if (known == null) {
            known = streamReaders(calls, calls.sharing().toList());
            streamReaders.put(calls.method(), known);
        }
        return known;
    }

    private Map<String, Set<String>> streamReaders(Calls calls, List<Invocation> sharing) {
        Map<String, Set<String>> readers = new TreeMap<>();
        if (calls instanceof RuleCalls rule) {
            rule.streams()
                    .forEach(stream -> readers.put(
                            stream.name(), new TreeSet<>(Set.of(calls.method().name()))));
        }
        nested(calls, sharing)
                .forEach(inner -> streamReaders(inner)
                        .forEach((stream, rules) -> readers.computeIfAbsent(stream, key -> new TreeSet<>())
                                .addAll(rules)));

        return readers;
    }

    private void unguarded(Calls calls, Invocation call, List<Invocation> sharing) {
        if (Mirrors.isAbstract(call.method().element())) {
            return;
        }
        for (int i = 0; i < call.arguments().size(); i++) {
            Binding input = call.arguments().get(i);
            TypeMirror wanted = call.method().parameters().get(i).type();
            if (input instanceof Binding.FromInput
                    && isChangeable(wanted)
                    && CallWriter.guard(calls, input.type(), wanted, mirrors).isEmpty()
                    && takers(calls, input, sharing) > 1) {
                mirrors.report().add(calls.site(), Message.UNGUARDED_INPUT, call.name(), input.name(), wanted);
            }
        }
    }

    private boolean isChangeable(TypeMirror type) {
        return type.getKind() == TypeKind.ARRAY
                || Stream.of(Collection.class, Map.class)
                        .anyMatch(container ->
                                !mirrors.argumentsAs(type, container).isEmpty());
    }

    /** A rule's own generators count as one. */
    private static long takers(Calls calls, Binding input, List<Invocation> sharing) {
        boolean generator =
                calls instanceof RuleCalls rule && rule.rule().read().containsKey(input.name());
        return Collections.frequency(calls.components(), input)
                + sharing.stream().mapToLong(call -> call.uses(input)).sum()
                + (generator ? 1 : 0);
    }
}
