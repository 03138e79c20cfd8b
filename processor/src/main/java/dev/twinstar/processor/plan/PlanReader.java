package dev.twinstar.processor.plan;

import dev.twinstar.processor.diagnostic.Display;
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
import dev.twinstar.processor.read.Annotated;
import dev.twinstar.processor.read.Construction;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.read.RowClass;
import dev.twinstar.processor.read.RowClassReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Reads a method marked {@code @Parallel}, {@code @Ordered} or {@code @Sequential}. */
final class PlanReader {
    /** A generated method holds 64 KB of code. */
    static final int MOST_CALLS = 1000;

    private final Method method;
    private final Annotated annotation;
    private final Site site;
    private final MethodIndex methods;
    private final Mirrors mirrors;
    private final Report report;
    private final Binder binder;
    private final ArgumentBinder arguments;
    private @Nullable Construction construction;

    /** The names of the methods that are listed, whether or not they could be bound. */
    private final List<String> listed = new ArrayList<>();

    PlanReader(Method method, Annotated annotation, MethodIndex methods, Mirrors mirrors) {
        this.method = method;
        this.annotation = annotation;
        this.site = annotation.site("value");
        this.methods = methods;
        this.mirrors = mirrors;
        this.report = mirrors.report();
        this.binder = new Binder(method, methods, mirrors);
        this.arguments = new ArgumentBinder(binder, methods, mirrors);
    }

    /** Null after reporting what is wrong. */
    @Nullable
    PlanModel read() {
        int errors = report.errors();
        List<Part> parts = new ArrayList<>();
        for (String text : annotation.strings("value")) {
            CallText.Call call = CallParser.parse(text, site, report);
            if (call != null) {
                add(call, parts);
            }
        }
        List<Binding> components = method.isVoid() ? List.of() : components(parts);
        if (parts.isEmpty() && report.errors() == errors) {
            report.add(site, Message.NO_STEPS, method.name());
        }
        Order order = Order.valueOf(annotation.name().toUpperCase(Locale.ROOT));
        int atOnce = order == Order.PARALLEL ? annotation.integer("atOnce") : 0;
        if (atOnce < 0) {
            report.add(annotation.site("atOnce"), Message.NEGATIVE_AT_ONCE, atOnce);
        }
        return report.errors() > errors
                ? null
                : new PlanModel(
                        method,
                        site,
                        new Part.Group(order, parts),
                        binder.inputs(),
                        components,
                        construction,
                        order == Order.PARALLEL && annotation.flag("oneTrip"),
                        atOnce);
    }

    /** Without arguments, a word such as {@code parallel} names the method of that name, if there is one. */
    private void add(CallText.Call call, List<Part> parts) {
        Optional<Order> order = Order.named(call.name());
        if (order.isPresent() && !(call.arguments().isEmpty() && methods.has(call.name()))) {
            parts.add(group(order.get(), call.arguments()));
            return;
        }
        listed.add(call.name());
        Invocation step = arguments.bind(call, true, site);
        if (step != null) {
            parts.add(new Part.Single(step));
        }
    }

    private Part.Group group(Order order, List<CallText.Argument> written) {
        List<Part> parts = new ArrayList<>();
        if (written.isEmpty()
                || written.stream()
                        .anyMatch(step ->
                                step.each() || step.parameter() != null || step.value() instanceof CallText.Literal)) {
            report.add(site, Message.NOT_A_STEP, order.word());
        } else {
            for (CallText.Argument step : written) {
                add(
                        step.value() instanceof CallText.Name name
                                ? new CallText.Call(name.name(), List.of())
                                : (CallText.Call) step.value(),
                        parts);
            }
        }
        return new Part.Group(order, parts);
    }

    /** Adds the steps that the result names and the list leaves out. */
    private List<Binding> components(List<Part> parts) {
        TypeMirror returned = method.type().getReturnType();
        if (!RowClassReader.isRowClass(returned) || Mirrors.isRaw(returned)) {
            report.add(
                    method.element(),
                    RowClassReader.isRowClass(returned) ? Message.RAW_TYPE : Message.PLAN_RETURN_TYPE,
                    returned);
            return List.of();
        }
        DeclaredType record = (DeclaredType) returned;
        List<Binding> components = new ArrayList<>();
        RowClass result = RowClassReader.read(record, mirrors);
        construction = result.construction();
        if (!result.construction().require(Site.of(method.element()), mirrors)) {
            return List.of();
        }
        for (RowClass.Property property : result.properties()) {
            Binding source = source(property.name(), record, parts);
            if (source != null
                    && binder.fits(source, mirrors.typeIn(record, property.element()), Display.type(record), site)) {
                components.add(source);
            }
        }
        return components;
    }

    private @Nullable Binding resultOf(String name, List<Part> parts) {
        if (!listed.contains(name)) {
            add(new CallText.Call(name, List.of()), parts);
        } else if (Collections.frequency(listed, name) > 1) {
            report.add(site, Message.RESULT_LISTED_TWICE, name);
            return null;
        }
        return parts.stream()
                .flatMap(Part::steps)
                .filter(step -> step.method().name().equals(name))
                .findFirst()
                .map(step -> new Binding.FromInput(step.method(), step.name(), resultType(step)))
                .orElse(null);
    }

    private TypeMirror resultType(Invocation step) {
        TypeMirror result = step.method().type().getReturnType();
        return step.element() == null || step.method().isVoid()
                ? result
                : mirrors.typeOf(List.class, mirrors.boxed(result));
    }

    private @Nullable Binding source(String name, DeclaredType record, List<Part> parts) {
        if (methods.has(name)) {
            return resultOf(name, parts);
        }
        Binding parameter = binder.parameter(name);
        if (parameter == null) {
            report.add(site, Message.UNBOUND_NAME, record, name, method.signature(), binder.suggestion(name));
        }
        return parameter;
    }
}
