package dev.twinstar.processor.model;

import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;

/**
 * An interface marked {@code @Queries}. Its methods, inherited or not, are in a fixed order.
 *
 * @param wrapped the default methods whose calls the generated class must surround
 */
public record QueriesInterface(TypeElement element, List<Method> abstractMethods, List<Method> wrapped) {
    public Stream<Method> methods() {
        return Stream.concat(abstractMethods.stream(), wrapped.stream());
    }
}
