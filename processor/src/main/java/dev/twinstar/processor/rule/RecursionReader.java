package dev.twinstar.processor.rule;

import dev.twinstar.Independent;
import dev.twinstar.RecursionLimit;
import dev.twinstar.Transaction;
import dev.twinstar.When;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Report;
import dev.twinstar.processor.graph.Binding;
import dev.twinstar.processor.graph.Invocation;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.model.Parameter;
import dev.twinstar.processor.read.Annotated;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.read.Shape;
import dev.twinstar.processor.rule.check.ValueEquality;
import dev.twinstar.processor.rule.plan.PlannedRule;
import dev.twinstar.processor.rule.resolve.Clause;
import dev.twinstar.processor.rule.resolve.Trap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks and plans rules that are their own or each other's sources. Each method of such a cycle evaluates the whole cycle
 * in its own body. That is right only if more rows of a source can never take a row away, and if the rules have the same
 * parameters, so that a name means one value in them all.
 */
final class RecursionReader {
    private final RuleGraph graph;
    private final Mirrors mirrors;
    private final Report report;

    /** The branches of each rule that has been checked; nothing for one with a mistake. */
    private final Map<Method, Optional<List<RuleMethod.Branch>>> checked = new HashMap<>();

    RecursionReader(RuleGraph graph, Mirrors mirrors) {
        this.graph = graph;
        this.mirrors = mirrors;
        this.report = mirrors.report();
    }

    /** Null after reporting what is wrong anywhere in the cycle. */
    @Nullable
    RuleMethod read(Union union, List<Union> cycle) {
        Map<String, Method> members = new LinkedHashMap<>();
        cycle.forEach(member -> members.put(member.method().name(), member.method()));
        List<Optional<List<RuleMethod.Branch>>> all = Stream.concat(Stream.of(union), cycle.stream())
                .distinct()
                .map(member -> checked.computeIfAbsent(member.method(), key -> check(member, members)))
                .toList();
        if (all.stream().anyMatch(Optional::isEmpty)) {
            return null;
        }
        List<RuleMethod.Branch> branches =
                all.stream().flatMap(Optional::stream).flatMap(List::stream).toList();
        if (branches.stream().allMatch(RuleMethod.Branch::recursive)) {
            report.add(
                    union.method().element(),
                    Message.RECURSION_WITHOUT_START,
                    union.method().name());
            return null;
        }
        UnionSources sources = new UnionSources(union, branches, List.copyOf(members.keySet()), mirrors);
        return new RuleMethod(branches, sources.read(), limits(union.method()));
    }

    private Optional<List<RuleMethod.Branch>> check(Union union, Map<String, Method> members) {
        int before = report.errors();
        union.parts().forEach(part -> checkWays(part, members));
        if (report.errors() == before) {
            union.refuseArranging();
        }
        if (report.errors() == before) {
            checkMethod(union, members);
        }
        if (report.errors() > before) {
            return Optional.empty();
        }
        List<RuleMethod.Branch> branches = new ArrayList<>();
        for (Union.Part part : union.parts()) {
            List<PlannedRule> plans = recursive(part.model().planned(), members).stream()
                    .flatMap(driver -> Stream.ofNullable(
                            part.reader().drivenBy(part.model().planned(), driver)))
                    .toList();
            branches.add(
                    plans.isEmpty()
                            ? RuleMethod.Branch.of(part.model())
                            : new RuleMethod.Branch(part.model(), plans, true));
        }
        return report.errors() > before ? Optional.empty() : Optional.of(branches);
    }

    /** The generators that read a rule of the cycle, and no parameter that has its name. */
    private static List<Clause.Generator> recursive(PlannedRule rule, Map<String, Method> members) {
        return rule.flat()
                .all(Clause.Generator.class)
                .filter(generator -> members.containsKey(generator.source())
                        && rule.sources().get(generator.source()) instanceof Binding.FromInput)
                .toList();
    }

    /** Refuses each way to a rule of the cycle that needs all of that rule's rows before it can give one. */
    private void checkWays(Union.Part part, Map<String, Method> members) {
        PlannedRule rule = part.model().planned();
        for (Invocation call : part.model().calls().toList()) {
            call.inputs()
                    .filter(members::containsKey)
                    .forEach(taken -> report.add(
                            part.model().inputs().site(),
                            Message.RECURSION_THROUGH_CALL,
                            graph.describe(rule.method(), Objects.requireNonNull(members.get(taken))),
                            call.method().name(),
                            taken));
        }
        List<Clause.Generator> recursive = recursive(rule, members);
        Trap trap = rule.trap();
        if (trap != null && members.containsValue(trap.invocation().method())) {
            String cycle = graph.describe(rule.method(), trap.invocation().method());
            report.add(part.model().inputs().site(), Message.RECURSION_THROUGH_TRAP, cycle);
        } else if (trap != null && recursive.size() > 1) {
            part.reader().refuse(recursive.get(1), Message.RECURSION_TRAPS_TWICE);
        }
        for (Clause.Generator generator : recursive) {
            String cycle = graph.describe(rule.method(), Objects.requireNonNull(members.get(generator.source())));
            Optional<Clause> summary = rule.flat().clauses.stream()
                    .filter(clause -> clause instanceof Clause.Aggregate || clause instanceof Clause.Arranging)
                    .findFirst();
            if (part.model().isRemote()) {
                part.reader().refuse(generator, Message.RECURSION_ON_SPARK, cycle);
            } else if (generator.call() != null) {
                part.reader().refuse(generator, Message.RECURSION_WITH_ARGUMENTS, cycle, generator.name());
            } else if (generator.role() == Clause.Role.EXISTS) {
                part.reader().refuse(generator, Message.RECURSION_THROUGH_EXISTS, cycle);
            } else if (generator.role() != Clause.Role.REQUIRED) {
                String way = generator.role() == Clause.Role.NEGATED ? "a negation" : "an outer join";
                part.reader().refuse(generator, Message.RECURSION_THROUGH, cycle, way);
            } else if (summary.isPresent()) {
                String way = summary.get() instanceof Clause.Aggregate ? "an aggregate" : "an order, limit or top";
                part.reader().refuse(summary.get(), Message.RECURSION_THROUGH, cycle, way);
            }
        }
    }

    private void checkMethod(Union union, Map<String, Method> members) {
        Method method = union.method();
        PlannedRule rule = union.parts().get(0).model().planned();
        Method source = union.models()
                .flatMap(model -> model.inputs().inputs().values().stream())
                .map(Invocation::method)
                .filter(members::containsValue)
                .findFirst()
                .orElseThrow();
        String cycle = graph.describe(method, source);
        if (rule.output().shape() != Shape.SET) {
            report.add(
                    method.element(),
                    Message.RECURSION_WITHOUT_SET,
                    cycle,
                    method.name(),
                    rule.output().row());
        } else {
            ValueEquality.comparedByIdentity(rule.output().row(), mirrors)
                    .ifPresent(part -> report.add(method.element(), Message.RECURSION_WITHOUT_EQUALS, cycle, part));
        }
        Method first = members.values().iterator().next();
        if (!hasParametersOf(method, first) || !hasParametersOf(first, method)) {
            report.add(method.element(), Message.RECURSION_PARAMETERS, method.signature(), first.signature());
        }
        if (members.size() > 1) {
            Annotated.findAll(method.element(), List.of(When.class, Transaction.class, Independent.class))
                    .forEach(around ->
                            report.add(around.site(), Message.RECURSION_SKIPS, cycle, around.name(), method.name()));
        }
    }

    private boolean hasParametersOf(Method method, Method other) {
        return other.parameters().stream()
                .allMatch(wanted -> method.parameters().stream().anyMatch(own -> isSame(own, wanted)));
    }

    private boolean isSame(Parameter one, Parameter other) {
        return one.name().equals(other.name())
                && one.javaName().equals(other.javaName())
                && mirrors.types().isSameType(one.type(), other.type());
    }

    private RuleMethod.Recursion limits(Method method) {
        Annotated limit = Annotated.find(method.element(), RecursionLimit.class);
        return limit == null
                ? new RuleMethod.Recursion(defaultOf("rounds"), defaultOf("rows"))
                : new RuleMethod.Recursion(positive(limit, "rounds"), positive(limit, "rows"));
    }

    private static int defaultOf(String attribute) {
        try {
            return (Integer) RecursionLimit.class.getMethod(attribute).getDefaultValue();
        } catch (NoSuchMethodException e) {
            throw new IllegalArgumentException(attribute, e);
        }
    }

    private int positive(Annotated limit, String attribute) {
        int value = limit.integer(attribute);
        if (value < 1) {
            report.add(limit.site(attribute), Message.RECURSION_LIMIT_RANGE, attribute);
        }
        return value;
    }
}
