package dev.twinstar.processor.rule.resolve;

import dev.twinstar.processor.diagnostic.Display;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Site;
import dev.twinstar.processor.graph.Binder;
import dev.twinstar.processor.graph.Binding;
import dev.twinstar.processor.graph.Invocation;
import dev.twinstar.processor.graph.MethodIndex;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.model.Parameter;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.rule.parse.Mistake;
import dev.twinstar.runtime.RuleException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The method that gets the rows whose predicates throw.
 *
 * @param variables the parameters that take a variable. Any other that the rule itself supplies takes the exception.
 */
public record Trap(Invocation invocation, Map<Parameter, Variable> variables) {
    public String name() {
        return invocation.method().name();
    }

    public boolean takes(Variable variable) {
        return variables.containsValue(variable);
    }

    /** Null if the name is empty. */
    public static @Nullable Trap read(
            String name, FlatRule rule, Binder binder, MethodIndex methods, Mirrors mirrors, Site site) {
        if (name.isEmpty()) {
            return null;
        }
        Method method = methods.find(name, site);
        if (method == null) {
            throw Mistake.reported();
        } else if (mirrors.isReadOnce(method.type().getReturnType())) {
            throw new Mistake(Message.TRAP_RETURNS_STREAM, name);
        }
        Map<String, Variable> named = new TreeMap<>();
        rule.variables().forEach(variable -> named.put(variable.name(), variable));
        Map<Parameter, Variable> variables = new LinkedHashMap<>();
        Map<Parameter, Binding> given = new HashMap<>();
        for (Parameter parameter : method.parameters()) {
            Variable variable = named.get(parameter.name());
            boolean exception = Stream.of(RuleException.class, RuntimeException.class, Exception.class, Throwable.class)
                    .anyMatch(type -> Mirrors.is(parameter.type(), type));
            if (exception || variable != null) {
                given.put(parameter, new Binding.FromRule(parameter.type(), false));
            } else if (binder.parameter(parameter.name()) == null && !methods.has(parameter.name())) {
                throw new Mistake(
                        Message.UNBOUND_TRAP_PARAMETER,
                        method.signature(),
                        parameter.name(),
                        Display.suggestion(parameter.name(), named.keySet(), ""));
            }
            if (variable != null && !exception) {
                variables.put(parameter, variable);
            }
        }
        Invocation invocation = binder.bind(method, site, given);
        if (invocation == null) {
            throw Mistake.reported();
        }
        return new Trap(invocation, variables);
    }
}
