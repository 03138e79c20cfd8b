package dev.twinstar.processor.statement;

import dev.twinstar.processor.model.Method;
import dev.twinstar.runtime.internal.text.Part;
import dev.twinstar.runtime.internal.text.Scope;
import java.util.List;
import java.util.stream.Stream;

/** A method whose statement has been checked and expanded. */
public record StatementModel(
        Method method, List<Part> parts, List<Scope.Binding<Argument>> bindings, boolean inOrder, Result result) {
    /** The words in its Java expressions, which no generated name may hide. */
    public Stream<String> expressionWords() {
        return bindings.stream()
                .flatMap(binding -> binding.value().source() instanceof Source.Expression expression
                        ? expression.words()
                        : Stream.empty());
    }
}
