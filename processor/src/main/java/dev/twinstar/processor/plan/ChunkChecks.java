package dev.twinstar.processor.plan;

import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Report;
import dev.twinstar.processor.graph.Binding;
import dev.twinstar.processor.graph.Invocation;

/** Refuses a source that takes a chunk's values and limits its rows, since those would depend on where chunks are cut. */
final class ChunkChecks {
    private ChunkChecks() {}

    static void check(RuleCalls rule, Plans plans, Report report) {
        for (Invocation call : rule.rule().calls()) {
            boolean chunked = call.arguments().stream()
                    .anyMatch(argument -> argument instanceof Binding.FromRule supplied && supplied.chunked());
            if (chunked && plans.limitsRows(call.method())) {
                report.add(rule.site(), Message.LIMITED_CHUNK, call.method().name());
            }
        }
    }
}
