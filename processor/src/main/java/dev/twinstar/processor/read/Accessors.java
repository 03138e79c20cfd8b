package dev.twinstar.processor.read;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** Finds the methods of a class or a builder that get and set a property, by the conventions for their names. */
final class Accessors {
    static final List<String> GETTERS = List.of("get", "is", "");
    static final List<String> SETTERS = List.of("set", "");

    private final DeclaredType owner;
    private final Set<String> properties;
    private final Mirrors mirrors;
    private final List<ExecutableElement> methods = new ArrayList<>();

    /** {@code properties} are the names of all properties, so that none is given the accessor of another. */
    Accessors(DeclaredType owner, Set<String> properties, Mirrors mirrors) {
        this.owner = owner;
        this.properties = properties;
        this.mirrors = mirrors;
        for (TypeElement type : Mirrors.hierarchy((TypeElement) owner.asElement())) {
            if (!RowClassReader.isPlatform(type)) {
                // A subclass's methods come first, and overloads in an order that no compiler can change.
                methods.addAll(
                        0,
                        ElementFilter.methodsIn(type.getEnclosedElements()).stream()
                                .filter(method -> !method.getModifiers().contains(Modifier.STATIC))
                                .sorted(Comparator.comparing(Object::toString))
                                .toList());
            }
        }
    }

    /** The methods that are named for a property, with the best name first. Overridden methods are among them. */
    List<ExecutableElement> named(String property, List<String> prefixes, int parameters) {
        List<String> stems = new ArrayList<>(List.of(property));
        // Lombok and Kotlin give the field isActive the setter setActive.
        if (property.matches("is\\p{Lu}.*") && !properties.contains(withoutPrefix(property))) {
            stems.add(property.substring(2));
        }
        // The field url may have getURL, and xCoord may have getxCoord.
        boolean anyCase = properties.stream().filter(property::equalsIgnoreCase).count() <= 1;
        List<ExecutableElement> found = new ArrayList<>();
        for (String stem : stems) {
            for (String prefix : prefixes) {
                String usual =
                        prefix.isEmpty() ? stem : prefix + Character.toUpperCase(stem.charAt(0)) + stem.substring(1);
                add(found, parameters, usual::equals);
                add(found, parameters, name -> anyCase && !prefix.isEmpty() && isAccessor(name, prefix, stem));
            }
        }
        return found;
    }

    /** The method {@code settle} does not set {@code tle}, but {@code setxCoord} sets {@code xCoord}. */
    private static boolean isAccessor(String name, String prefix, String stem) {
        return name.startsWith(prefix)
                && name.equalsIgnoreCase(prefix + stem)
                && !name.equals(name.toLowerCase(Locale.ROOT));
    }

    private void add(List<ExecutableElement> found, int parameters, Predicate<String> name) {
        methods.stream()
                .filter(method -> method.getParameters().size() == parameters
                        && name.test(method.getSimpleName().toString())
                        && !found.contains(method))
                .forEach(found::add);
    }

    /** The one of these methods that generated code can call with a value of the type. One for exactly that type wins. */
    @Nullable
    ExecutableElement taking(TypeMirror value, List<ExecutableElement> candidates) {
        return candidates.stream()
                .filter(method -> isCallable(method) && fits(value, parameterOf(method)))
                .filter(method -> takesExactly(method, value) || !hasRival(method, value))
                .min(Comparator.comparing(method -> !takesExactly(method, value)))
                .orElse(null);
    }

    private boolean takesExactly(ExecutableElement method, TypeMirror value) {
        return mirrors.types().isSameType(value, parameterOf(method));
    }

    /** Whether Java could prefer an overload that does not serve. It widens a number sooner than it boxes one. */
    private boolean hasRival(ExecutableElement method, TypeMirror value) {
        return named(method.getSimpleName().toString(), List.of(""), 1).stream()
                .filter(other -> other.getSimpleName().equals(method.getSimpleName()) && mirrors.isVisible(other))
                .filter(other -> !mirrors.elements().overrides(method, other, (TypeElement) owner.asElement()))
                .filter(other -> mirrors.types().isSubtype(value, parameterOf(other)))
                .anyMatch(other -> !isCallable(other) || !fits(value, parameterOf(other)));
    }

    /** Whether a method may return the object that it is called on, or a copy of it. */
    boolean returnsOwner(ExecutableElement method) {
        Types types = mirrors.types();
        TypeMirror returned = types.erasure(typeOf(method));
        return returned.getKind() == TypeKind.DECLARED
                && !Mirrors.is(returned, Object.class)
                && (types.isSubtype(types.erasure(owner), returned) || types.isSubtype(returned, types.erasure(owner)));
    }

    private TypeMirror parameterOf(ExecutableElement method) {
        return ((ExecutableType) mirrors.types().asMemberOf(owner, method))
                .getParameterTypes()
                .get(0);
    }

    /** The type of a field, or of a method's result. */
    TypeMirror typeOf(Element member) {
        TypeMirror type = mirrors.types().asMemberOf(owner, member);
        return type instanceof ExecutableType method ? method.getReturnType() : type;
    }

    boolean isCallable(ExecutableElement method) {
        return mirrors.isVisible(method) && !mirrors.throwsChecked(method);
    }

    /** Whether a value can be passed unchanged, which rules out Java's widening of a {@code long} to a {@code float}. */
    boolean fits(TypeMirror value, TypeMirror wanted) {
        Types types = mirrors.types();
        // A static method and a builder have type variables of their own.
        return Mirrors.hasTypeVariable(wanted)
                ? types.isSubtype(types.erasure(mirrors.boxed(value)), types.erasure(wanted))
                : types.isSubtype(mirrors.boxed(value), mirrors.boxed(wanted));
    }

    static boolean hasPrefix(String getter) {
        return getter.matches("(get|is)\\p{Lu}.*");
    }

    /** {@code getCity} gives {@code city}, and {@code getURL} gives {@code URL}. */
    static String withoutPrefix(String getter) {
        String rest = getter.replaceFirst("get|is", "");
        return rest.matches("\\p{Lu}{2}.*") ? rest : Character.toLowerCase(rest.charAt(0)) + rest.substring(1);
    }
}
