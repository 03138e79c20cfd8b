package dev.twinstar.processor.plan;

import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Report;
import dev.twinstar.processor.diagnostic.Site;
import dev.twinstar.processor.graph.Invocation;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.model.Parameter;
import dev.twinstar.processor.read.Mirrors;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.type.TypeMirror;

/** Refuses calls that are bound, but could not be made or shared. */
final class CallChecks {
    private final Plans plans;
    private final Mirrors mirrors;
    private final Report report;

    CallChecks(Plans plans, Mirrors mirrors) {
        this.plans = plans;
        this.mirrors = mirrors;
        this.report = mirrors.report();
    }

    void check(Calls calls) {
        if (calls.all().count() > PlanReader.MOST_CALLS) {
            report.add(calls.site(), Message.TOO_MANY_CALLS, calls.method().name(), PlanReader.MOST_CALLS);
        }
        calls.inputs().values().forEach(input -> checkInput(input.method(), calls.site()));
        calls.listed().forEach(step -> checkStep(calls, step));
        StreamInputs.check(plans, calls, mirrors);
        checkExceptions(calls);
        calls.method().parameters().forEach(parameter -> checkParameter(calls, parameter));
    }

    private void checkInput(Method input, Site site) {
        TypeMirror result = input.type().getReturnType();
        if (mirrors.isReadOnce(result) && !StreamInputs.isStream(input, mirrors)) {
            report.add(site, Message.READ_ONCE_INPUT, input.name(), result);
        } else if (!input.type().getTypeVariables().isEmpty()) {
            report.add(site, Message.GENERIC_INPUT, input.name());
        } else if (plans.writes(input) && !Plans.isIndependent(input)) {
            report.add(site, Message.WRITE_AS_INPUT, input.name());
        }
    }

    private void checkStep(Calls calls, Invocation step) {
        Method method = step.method();
        if (mirrors.isReadOnce(method.type().getReturnType())) {
            report.add(
                    calls.site(),
                    Message.READ_ONCE_STEP,
                    method.name(),
                    method.type().getReturnType());
        } else if (!method.type().getTypeVariables().isEmpty()
                && (plans.shares(calls, step) || (calls instanceof PlanModel plan && plan.returns(step)))) {
            report.add(calls.site(), Message.GENERIC_INPUT, method.name());
        }
    }

    /** What the other handlers throw is logged or suppressed. */
    private void checkExceptions(Calls calls) {
        List<Invocation> passedOn =
                calls instanceof WhenModel when ? when.before() : calls.listed().toList();
        Deque<Invocation> pending = new ArrayDeque<>(passedOn);
        Set<String> seen = new HashSet<>();
        while (!pending.isEmpty()) {
            Invocation call = pending.remove();
            call.inputs().filter(seen::add).map(calls.inputs()::get).forEach(pending::add);
            for (TypeMirror thrown :
                    mirrors.undeclared(call.method().type(), calls.method().type())) {
                report.add(
                        calls.site(),
                        Message.UNDECLARED_EXCEPTION,
                        call.name(),
                        thrown,
                        calls.method().name());
            }
        }
    }

    private void checkParameter(Calls calls, Parameter parameter) {
        long uses = calls.uses(parameter);
        // The method's own body is one more reader.
        if (uses > (calls instanceof WhenModel ? 0 : 1) && mirrors.isReadOnce(parameter.type())) {
            report.add(parameter.element(), Message.READ_ONCE_PARAMETER, parameter.name());
        }
        if (calls instanceof PlanModel && plans.callsOf(calls.method()).allMatch(each -> each.uses(parameter) == 0)) {
            report.add(parameter.element(), Message.UNUSED_PLAN_PARAMETER, parameter.name());
        }
    }
}
