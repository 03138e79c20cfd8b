package dev.twinstar.processor.rule.check;

import dev.twinstar.processor.diagnostic.Display;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.read.RowClassReader;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Finds what would keep a {@code Set} from knowing a row that is made a second time. */
public final class ValueEquality {
    /** A generic record can hold ever larger forms of itself. */
    private static final int MOST_TYPES = 1000;

    private final Mirrors mirrors;
    private final Set<String> seen = new HashSet<>();

    private ValueEquality(Mirrors mirrors) {
        this.mirrors = mirrors;
    }

    /** Describes the first part of a row that is known to be compared by identity. An open type is taken on trust. */
    public static Optional<String> comparedByIdentity(TypeMirror row, Mirrors mirrors) {
        return new ValueEquality(mirrors).find(row, "");
    }

    private Optional<String> find(TypeMirror declared, String place) {
        TypeMirror type = mirrors.upperBound(mirrors.withoutWildcard(declared));
        TypeElement element = Mirrors.elementOf(type);
        if (type.getKind() == TypeKind.ARRAY) {
            return Optional.of("the array " + Display.type(type) + place);
        } else if (element == null || seen.size() >= MOST_TYPES || !seen.add(type.toString())) {
            return Optional.empty();
        } else if (RowClassReader.isRecord(type)) {
            return inRecord((DeclaredType) type, element);
        } else if (element.getKind() == ElementKind.CLASS
                && !element.getModifiers().contains(Modifier.ABSTRACT)
                && !Mirrors.is(type, Object.class)
                && !(overrides(element, "equals", 1) && overrides(element, "hashCode", 0))) {
            return Optional.of(Display.type(type) + place + ", which lacks equals or hashCode,");
        }
        Stream<TypeMirror> contents = Stream.of(Collection.class, Map.class, Optional.class)
                .flatMap(container -> mirrors.argumentsAs(type, container).stream());
        return Stream.concat(contents, element.getPermittedSubclasses().stream())
                .flatMap(part -> find(part, place).stream())
                .findFirst();
    }

    /** The {@code equals} that the compiler gives a record is final, and compares each component by its own. */
    private Optional<String> inRecord(DeclaredType type, TypeElement record) {
        if (declared(record, "equals", 1)
                .anyMatch(method -> !method.getModifiers().contains(Modifier.FINAL))) {
            return Optional.empty();
        }
        return RowClassReader.components(record).stream()
                .flatMap(component -> find(
                        mirrors.typeIn(type, component.element()),
                        " in " + record.getSimpleName() + "." + component.name())
                        .stream())
                .findFirst();
    }

    private static boolean overrides(TypeElement type, String name, int parameters) {
        TypeElement parent = Mirrors.elementOf(type.getSuperclass());
        return parent != null
                && (declared(type, name, parameters).findAny().isPresent() || overrides(parent, name, parameters));
    }

    private static Stream<ExecutableElement> declared(TypeElement type, String name, int parameters) {
        List<ExecutableElement> methods = ElementFilter.methodsIn(type.getEnclosedElements());
        return methods.stream()
                .filter(method -> method.getSimpleName().contentEquals(name)
                        && method.getParameters().size() == parameters
                        && method.getParameters().stream()
                                .allMatch(parameter -> Mirrors.is(parameter.asType(), Object.class)));
    }
}
