package dev.twinstar.processor.model;

import dev.twinstar.Dialect;
import java.util.Map;
import javax.lang.model.element.TypeElement;

/**
 * What {@code @Queries} says, as it applies to one method.
 *
 * @param dialect never {@code DEFAULT}
 * @param imports the classes that expressions may name, by simple name
 */
public record Settings(Dialect dialect, String marker, Map<String, TypeElement> imports) {}
