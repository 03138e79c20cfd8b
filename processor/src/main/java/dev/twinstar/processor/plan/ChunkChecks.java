package dev.twinstar.processor.plan;

import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Report;
import dev.twinstar.processor.diagnostic.Site;
import dev.twinstar.processor.graph.Invocation;
import dev.twinstar.processor.graph.RuleInputs;
import dev.twinstar.processor.graph.Scan;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.model.StatementFacts;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Refuses a source that takes a chunk's values and limits its rows, since those would depend on where chunks are cut. The
 * values are followed through the rules that pass them on.
 */
final class ChunkChecks {
    private final Plans plans;
    private final Site site;
    private final Report report;
    private final Set<Use> seen = new HashSet<>();
    private final Set<Method> refused = new HashSet<>();

    /**
     * A method that the values reach.
     *
     * @param parameters those that depend on the values
     * @param keys the components of its rows that are joined to the values
     */
    private record Use(Method method, Set<String> parameters, Set<String> keys) {}

    private ChunkChecks(Plans plans, Site site, Report report) {
        this.plans = plans;
        this.site = site;
        this.report = report;
    }

    static void check(RuleCalls rule, Plans plans, Report report) {
        ChunkChecks checks = new ChunkChecks(plans, rule.site(), report);
        for (Scan scan : rule.rule().scans()) {
            scan.chunks()
                    .forEach((parameter, variable) -> checks.check(
                            new Use(scan.call().method(), Set.of(parameter), boundTo(Set.of(variable), scan))));
        }
    }

    private void check(Use use) {
        if (use.parameters().isEmpty() || !seen.add(use)) {
            return;
        }
        StatementFacts statement = plans.statement(use.method());
        RuleInputs rule = plans.rule(use.method());
        if (statement != null && use.parameters().stream().anyMatch(statement.limited())) {
            refuse(use, Message.LIMITED_CHUNK);
        } else if (rule != null) {
            List<String> per = rule.limitedPer();
            if (per != null && Collections.disjoint(per, use.keys())) {
                refuse(use, per.isEmpty() ? Message.LIMITED_CHUNK : Message.TOP_ACROSS_CHUNK);
            } else {
                checkSources(rule, use);
            }
        }
    }

    private void checkSources(RuleInputs rule, Use use) {
        Set<String> dependent = new HashSet<>(use.parameters());
        for (Invocation input : rule.inputs().values()) {
            if (!taking(dependent, input, Map.of()).isEmpty()) {
                dependent.add(input.name());
            }
        }
        for (Scan scan : rule.scans()) {
            Set<String> parameters = taking(dependent, scan.call(), scan.constants());
            check(new Use(scan.call().method(), parameters, boundTo(use.keys(), scan)));
        }
        // Nothing is known of how a method joins the rows that it takes as a parameter.
        for (Invocation input : new RuleCalls(rule, List.of(), rule.inputs())
                .inputsOf(rule.scans().stream().map(Scan::call))) {
            check(new Use(input.method(), taking(dependent, input, Map.of()), Set.of()));
        }
    }

    private void refuse(Use use, Message message) {
        if (refused.add(use.method())) {
            report.add(site, message, use.method().name());
        }
    }

    /** The parameters of a call that get one of the named values. */
    private static Set<String> taking(Set<String> values, Invocation call, Map<String, Set<String>> constants) {
        Set<String> parameters = new HashSet<>();
        for (int i = 0; i < call.arguments().size(); i++) {
            String parameter = call.method().parameters().get(i).name();
            if (values.contains(call.arguments().get(i).name())
                    || !Collections.disjoint(values, constants.getOrDefault(parameter, Set.of()))) {
                parameters.add(parameter);
            }
        }
        return parameters;
    }

    private static Set<String> boundTo(Set<String> variables, Scan scan) {
        return scan.variables().entrySet().stream()
                .filter(component -> variables.contains(component.getValue()))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }
}
