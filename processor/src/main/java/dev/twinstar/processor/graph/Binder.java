package dev.twinstar.processor.graph;

import dev.twinstar.processor.diagnostic.Display;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Report;
import dev.twinstar.processor.diagnostic.Site;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.model.Parameter;
import dev.twinstar.processor.read.Mirrors;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import org.jspecify.annotations.Nullable;

/** Binds the calls that one method makes: each name to a parameter of that method, or else to the method of that name. */
public final class Binder {
    /** Each level takes a few frames of the stack at run time. */
    public static final int DEEPEST = 100;

    private final Method caller;
    private final MethodIndex methods;
    private final Mirrors mirrors;
    private final Report report;
    private final Map<String, Invocation> inputs = new LinkedHashMap<>();
    private final Map<String, Integer> depths = new HashMap<>();
    private final Set<String> refused = new HashSet<>();
    private final List<String> path = new ArrayList<>();

    public Binder(Method caller, MethodIndex methods, Mirrors mirrors) {
        this.caller = caller;
        this.methods = methods;
        this.mirrors = mirrors;
        this.report = mirrors.report();
    }

    /** By name; each comes after those that it takes. */
    public Map<String, Invocation> inputs() {
        return inputs;
    }

    /** Null after reporting what is wrong. */
    public @Nullable Invocation bind(Method method, Site site) {
        return bind(method, site, Map.of());
    }

    /** Binds a call of which some parameters are bound already. */
    public @Nullable Invocation bind(Method method, Site site, Map<Parameter, Binding> given) {
        if (needsInference(method)) {
            report.add(site, Message.GENERIC_STEP, method.signature());
            return null;
        }
        List<Binding> arguments = new ArrayList<>();
        for (Parameter parameter : method.parameters()) {
            Binding binding =
                    given.containsKey(parameter) ? given.get(parameter) : resolve(parameter.name(), method, site);
            if (binding != null && fits(binding, method, parameter, site)) {
                arguments.add(binding);
            }
        }
        return arguments.size() == method.parameters().size() ? new Invocation(method, List.copyOf(arguments)) : null;
    }

    /** The type that an argument must be assignable to. */
    TypeMirror wanted(Method method, Parameter parameter) {
        return method.type().getTypeVariables().isEmpty() || !Mirrors.hasTypeVariable(parameter.type())
                ? parameter.type()
                : mirrors.types().erasure(parameter.type());
    }

    private boolean fits(Binding binding, Method taker, Parameter parameter, Site site) {
        TypeMirror wanted = wanted(taker, parameter);
        if (binding.name().equals(parameter.name())) {
            return fits(binding, wanted, taker.signature(), site);
        } else if (isAssignable(binding.type(), wanted)) {
            return true;
        }
        boolean elementsFit = !(binding instanceof Binding.FromElement)
                && mirrors.argumentsAs(binding.type(), Iterable.class).stream()
                        .anyMatch(element -> isAssignable(mirrors.withoutWildcard(element), wanted));
        report.add(
                site,
                Message.MISTYPED_ARGUMENT,
                taker.signature(),
                parameter.name(),
                wanted,
                binding.name(),
                binding.type(),
                elementsFit
                        ? "To run it for every element, write each " + binding.name()
                        : "Change one of the types, or name the parameter that is meant, as in parameter = "
                                + binding.name());
        return false;
    }

    private boolean isAssignable(TypeMirror type, TypeMirror wanted) {
        boolean unchecked = Mirrors.isRaw(type)
                && wanted instanceof DeclaredType declared
                && !declared.getTypeArguments().isEmpty();
        return !unchecked && mirrors.types().isAssignable(type, wanted);
    }

    /** Whether arguments could fit the method's erased parameters, and yet not fit the method. */
    private static boolean needsInference(Method method) {
        List<? extends TypeVariable> variables = method.type().getTypeVariables();
        return !variables.isEmpty()
                && (variables.stream().anyMatch(variable -> !Mirrors.is(variable.getUpperBound(), Object.class))
                        || method.parameters().stream()
                                        .map(Parameter::type)
                                        .filter(Mirrors::hasTypeVariable)
                                        .count()
                                > 1);
    }

    /** Reports a value that cannot be assigned to what {@code taker} declares. */
    public boolean fits(Binding binding, TypeMirror wanted, String taker, Site site) {
        if (isAssignable(binding.type(), wanted)) {
            return true;
        }
        String source = binding instanceof Binding.FromInput input
                ? "the result of " + input.method().signature()
                : binding instanceof Binding.FromParameter
                        ? "the parameter of " + caller.name()
                        : "the outcome of " + caller.name();
        report.add(site, Message.MISTYPED_BINDING, taker, binding.name(), wanted, source, binding.type());
        return false;
    }

    public @Nullable Binding parameter(String name) {
        return caller.parameters().stream()
                .filter(parameter -> parameter.name().equals(name))
                .<Binding>map(Binding.FromParameter::new)
                .findFirst()
                .orElse(null);
    }

    /** A sentence that offers the nearest name which could be bound. */
    public String suggestion(String name) {
        Set<String> names = new TreeSet<>(methods.names());
        names.remove(caller.name());
        caller.parameters().forEach(parameter -> names.add(parameter.name()));
        return Display.nearest(name, names)
                .map(near -> " Did you mean " + near + "?")
                .orElse("");
    }

    @Nullable
    Binding resolve(String name, Method taker, Site site) {
        Binding parameter = parameter(name);
        if (parameter != null) {
            return parameter;
        }
        if (methods.has(name)) {
            Method method = methods.find(name, site);
            return method == null || input(method, site) == null ? null : new Binding.FromInput(method);
        }
        if (Parameter.isMadeUp(name)) {
            report.add(site, Message.UNBOUND_WITHOUT_NAMES, taker.signature());
        } else {
            report.add(site, Message.UNBOUND_NAME, taker.signature(), name, caller.signature(), suggestion(name));
        }
        return null;
    }

    /** Binds a method whose result others take. Null after reporting what is wrong. */
    public @Nullable Invocation input(Method method, Site site) {
        String name = method.name();
        if (inputs.containsKey(name) || refused.contains(name)) {
            return inputs.get(name);
        }
        if (path.contains(name)) {
            String cycle = String.join(" needs ", path.subList(path.indexOf(name), path.size())) + " needs " + name;
            report.add(site, Message.INPUT_CYCLE, cycle, caller.name());
            return null;
        }
        path.add(name);
        Invocation call = path.size() > DEEPEST ? null : bind(method, site);
        boolean tooDeep = path.size() > DEEPEST;
        path.remove(path.size() - 1);
        if (tooDeep) {
            report.add(site, Message.NESTED_TOO_DEEPLY, caller.name(), DEEPEST);
        }
        if (call == null || input(call, site) == null) {
            refused.add(name);
            return null;
        }
        return call;
    }

    /** Makes a bound call an input, unless an equal one is already. Null after reporting what is wrong. */
    @Nullable
    Binding input(Invocation call, Site site) {
        int depth = 1
                + call.inputs()
                        .mapToInt(taken -> depths.getOrDefault(taken, 0))
                        .max()
                        .orElse(0);
        if (depth > DEEPEST) {
            report.add(site, Message.NESTED_TOO_DEEPLY, caller.name(), DEEPEST);
            return null;
        }
        inputs.putIfAbsent(call.name(), call);
        depths.put(call.name(), depth);
        return new Binding.FromInput(
                call.method(), call.name(), call.method().type().getReturnType());
    }
}
