package dev.twinstar.processor.rule.resolve;

import dev.twinstar.processor.graph.Invocation;
import dev.twinstar.processor.model.Parameter;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * A generator's call of a method with arguments. They go to its first parameters, and the others are bound by name.
 *
 * @param row the type of the rows that it gives
 * @param single whether it returns one row, or null, and no container of rows
 */
public record SourceCall(Invocation invocation, List<Argument> arguments, TypeMirror row, boolean single) {
    /**
     * A variable, or Java without variables.
     *
     * @param element if the parameter is a collection of a variable's values, the type of its elements
     */
    public record Argument(
            Expression value, Parameter parameter, @Nullable TypeMirror element) {
        public @Nullable Variable variable() {
            return value.alone();
        }

        /** The type that one value must have. */
        public TypeMirror wanted() {
            return element != null ? element : parameter.type();
        }
    }

    /** The arguments that are variables. */
    public List<Argument> varying() {
        return arguments.stream().filter(each -> each.variable() != null).toList();
    }

    public List<Variable> variables() {
        return varying().stream()
                .map(each -> Objects.requireNonNull(each.variable()))
                .distinct()
                .toList();
    }

    /** Whether it takes the values of many rows at once. */
    public boolean isChunked() {
        return arguments.stream().anyMatch(each -> each.element() != null);
    }

    @Override
    public String toString() {
        return arguments.stream().map(each -> each.value().toString()).collect(Collectors.joining(", ", "(", ")"));
    }
}
