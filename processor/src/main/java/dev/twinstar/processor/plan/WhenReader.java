package dev.twinstar.processor.plan;

import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Report;
import dev.twinstar.processor.diagnostic.Site;
import dev.twinstar.processor.graph.ArgumentBinder;
import dev.twinstar.processor.graph.Binder;
import dev.twinstar.processor.graph.Binding;
import dev.twinstar.processor.graph.CallParser;
import dev.twinstar.processor.graph.CallText;
import dev.twinstar.processor.graph.Invocation;
import dev.twinstar.processor.graph.MethodIndex;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.model.Parameter;
import dev.twinstar.processor.read.Annotated;
import dev.twinstar.processor.read.Mirrors;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Reads a method's {@code @When}. */
final class WhenReader {
    private static final String RESULT = "result";
    private static final String SUCCESS = "success";
    private static final String FAILURE = "failure";

    private final Method method;
    private final Annotated annotation;
    private final MethodIndex methods;
    private final Mirrors mirrors;
    private final Report report;
    private final Binder binder;
    private final ArgumentBinder arguments;

    /** The handlers of each moment that could be parsed. */
    private final Map<String, List<CallText.Call>> written = new HashMap<>();

    WhenReader(Method method, Annotated annotation, MethodIndex methods, Mirrors mirrors) {
        this.method = method;
        this.annotation = annotation;
        this.methods = methods;
        this.mirrors = mirrors;
        this.report = mirrors.report();
        this.binder = new Binder(method, methods, mirrors);
        this.arguments = new ArgumentBinder(binder, methods, mirrors);
    }

    /** Null after reporting what is wrong. */
    @Nullable
    WhenModel read() {
        int errors = report.errors();
        WhenModel when = new WhenModel(
                method,
                annotation.site(),
                handlers("before"),
                handlers("parallel"),
                handlers(SUCCESS),
                handlers(FAILURE),
                binder.inputs());
        return report.errors() > errors ? null : when;
    }

    private List<Invocation> handlers(String moment) {
        Site site = annotation.site(moment);
        List<Invocation> handlers = new ArrayList<>();
        for (CallText.Call text : written(moment)) {
            Invocation call = handler(text, moment, site);
            if (call != null) {
                handlers.add(call);
            }
        }
        return handlers;
    }

    private List<CallText.Call> written(String moment) {
        return written.computeIfAbsent(
                moment,
                key -> annotation.strings(moment).stream()
                        .flatMap(text -> Stream.ofNullable(CallParser.parse(text, annotation.site(moment), report)))
                        .toList());
    }

    private boolean handles(Method handler, String moment) {
        return written(moment).stream().anyMatch(call -> call.name().equals(handler.name()));
    }

    private @Nullable Invocation handler(CallText.Call text, String moment, Site site) {
        if (Order.named(text.name()).isPresent() && !methods.has(text.name())) {
            report.add(site, Message.NESTED_HANDLER, text.name());
            return null;
        }
        Method handler = methods.find(text.name(), site);
        Map<Parameter, CallText.Argument> given = handler == null ? null : arguments.match(handler, text, site);
        if (handler == null || given == null) {
            return null;
        }
        Map<Parameter, Binding> outcomes = outcomes(handler, given, moment, site);
        return outcomes == null ? null : arguments.bind(handler, given, outcomes, false, site);
    }

    /** A handler of both success and failure may take both outcomes, and gets null for the one that did not come. */
    private @Nullable Map<Parameter, Binding> outcomes(
            Method handler, Map<Parameter, CallText.Argument> given, String moment, Site site) {
        boolean afterwards = moment.equals(SUCCESS) || moment.equals(FAILURE);
        boolean ofBoth = afterwards && handles(handler, SUCCESS) && handles(handler, FAILURE);
        Map<Parameter, Binding> outcomes = new HashMap<>();
        for (Parameter parameter : handler.parameters()) {
            CallText.Argument argument = given.get(parameter);
            if (argument != null && !argument.value().equals(new CallText.Name(RESULT))) {
                continue;
            }
            String name = argument == null ? parameter.name() : RESULT;
            boolean thrown = argument == null && Mirrors.is(parameter.type(), Throwable.class);
            if (!thrown
                    && moment.equals(FAILURE)
                    && !isBound(name)
                    && mirrors.types().isSubtype(parameter.type(), mirrors.typeOf(Throwable.class))) {
                report.add(
                        site,
                        Message.NO_OUTCOME,
                        handler.signature(),
                        parameter.name(),
                        "any exception may come, so its type must be Throwable");
                return null;
            }
            if (!thrown && !name.equals(RESULT)) {
                continue;
            }
            boolean present = moment.equals(thrown ? FAILURE : SUCCESS);
            String lack = present || ofBoth
                    ? lack(parameter, thrown, present)
                    : "only a " + (thrown ? FAILURE : SUCCESS) + " handler gets that";
            if (lack == null) {
                TypeMirror type = thrown ? parameter.type() : method.type().getReturnType();
                outcomes.put(parameter, new Binding.FromOutcome(name, type, !present));
            } else if (present || ofBoth || !isBound(name)) {
                report.add(site, Message.NO_OUTCOME, handler.signature(), parameter.name(), lack);
                return null;
            }
        }
        return outcomes;
    }

    private boolean isBound(String name) {
        return binder.parameter(name) != null || methods.has(name);
    }

    /** Why a handler cannot have an outcome that is due to it, if so. */
    private @Nullable String lack(Parameter parameter, boolean thrown, boolean present) {
        if (thrown) {
            return null;
        } else if (method.isVoid()) {
            return method.name() + " returns nothing";
        } else if (mirrors.isReadOnce(method.type().getReturnType())) {
            return "the caller would find it used up";
        }
        return !present && parameter.type().getKind().isPrimitive()
                ? "after a failure it is null, which a primitive cannot be"
                : null;
    }
}
