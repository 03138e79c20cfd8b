package dev.twinstar.processor.read;

import dev.twinstar.processor.diagnostic.Site;
import java.lang.annotation.Annotation;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** One annotation on one element. Values are read from mirrors, since a class value may not exist yet. */
public record Annotated(Element element, AnnotationMirror mirror) {
    /** What javac gives for a value that it could not resolve. */
    private static final String UNRESOLVED = "<error>";

    public static List<Annotated> findAll(Element element, List<Class<? extends Annotation>> types) {
        return types.stream()
                .map(type -> find(element, type))
                .filter(Objects::nonNull)
                .toList();
    }

    public static @Nullable Annotated find(Element element, Class<? extends Annotation> type) {
        return findNamed(element, type.getCanonicalName());
    }

    /** The uses of a repeatable annotation, as they are written. */
    public static List<Annotated> repeated(
            Element element, Class<? extends Annotation> type, Class<? extends Annotation> container) {
        Stream<Annotated> contained = findAll(element, List.of(container)).stream()
                .flatMap(holder -> holder.all(AnnotationMirror.class, "value").stream())
                .map(mirror -> new Annotated(element, mirror));
        return Stream.concat(findAll(element, List.of(type)).stream(), contained)
                .toList();
    }

    static @Nullable Annotated findNamed(Element element, String qualifiedName) {
        for (AnnotationMirror mirror : element.getAnnotationMirrors()) {
            if (((TypeElement) mirror.getAnnotationType().asElement())
                    .getQualifiedName()
                    .contentEquals(qualifiedName)) {
                return new Annotated(element, mirror);
            }
        }
        return null;
    }

    /** An annotation of another library that has one of these simple names. */
    public static @Nullable Annotated findForeign(Element element, Set<String> names) {
        return element.getAnnotationMirrors().stream()
                .map(mirror -> new Annotated(element, mirror))
                .filter(found -> names.contains(found.name()))
                .filter(found -> !found.qualifiedName().equals("dev.twinstar." + found.name()))
                .findFirst()
                .orElse(null);
    }

    public static boolean has(Element element, Class<? extends Annotation> type) {
        return find(element, type) != null;
    }

    public String name() {
        return mirror.getAnnotationType().asElement().getSimpleName().toString();
    }

    public String qualifiedName() {
        return ((TypeElement) mirror.getAnnotationType().asElement())
                .getQualifiedName()
                .toString();
    }

    public Site site() {
        return new Site(element, mirror, null);
    }

    public Site site(String attribute) {
        return new Site(element, mirror, written(attribute));
    }

    public String string(String attribute) {
        return as(String.class, attribute, value(attribute));
    }

    /** Empty unless a string is written there. It suits an annotation whose attributes are not known. */
    public String writtenString(String attribute) {
        AnnotationValue written = written(attribute);
        return written != null && written.getValue() instanceof String string ? string : "";
    }

    public List<String> strings(String attribute) {
        return all(String.class, attribute);
    }

    public int integer(String attribute) {
        return as(Integer.class, attribute, value(attribute));
    }

    public boolean flag(String attribute) {
        return as(Boolean.class, attribute, value(attribute));
    }

    public <E extends Enum<E>> E constant(String attribute, Class<E> type) {
        return Enum.valueOf(
                type,
                as(VariableElement.class, attribute, value(attribute))
                        .getSimpleName()
                        .toString());
    }

    /** The classes in an attribute, whether it is one or an array. */
    public List<TypeMirror> types(String attribute) {
        List<TypeMirror> types = all(TypeMirror.class, attribute);
        types.forEach(MissingType::check);
        return types;
    }

    private <T> List<T> all(Class<T> type, String attribute) {
        AnnotationValue value = value(attribute);
        return value.getValue() instanceof List<?> values
                ? values.stream()
                        .map(each -> as(type, attribute, (AnnotationValue) each))
                        .toList()
                : List.of(as(type, attribute, value));
    }

    private <T> T as(Class<T> type, String attribute, AnnotationValue value) {
        if (!type.isInstance(value.getValue()) || UNRESOLVED.equals(value.getValue())) {
            throw missing(attribute);
        }
        return type.cast(value.getValue());
    }

    private AnnotationValue value(String attribute) {
        AnnotationValue written = written(attribute);
        if (written != null) {
            return written;
        }
        return ElementFilter.methodsIn(mirror.getAnnotationType().asElement().getEnclosedElements()).stream()
                .filter(method -> method.getSimpleName().contentEquals(attribute))
                .map(ExecutableElement::getDefaultValue)
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow(() -> missing(attribute));
    }

    private @Nullable AnnotationValue written(String attribute) {
        return mirror.getElementValues().entrySet().stream()
                .filter(entry -> entry.getKey().getSimpleName().contentEquals(attribute))
                .<AnnotationValue>map(Map.Entry::getValue)
                .findFirst()
                .orElse(null);
    }

    private MissingType missing(String attribute) {
        return new MissingType("What @" + name() + "(" + attribute + ") on " + element.getSimpleName() + " refers to");
    }
}
