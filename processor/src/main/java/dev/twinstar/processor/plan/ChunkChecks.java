package dev.twinstar.processor.plan;

import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Report;
import dev.twinstar.processor.graph.Binding;
import dev.twinstar.processor.graph.Invocation;
import dev.twinstar.processor.model.Method;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Refuses a limit on rows that come of a chunk's values, since those rows would depend on where chunks are cut. The limit may
 * be in the source that takes the chunk, or in a method to which that source passes the values on.
 */
final class ChunkChecks {
    private final RuleCalls caller;
    private final Plans plans;
    private final Report report;
    private final Set<Use> followed = new HashSet<>();

    /** A method, and the names of its parameters that depend on the chunk. */
    private record Use(Method method, Set<String> parameters) {}

    private ChunkChecks(RuleCalls caller, Plans plans, Report report) {
        this.caller = caller;
        this.plans = plans;
        this.report = report;
    }

    static void check(RuleCalls rule, Plans plans, Report report) {
        ChunkChecks checks = new ChunkChecks(rule, plans, report);
        for (Invocation call : rule.rule().calls()) {
            checks.follow(call, argument -> argument instanceof Binding.FromRule supplied && supplied.chunked());
        }
    }

    private void follow(Invocation call, Predicate<Binding> dependsOnChunk) {
        Method method = call.method();
        Set<String> parameters = new HashSet<>();
        for (int i = 0; i < call.arguments().size(); i++) {
            if (dependsOnChunk.test(call.arguments().get(i))) {
                parameters.add(method.parameters().get(i).name());
            }
        }
        if (parameters.isEmpty() || !followed.add(new Use(method, parameters))) {
            return;
        }
        if (plans.limitsRows(method)) {
            report.add(caller.site(), Message.LIMITED_CHUNK, method.name());
        } else if (plans.body(method) instanceof RuleCalls rule) {
            followInside(rule, new HashSet<>(parameters));
        }
    }

    /** Each input comes after those that it takes, so one pass finds all that depend on the chunk. */
    private void followInside(RuleCalls rule, Set<String> dependent) {
        Predicate<Binding> dependsOnChunk = argument -> dependent.contains(argument.name());
        for (Invocation call : Stream.concat(rule.rule().inputs().values().stream(), rule.rule().calls().stream())
                .toList()) {
            follow(call, dependsOnChunk);
            if (call.arguments().stream().anyMatch(dependsOnChunk)) {
                dependent.add(call.name());
            }
        }
    }
}
