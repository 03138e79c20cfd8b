package dev.twinstar.processor.plan;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.twinstar.processor.emit.ColumnsClass;
import dev.twinstar.processor.graph.Binding;
import dev.twinstar.processor.graph.Invocation;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.runtime.spi.Reads;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/** Works out which steps read which of the queries that they share. */
final class ColumnsWriter {
    private final Plans plans;
    private final Mirrors mirrors;
    private final ColumnsClass columns;
    private final Map<Method, Optional<CodeBlock>> ofPlans = new HashMap<>();
    private final Map<String, CodeBlock> ofIndependent = new HashMap<>();

    /** The narrowable queries that any plan takes as inputs. */
    private final Set<String> queries;

    ColumnsWriter(Plans plans, Mirrors mirrors, ColumnsClass columns) {
        this.plans = plans;
        this.mirrors = mirrors;
        this.columns = columns;
        this.queries = plans.all()
                .flatMap(calls -> calls.inputs().values().stream())
                .filter(input -> plans.isNarrowable(input.method()))
                .map(Invocation::name)
                .collect(Collectors.toSet());
    }

    ClassName owner() {
        return columns.owner();
    }

    boolean narrows(Method input) {
        return queries.contains(input.name()) && plans.isNarrowable(input);
    }

    CodeBlock narrowed(CodeBlock projection, CodeBlock call) {
        return columns.narrowed(projection, call);
    }

    /** What all the steps of a plan read; nothing if they take no such query. */
    Optional<CodeBlock> ofPlan(PlanModel plan) {
        Optional<CodeBlock> known = ofPlans.get(plan.method());
        if (known == null) {
            known = columns.constant(
                    plan.method().name(),
                    Stream.concat(returned(plan), plan.all().flatMap(this::readsOf)));
            ofPlans.put(plan.method(), known);
        }
        return known;
    }

    /** What one step of a sequential plan reads, with its inputs. */
    Optional<CodeBlock> ofStep(PlanModel plan, Invocation step) {
        List<Invocation> calls = new ArrayList<>(List.of(step));
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < calls.size(); i++) {
            calls.get(i).inputs().filter(seen::add).map(plan.inputs()::get).forEach(calls::add);
        }
        return columns.constant(
                plan.method().name() + "_" + step.name(), calls.stream().flatMap(this::readsOf));
    }

    /** What is read anywhere of an independent query, since any step may be the first to ask for it. */
    CodeBlock ofIndependent(String query) {
        return ofIndependent.computeIfAbsent(query, key -> {
            boolean returned = plans.all()
                    .flatMap(calls -> calls.components().stream())
                    .anyMatch(component -> component.name().equals(query));
            Stream<CodeBlock> parts = returned
                    ? Stream.of(all(query))
                    : plans.all().flatMap(Calls::all).flatMap(call -> parameterReads(call, Set.of(query)));
            return columns.constant(query, parts).orElseGet(() -> all(query));
        });
    }

    private Stream<CodeBlock> returned(PlanModel plan) {
        return plan.components().stream()
                .map(Binding::name)
                .filter(queries::contains)
                .map(ColumnsWriter::all);
    }

    private Stream<CodeBlock> readsOf(Invocation call) {
        PlanModel nested = plans.plan(call.method());
        boolean shares = nested != null
                && (nested.sharesWithPlansAround()
                        || call.arguments().stream().map(Binding::name).anyMatch(queries::contains));
        return Stream.concat(
                parameterReads(call, queries), nested != null && shares ? ofPlan(nested).stream() : Stream.empty());
    }

    /** A plan reads nothing itself: a parameter of its keeps its name, by which the steps that take it are found. */
    private Stream<CodeBlock> parameterReads(Invocation call, Set<String> wanted) {
        Method method = call.method();
        TypeElement declarer = Mirrors.ownerOf(method.element());
        boolean generated = method.element().getModifiers().contains(Modifier.ABSTRACT);
        List<CodeBlock> parts = new ArrayList<>();
        for (int i = 0; i < call.arguments().size(); i++) {
            String query = call.arguments().get(i).name();
            if (!wanted.contains(query)) {
                continue;
            }
            if (plans.when(method) != null || !(generated || mirrors.isReachable(declarer))) {
                parts.add(all(query));
            } else if (plans.plan(method) == null) {
                parts.add(CodeBlock.of(
                        "$T.by($S, $T.class, $S, $L)",
                        Reads.class,
                        query,
                        generated ? columns.owner() : ClassName.get(declarer),
                        method.name(),
                        i));
            }
        }
        return parts.stream();
    }

    private static CodeBlock all(String query) {
        return CodeBlock.of("$T.all($S)", Reads.class, query);
    }
}
