package dev.twinstar.processor.graph;

import com.palantir.javapoet.CodeBlock;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.model.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A method, with a binding for each of its parameters. */
public record Invocation(Method method, List<Binding> arguments) {
    public String name() {
        return method.name();
    }

    /** This call, with the code of each argument that a rule works out. */
    public Invocation supplying(Function<Parameter, CodeBlock> code) {
        List<Binding> supplied = new ArrayList<>();
        for (Parameter parameter : method.parameters()) {
            Binding argument = arguments.get(supplied.size());
            supplied.add(
                    argument instanceof Binding.FromRule
                            ? new Binding.FromRule(argument.type(), code.apply(parameter))
                            : argument);
        }
        return new Invocation(method, supplied);
    }

    /** The names of the inputs that it takes directly. */
    public Stream<String> inputs() {
        return arguments.stream().filter(Binding.FromInput.class::isInstance).map(Binding::name);
    }
}
