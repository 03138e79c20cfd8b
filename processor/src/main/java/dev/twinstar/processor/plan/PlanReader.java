package dev.twinstar.processor.plan;

import dev.twinstar.processor.diagnostic.Display;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Report;
import dev.twinstar.processor.diagnostic.Site;
import dev.twinstar.processor.graph.Binder;
import dev.twinstar.processor.graph.Binding;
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
    private @Nullable Construction construction;

    PlanReader(Method method, Annotated annotation, MethodIndex methods, Mirrors mirrors) {
        this.method = method;
        this.annotation = annotation;
        this.site = annotation.site("value");
        this.methods = methods;
        this.mirrors = mirrors;
        this.report = mirrors.report();
        this.binder = new Binder(method, methods, mirrors);
    }

    /** Null after reporting what is wrong. */
    @Nullable
    PlanModel read() {
        int errors = report.errors();
        List<String> names = new ArrayList<>(annotation.strings("value"));
        List<Binding> components = method.isVoid() ? List.of() : components();
        for (Binding component : components) {
            int listed = Collections.frequency(names, component.name());
            if (component instanceof Binding.FromInput && listed == 0) {
                names.add(component.name());
            } else if (component instanceof Binding.FromInput && listed > 1) {
                report.add(site, Message.RESULT_LISTED_TWICE, component.name());
            }
        }
        List<Invocation> steps = new ArrayList<>();
        for (String name : names) {
            Method step = methods.find(name, site);
            Invocation call = step == null ? null : binder.bind(step, site);
            if (call != null) {
                steps.add(call);
            }
        }
        if (names.isEmpty() && report.errors() == errors) {
            report.add(site, Message.NO_STEPS, method.name());
        }
        Order order = Order.valueOf(annotation.name().toUpperCase(Locale.ROOT));
        return report.errors() > errors
                ? null
                : new PlanModel(
                        method,
                        site,
                        order,
                        steps,
                        binder.inputs(),
                        components,
                        construction,
                        order == Order.PARALLEL && annotation.flag("oneTrip"));
    }

    private List<Binding> components() {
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
            Binding source = source(property.name(), record);
            if (source != null
                    && binder.fits(source, mirrors.typeIn(record, property.element()), Display.type(record), site)) {
                components.add(source);
            }
        }
        return components;
    }

    private @Nullable Binding source(String name, DeclaredType record) {
        if (methods.has(name)) {
            Method step = methods.find(name, site);
            return step == null ? null : new Binding.FromInput(step);
        }
        Binding parameter = binder.parameter(name);
        if (parameter == null) {
            report.add(site, Message.UNBOUND_NAME, record, name, method.signature(), binder.suggestion(name));
        }
        return parameter;
    }
}
