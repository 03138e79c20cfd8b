package dev.twinstar.processor.plan;

import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Report;
import dev.twinstar.processor.diagnostic.Site;
import dev.twinstar.processor.graph.Binder;
import dev.twinstar.processor.graph.Invocation;
import dev.twinstar.processor.model.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Finds plans, rules and handlers that would call themselves, or that go too deep. */
final class Nesting {
    private final Plans plans;
    private final Report report;
    private final Map<Method, Integer> heights = new HashMap<>();
    private final List<Method> path = new ArrayList<>();
    private boolean sound = true;
    private boolean tooDeep;

    Nesting(Plans plans, Report report) {
        this.plans = plans;
        this.report = report;
    }

    /** False after reporting what is wrong. */
    boolean isSound() {
        plans.all().forEach(calls -> height(calls.method(), calls.site()));
        return sound;
    }

    private int height(Method method, Site site) {
        Integer known = heights.get(method);
        if (known != null || tooDeep || !plans.involves(method)) {
            return Objects.requireNonNullElse(known, 0);
        }
        if (path.contains(method)) {
            List<Method> cycle = path.subList(path.indexOf(method), path.size());
            String names = cycle.stream().map(Method::name).collect(Collectors.joining(" runs "));
            report.add(site, Message.PLAN_CYCLE, names + " runs " + method.name());
            sound = false;
            return 0;
        }
        path.add(method);
        int height = path.size() > Binder.DEEPEST ? path.size() : 1 + tallestCalledBy(method);
        if (height > Binder.DEEPEST && !tooDeep) {
            report.add(site, Message.NESTED_TOO_DEEPLY, path.get(0).name(), Binder.DEEPEST);
            sound = false;
            tooDeep = true;
        }
        path.remove(path.size() - 1);
        heights.put(method, height);
        return height;
    }

    private int tallestCalledBy(Method method) {
        int tallest = 0;
        for (Calls calls : plans.callsOf(method).toList()) {
            for (Invocation call : calls.all().toList()) {
                tallest = Math.max(tallest, height(call.method(), calls.site()));
            }
        }
        return tallest;
    }
}
