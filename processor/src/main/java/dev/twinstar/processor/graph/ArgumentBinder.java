package dev.twinstar.processor.graph;

import dev.twinstar.processor.diagnostic.Display;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Report;
import dev.twinstar.processor.diagnostic.Site;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.model.Parameter;
import dev.twinstar.processor.read.Mirrors;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Binds the arguments that are written in a step or handler. The {@link Binder} binds the parameters that are left over. */
public final class ArgumentBinder {
    private final Binder binder;
    private final MethodIndex methods;
    private final Mirrors mirrors;
    private final Report report;
    private final Literals literals;

    public ArgumentBinder(Binder binder, MethodIndex methods, Mirrors mirrors) {
        this.binder = binder;
        this.methods = methods;
        this.mirrors = mirrors;
        this.report = mirrors.report();
        this.literals = new Literals(mirrors);
    }

    /** Null after reporting what is wrong. Only a step of a plan {@code mayRepeat}, by way of {@code each}. */
    public @Nullable Invocation bind(CallText.Call call, boolean mayRepeat, Site site) {
        Method method = methods.find(call.name(), site);
        Map<Parameter, CallText.Argument> written = method == null ? null : match(method, call, site);
        return method == null || written == null ? null : bind(method, written, Map.of(), mayRepeat, site);
    }

    /** The same for a call whose arguments are matched, and of which some parameters are {@code given}. */
    public @Nullable Invocation bind(
            Method method,
            Map<Parameter, CallText.Argument> written,
            Map<Parameter, Binding> given,
            boolean mayRepeat,
            Site site) {
        if (written.values().stream().filter(CallText.Argument::each).count() > (mayRepeat ? 1 : 0)) {
            report.add(site, mayRepeat ? Message.EACH_TWICE : Message.EACH_MISPLACED, method.name());
            return null;
        }
        Map<Parameter, Binding> bound = new HashMap<>(given);
        for (Map.Entry<Parameter, CallText.Argument> entry : written.entrySet()) {
            Parameter parameter = entry.getKey();
            Binding binding = given.containsKey(parameter)
                    ? given.get(parameter)
                    : argument(method, parameter, entry.getValue(), site);
            if (binding == null) {
                return null;
            }
            bound.put(parameter, binding);
        }
        return binder.bind(method, site, bound);
    }

    /** The parameter that each argument is for. Null after reporting what is wrong. */
    public @Nullable Map<Parameter, CallText.Argument> match(Method method, CallText.Call call, Site site) {
        List<String> names = method.parameters().stream().map(Parameter::name).toList();
        Map<Parameter, CallText.Argument> matched = new LinkedHashMap<>();
        boolean named = false;
        for (CallText.Argument argument : call.arguments()) {
            String label = argument.parameter();
            int index = label == null ? matched.size() : names.indexOf(label);
            String fault = null;
            if (index < 0) {
                fault = "has no parameter " + label + "." + Display.suggestion(String.valueOf(label), names, "");
            } else if (index >= names.size()) {
                fault = "is given too many arguments. Remove those after the first " + names.size() + ".";
            } else if (named && label == null) {
                fault = "has an argument without a name after one with a name. Write parameter = value for both.";
            } else if (matched.put(method.parameters().get(index), argument) != null) {
                fault = "is given " + label + " twice. Remove one.";
            }
            if (fault != null) {
                report.add(site, Message.STEP_ARGUMENTS, method.signature(), fault);
                return null;
            }
            named |= label != null;
        }
        return matched;
    }

    private @Nullable Binding argument(Method taker, Parameter parameter, CallText.Argument argument, Site site) {
        if (!(argument.value() instanceof CallText.Literal literal)) {
            Binding source = source(taker, argument.value(), site);
            return source != null && argument.each() ? element(source, site) : source;
        }
        String text = Literals.text(literal.value());
        if (argument.each()) {
            report.add(site, Message.EACH_WITHOUT_ELEMENTS, text, "a literal");
            return null;
        }
        TypeMirror wanted = binder.wanted(taker, parameter);
        Binding bound = literals.bind(literal.value(), wanted);
        if (bound == null) {
            report.add(
                    site, Message.MISTYPED_LITERAL, taker.name(), parameter.name(), wanted, text, literals.fix(wanted));
        }
        return bound != null && mirrors.mention(wanted, site) ? bound : null;
    }

    private @Nullable Binding source(Method taker, CallText value, Site site) {
        if (value instanceof CallText.Name written) {
            String name = written.name();
            if (binder.parameter(name) == null && !methods.has(name)) {
                report.add(site, Message.UNBOUND_ARGUMENT, name, binder.suggestion(name), name);
                return null;
            }
            return binder.resolve(name, taker, site);
        }
        Invocation call = bind((CallText.Call) value, false, site);
        if (call != null && binder.parameter(call.name()) != null) {
            report.add(site, Message.HIDDEN_INPUT, call.name());
            return null;
        }
        return call == null ? null : binder.input(call, site);
    }

    private @Nullable Binding element(Binding collection, Site site) {
        TypeMirror type = mirrors.upperBound(collection.type());
        if (type instanceof ArrayType array) {
            return new Binding.FromElement(collection, array.getComponentType());
        }
        List<? extends TypeMirror> elements = mirrors.argumentsAs(type, Iterable.class);
        if (elements.isEmpty()) {
            report.add(site, Message.EACH_WITHOUT_ELEMENTS, collection.name(), type);
            return null;
        }
        return new Binding.FromElement(collection, mirrors.withoutWildcard(elements.get(0)));
    }
}
