package dev.twinstar.processor.model;

import dev.twinstar.Dialect;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.TypeElement;

/**
 * An interface marked {@code @Queries}.
 *
 * @param dialect never {@code DEFAULT}
 * @param imports the classes that expressions may name, by simple name
 * @param methods the abstract ones, inherited or not, in a fixed order
 */
public record QueriesInterface(
        TypeElement element, Dialect dialect, String marker, Map<String, TypeElement> imports, List<Method> methods) {}
