package dev.twinstar.processor.model;

import dev.twinstar.processor.diagnostic.Display;
import java.util.List;
import java.util.stream.Collectors;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;

/** A method, with its types as the annotated interface sees them. */
public record Method(ExecutableElement element, ExecutableType type, List<Parameter> parameters) {
    public String name() {
        return element.getSimpleName().toString();
    }

    /** As in {@code find(String name)}. */
    public String signature() {
        return parameters.stream()
                .map(parameter -> Display.type(parameter.type()) + " " + parameter.name())
                .collect(Collectors.joining(", ", name() + "(", ")"));
    }

    public boolean isVoid() {
        return type.getReturnType().getKind() == TypeKind.VOID;
    }

    public Method with(Parameter replaced, Parameter replacement) {
        return new Method(
                element,
                type,
                parameters.stream()
                        .map(parameter -> parameter.equals(replaced) ? replacement : parameter)
                        .toList());
    }
}
