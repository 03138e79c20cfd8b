package dev.twinstar.processor.graph;

import com.palantir.javapoet.CodeBlock;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.model.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A method, with a binding for each of its parameters. */
public record Invocation(Method method, List<Binding> arguments) {
    /**
     * The call as it could be written, without the arguments that binding by name would find. So within one plan, two calls
     * have the same name if their methods and arguments are the same.
     */
    public String name() {
        List<String> written = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            if (!isByName(i)) {
                String label =
                        written.size() == i ? "" : method.parameters().get(i).name() + " = ";
                written.add(label + arguments.get(i).name());
            }
        }
        return written.isEmpty() ? method.name() : method.name() + "(" + String.join(", ", written) + ")";
    }

    /** Whether an argument has the name of the parameter that takes it. */
    public boolean isByName(int argument) {
        return arguments
                .get(argument)
                .name()
                .equals(method.parameters().get(argument).name());
    }

    /** The argument that is marked {@code each}, if there is one. */
    public Binding.@Nullable FromElement element() {
        return arguments.stream()
                .filter(Binding.FromElement.class::isInstance)
                .map(Binding.FromElement.class::cast)
                .findFirst()
                .orElse(null);
    }

    /** Its arguments, with the collection in the place of its element. */
    public Stream<Binding> sources() {
        return arguments.stream()
                .map(argument -> argument instanceof Binding.FromElement element ? element.collection() : argument);
    }

    /** How often it takes a value, where 2 stands for once for each element. */
    public long uses(Binding value) {
        long direct = arguments.stream().filter(value::equals).count();
        return sources().filter(value::equals).count() + (element() == null ? 0 : direct);
    }

    /** This call, with the code of each argument that a rule works out. */
    public Invocation supplying(Function<Parameter, CodeBlock> code) {
        List<Binding> supplied = new ArrayList<>();
        for (Parameter parameter : method.parameters()) {
            Binding argument = arguments.get(supplied.size());
            supplied.add(
                    argument instanceof Binding.FromRule own
                            ? new Binding.FromRule(own.type(), own.chunked(), code.apply(parameter))
                            : argument);
        }
        return new Invocation(method, supplied);
    }

    /** The names of the inputs that it takes directly. */
    public Stream<String> inputs() {
        return sources().filter(Binding.FromInput.class::isInstance).map(Binding::name);
    }
}
