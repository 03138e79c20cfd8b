package dev.twinstar.processor.read;

import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** The library Immutables declares properties in {@code Person}, and generates their builder in {@code ImmutablePerson}. */
final class Immutables {
    private Immutables() {}

    static boolean isOrigin(TypeElement type) {
        return Annotated.findNamed(type, "org.immutables.value.Value.Immutable") != null;
    }

    /** Such a getter has a body, and is a property all the same. */
    static boolean hasDefault(Element getter) {
        return Annotated.findNamed(getter, "org.immutables.value.Value.Default") != null;
    }

    /** The type from which this one was generated, or null. */
    static @Nullable TypeElement originOf(TypeElement type) {
        return Mirrors.hierarchy(type).stream()
                .filter(origin -> isOrigin(origin) && type.getSimpleName().contentEquals(generatedName(origin)))
                .findFirst()
                .orElse(null);
    }

    /** Waits for the class if it has not been generated yet. */
    static TypeElement generatedFrom(TypeElement origin, Mirrors mirrors) {
        String home = mirrors.elements().getPackageOf(origin).getQualifiedName().toString();
        String name = (home.isEmpty() ? "" : home + ".") + generatedName(origin);
        TypeElement generated = mirrors.elements().getTypeElement(name);
        if (generated == null) {
            throw new MissingType(name);
        }
        return generated;
    }

    private static String generatedName(TypeElement origin) {
        return "Immutable" + origin.getSimpleName().toString().replaceFirst("^Abstract(?=\\p{Lu})", "");
    }
}
