package dev.twinstar.processor.read;

import dev.twinstar.Param;
import dev.twinstar.RowConstructor;
import dev.twinstar.Transient;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * Finds the properties of a class that is not a record. They are its fields, so that no state is overlooked and a computed
 * getter is not mistaken for any. A getter without a field counts only if it is abstract, or is annotated as a column.
 */
final class PropertyFinder {
    private final TypeElement type;
    private final Mirrors mirrors;
    private final List<TypeElement> hierarchy;
    private final Accessors accessors;
    private final List<RowClass.Property> properties = new ArrayList<>();
    private final List<RowClass.Property> transients = new ArrayList<>();

    PropertyFinder(TypeElement row, Mirrors mirrors) {
        this.type = Objects.requireNonNullElse(Immutables.originOf(row), row);
        this.mirrors = mirrors;
        this.hierarchy = Mirrors.hierarchy(type).stream()
                .filter(supertype -> !RowClassReader.isPlatform(supertype))
                .toList();
        List<Element> members = hierarchy.stream()
                .flatMap(supertype -> mirrors.classFiles().membersInOrder(supertype).stream())
                .filter(member -> !member.getModifiers().contains(Modifier.STATIC))
                .toList();
        Set<String> names = new HashSet<>();
        ElementFilter.fieldsIn(members).forEach(field -> names.add(nameOf(field)));
        this.accessors = new Accessors((DeclaredType) type.asType(), names, mirrors);
        Map<Element, String> getters = gettersWithoutField(members, names);
        names.addAll(getters.values());
        for (Element member : members) {
            // Tools that rewrite classes begin the names of their own fields with a dollar sign.
            if (member.getKind() == ElementKind.FIELD
                    && !nameOf(member).startsWith("$")
                    && !KotlinRows.isDelegateOfVal(member)) {
                add(nameOf(member), member, members);
            } else if (getters.containsKey(member)) {
                add(getters.get(member), member, members);
            }
        }
    }

    List<RowClass.Property> properties() {
        return List.copyOf(properties);
    }

    List<RowClass.Property> transients() {
        return List.copyOf(transients);
    }

    Accessors accessors() {
        return accessors;
    }

    private Map<Element, String> gettersWithoutField(List<Element> members, Set<String> fields) {
        Set<Element> ofFields = new HashSet<>();
        fields.forEach(field -> ofFields.addAll(accessors.named(field, Accessors.GETTERS, 0)));
        List<ExecutableElement> methods = ElementFilter.methodsIn(members).stream()
                .filter(method -> method.getParameters().isEmpty()
                        && method.getReturnType().getKind() != TypeKind.VOID
                        && !ofFields.contains(method))
                .toList();
        Map<String, Element> byMethodName = new LinkedHashMap<>();
        for (ExecutableElement method : methods) {
            if (PropertyChecks.isAnnotatedAsColumn(method)
                    || Immutables.hasDefault(method)
                    || isOpen(method, methods)) {
                byMethodName.putIfAbsent(nameOf(method), method);
            }
        }
        // Beside name(), isActive() is the property isActive. Beside getName(), it is active.
        boolean beanStyle = byMethodName.keySet().stream().allMatch(Accessors::hasPrefix);
        Map<Element, String> getters = new LinkedHashMap<>();
        byMethodName.forEach((name, method) -> getters.put(
                method,
                Accessors.hasPrefix(name) && (beanStyle || name.startsWith("get"))
                        ? Accessors.withoutPrefix(name)
                        : name));
        return getters;
    }

    /** Whether a getter is left for a generated subclass to implement. */
    private boolean isOpen(ExecutableElement getter, List<ExecutableElement> methods) {
        return type.getModifiers().contains(Modifier.ABSTRACT)
                && getter.getModifiers().contains(Modifier.ABSTRACT)
                && !Set.of("toBuilder", "hashCode", "toString").contains(nameOf(getter))
                && methods.stream()
                        .noneMatch(other -> !other.getModifiers().contains(Modifier.ABSTRACT)
                                && mirrors.elements().overrides(other, getter, type));
    }

    private void add(String name, Element element, List<Element> members) {
        List<ExecutableElement> getters = accessors.named(name, Accessors.GETTERS, 0);
        List<Element> carriers = Stream.of(
                        List.of(element), getters, accessors.named(name, Accessors.SETTERS, 1), parameters(name))
                .<Element>flatMap(List::stream)
                .distinct()
                .toList();
        TypeMirror declared = accessors.typeOf(element);
        Element reader = getter(getters, declared, false);
        Element wrapping = reader == null ? getter(getters, declared, true) : null;
        if (reader == null) {
            reader = wrapping != null ? wrapping : isAccessibleField(element, members) ? element : null;
        }
        RowClass.Property property = new RowClass.Property(name, element, reader, wrapping != null, carriers);
        boolean stored = !element.getModifiers().contains(Modifier.TRANSIENT) && !property.has(Transient.class);
        (stored ? properties : transients).add(property);
    }

    private @Nullable Element getter(List<ExecutableElement> getters, TypeMirror declared, boolean inOptional) {
        for (ExecutableElement getter : getters) {
            TypeMirror returned = accessors.typeOf(getter);
            TypeMirror value = inOptional ? mirrors.argumentOf(returned, Optional.class) : returned;
            if (value != null
                    && value.getKind() != TypeKind.VOID
                    && accessors.isCallable(getter)
                    && mirrors.types().isSubtype(mirrors.boxed(value), mirrors.boxed(declared))) {
                return getter;
            }
        }
        return null;
    }

    /** A field that shares its name with another may be hidden by it. */
    private boolean isAccessibleField(Element element, List<? extends Element> members) {
        return element.getKind() == ElementKind.FIELD
                && mirrors.isVisible(element)
                && mirrors.isReachable(Mirrors.ownerOf(element))
                && ElementFilter.fieldsIn(members).stream()
                        .allMatch(
                                other -> other.equals(element) || !nameOf(other).equals(nameOf(element)));
    }

    /** The setter or field through which generated code can assign a property, or null. */
    @Nullable
    Element writer(RowClass.Property property) {
        Element element = property.element();
        // What looks like the setter of a final field can only return a changed copy.
        if (element.getKind() == ElementKind.FIELD && element.getModifiers().contains(Modifier.FINAL)) {
            return null;
        }
        // A method such as boolean name(String) asks a question, and sets nothing.
        List<ExecutableElement> setters = accessors.named(property.name(), Accessors.SETTERS, 1).stream()
                .filter(method ->
                        (nameOf(method).startsWith("set") && !nameOf(method).equals(property.name()))
                                || method.getReturnType().getKind() == TypeKind.VOID
                                || accessors.returnsOwner(method))
                .toList();
        Element setter = accessors.taking(accessors.typeOf(element), setters);
        List<? extends Element> members = hierarchy.stream()
                .flatMap(supertype -> supertype.getEnclosedElements().stream())
                .toList();
        return setter != null ? setter : isAccessibleField(element, members) ? element : null;
    }

    private List<Element> parameters(String name) {
        List<Element> parameters = new ArrayList<>();
        for (ExecutableElement creator : creators()) {
            int index = parameterNames(creator).indexOf(name);
            if (index >= 0) {
                parameters.add(creator.getParameters().get(index));
            }
        }
        return parameters;
    }

    /** The constructors and marked methods of the class and of its superclasses. */
    List<ExecutableElement> creators() {
        return hierarchy.stream()
                .flatMap(supertype -> supertype.getEnclosedElements().stream())
                .filter(member ->
                        member.getKind() == ElementKind.CONSTRUCTOR || Annotated.has(member, RowConstructor.class))
                .map(ExecutableElement.class::cast)
                .toList();
    }

    /** The compiler takes the names from the source, or from a class file's parameters or debug information. */
    static List<String> parameterNames(ExecutableElement creator) {
        Annotated listed = Annotated.findNamed(creator, "java.beans.ConstructorProperties");
        if (listed != null
                && listed.strings("value").size() == creator.getParameters().size()) {
            return listed.strings("value");
        }
        Optional<List<String>> primary = KotlinRows.primaryParameters(creator);
        if (primary.isPresent()) {
            return primary.get();
        }
        return creator.getParameters().stream()
                .map(parameter -> {
                    Annotated param = Annotated.find(parameter, Param.class);
                    return param == null ? nameOf(parameter) : param.string("value");
                })
                .toList();
    }

    private static String nameOf(Element element) {
        return element.getSimpleName().toString();
    }
}
