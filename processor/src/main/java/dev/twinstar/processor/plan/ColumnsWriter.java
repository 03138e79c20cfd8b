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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;

/** Works out which steps read which of the queries that they share. */
final class ColumnsWriter {
    private final Plans plans;
    private final Mirrors mirrors;
    private final ColumnsClass columns;
    private final Map<Method, Optional<CodeBlock>> ofPlans = new HashMap<>();
    private final Map<String, CodeBlock> ofIndependent = new HashMap<>();

    /** The narrowable queries that any plan or rule takes as inputs. */
    private final Set<String> queries;

    ColumnsWriter(Plans plans, Mirrors mirrors, ColumnsClass columns) {
        this.plans = plans;
        this.mirrors = mirrors;
        this.columns = columns;
        this.queries = plans.all()
                .flatMap(calls -> calls instanceof RuleCalls ? calls.all() : calls.inputs().values().stream())
                .filter(input -> plans.isNarrowable(input.method()))
                .map(input -> input.method().name())
                .collect(Collectors.toSet());
    }

    boolean narrows(Method input) {
        return queries.contains(input.name()) && plans.isNarrowable(input);
    }

    /** What a rule, or all the steps of a plan, read; nothing if they take no such query. */
    Optional<CodeBlock> ofPlan(Calls plan) {
        Optional<CodeBlock> known = ofPlans.get(plan.method());
        if (known == null) {
            known = columns.constant(
                    plan.method().name(),
                    Stream.concat(
                            ownReads(plan, queries),
                            (plan instanceof PlanModel model ? readers(model, model.root()) : plan.all())
                                    .flatMap(this::readsOf)));
            ofPlans.put(plan.method(), known);
        }
        return known;
    }

    /** The calls on a running plan that give a plan or rule inputs of its own. */
    CodeBlock afresh(Calls calls) {
        return ofPlan(calls)
                .map(reads -> CodeBlock.of(".afresh().fetching($L)", reads))
                .orElse(CodeBlock.of(".afresh()"));
    }

    /** What a rule reads of a stream, which it shares with no one. */
    CodeBlock ofStream(RuleCalls rule, String query) {
        return columns.constant(rule.method().name() + "_" + query, ownReads(rule, Set.of(query)))
                .orElseThrow();
    }

    /** What one part of a sequential plan reads, with its inputs. */
    Optional<CodeBlock> ofPart(PlanModel plan, Part part) {
        String name = part instanceof Part.Single single
                ? single.step().method().name()
                : ((Part.Group) part).order().word();
        // A step of a nested group may be both an input there and a part of the plan's result.
        Stream<CodeBlock> returned = part instanceof Part.Group ? ownReads(plan, queries) : Stream.empty();
        return columns.constant(
                plan.method().name() + "_" + name,
                Stream.concat(returned, plan.withInputs(part.sharingSteps()).flatMap(this::readsOf)));
    }

    /** The steps of a sequence fetch rows of their own, but may also read those that the plan was given. */
    private Stream<Invocation> readers(PlanModel plan, Part.Group root) {
        Stream<Invocation> ofGiven = plan.all()
                .filter(call -> call.sources()
                        .anyMatch(
                                source -> source instanceof Binding.FromParameter && queries.contains(source.name())));
        return Stream.concat(plan.withInputs(root.parts().stream().flatMap(Part::sharingSteps)), ofGiven);
    }

    /** The name of the query whose rows a value may be. */
    private static String origin(Binding value) {
        if (value instanceof Binding.FromElement element) {
            return origin(element.collection());
        }
        return value instanceof Binding.FromInput input ? input.method().name() : value.name();
    }

    /** What is read anywhere of an independent query, since any step may be the first to ask for it. */
    CodeBlock ofIndependent(String query) {
        return ofIndependent.computeIfAbsent(query, key -> {
            Stream<CodeBlock> parts = plans.all()
                    .flatMap(calls -> Stream.concat(
                            ownReads(calls, Set.of(query)),
                            calls.all().flatMap(call -> parameterReads(call, Set.of(query)))));
            return columns.constant(query, parts).orElseGet(() -> all(query));
        });
    }

    /** What a plan hands to its caller, or a rule's predicates read. */
    private static Stream<CodeBlock> ownReads(Calls calls, Set<String> wanted) {
        if (calls instanceof RuleCalls rule) {
            return rule.rule().read().entrySet().stream()
                    .filter(read -> wanted.contains(read.getKey()))
                    .map(read -> read.getValue()
                            .map(accessors -> CodeBlock.of(
                                    "$T.through($S, $S)", Reads.class, read.getKey(), String.join(",", accessors)))
                            .orElseGet(() -> all(read.getKey())));
        }
        return calls.components().stream()
                .map(ColumnsWriter::origin)
                .filter(wanted::contains)
                .map(ColumnsWriter::all);
    }

    private Stream<CodeBlock> readsOf(Invocation call) {
        Calls nested = plans.body(call.method());
        boolean shares = nested != null
                && (nested.sharesWithPlansAround()
                        || call.arguments().stream().map(ColumnsWriter::origin).anyMatch(queries::contains));
        return Stream.concat(
                parameterReads(call, queries), nested != null && shares ? ofPlan(nested).stream() : Stream.empty());
    }

    /**
     * What reads a parameter of a plan or rule is found there by the query's name, so rows that go in under another name are
     * fetched whole. So are the elements of an {@code each}, which a listener may see.
     */
    private Stream<CodeBlock> parameterReads(Invocation call, Set<String> wanted) {
        Method method = call.method();
        TypeElement declarer = Mirrors.ownerOf(method.element());
        boolean generated = Mirrors.isAbstract(method.element());
        List<CodeBlock> parts = new ArrayList<>();
        for (int i = 0; i < call.arguments().size(); i++) {
            Binding argument = call.arguments().get(i);
            String query = origin(argument);
            if (!wanted.contains(query)) {
                continue;
            }
            boolean renamed = plans.body(method) != null
                    && !method.parameters().get(i).name().equals(query);
            if (renamed
                    || argument instanceof Binding.FromElement
                    || plans.when(method) != null
                    || !(generated || mirrors.isReachable(declarer))) {
                parts.add(all(query));
            } else if (plans.body(method) == null) {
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
