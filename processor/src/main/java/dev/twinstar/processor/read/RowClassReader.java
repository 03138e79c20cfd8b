package dev.twinstar.processor.read;

import dev.twinstar.Projected;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Reads a type as a {@link RowClass}. Only this class knows how the compiler shows a record. */
public final class RowClassReader {
    /** The classes of the platform and of Twinstar, whose fields are no one's columns. */
    private static final Pattern PLATFORM = Pattern.compile(
            "(javax?|jdk|sun|com\\.sun|org\\.w3c|org\\.xml|org\\.ietf|kotlin|scala|dev\\.twinstar\\.runtime)\\..*");

    private RowClassReader() {}

    public static boolean isRecord(TypeMirror type) {
        TypeElement element = Mirrors.elementOf(type);
        return element != null && element.getKind() == ElementKind.RECORD;
    }

    static boolean isComponent(Element element) {
        return element.getKind() == ElementKind.RECORD_COMPONENT;
    }

    static boolean isPlatform(TypeElement type) {
        return PLATFORM.matcher(type.getQualifiedName()).matches();
    }

    /** Whether the type is a record, a class of the user's, or an interface that says how it is made. */
    public static boolean isRowClass(TypeMirror type) {
        TypeElement element = Mirrors.elementOf(type);
        if (element == null || isRecord(type)) {
            return element != null;
        }
        boolean shaped = element.getKind() == ElementKind.CLASS
                || (element.getKind() == ElementKind.INTERFACE
                        && (Annotated.has(element, Projected.class) || ConstructionFinder.isOffered(element)));
        return shaped
                && !isPlatform(element)
                && Mirrors.hierarchy(element).stream().noneMatch(RowClassReader::rulesOutRow);
    }

    /** A collection is not a row, and neither is a class that keeps part of its state in one of the platform's. */
    private static boolean rulesOutRow(TypeElement supertype) {
        TypeMirror type = supertype.asType();
        return supertype.getKind() == ElementKind.CLASS
                ? isPlatform(supertype) && !Mirrors.is(type, Object.class)
                : Mirrors.is(type, Iterable.class) || Mirrors.is(type, Map.class);
    }

    /**
     * Whether the type is a row even where a single value could stand. Any other class is more likely to lack its converter
     * there.
     */
    public static boolean isDeclaredRow(TypeMirror type) {
        return isRecord(type)
                || (isRowClass(type) && Annotated.has(((DeclaredType) type).asElement(), Projected.class));
    }

    /** The type must be {@linkplain #isRowClass a row class}. */
    public static RowClass read(TypeMirror type, Mirrors mirrors) {
        DeclaredType declared = (DeclaredType) type;
        TypeElement element = (TypeElement) declared.asElement();
        if (isRecord(type)) {
            List<RowClass.Property> components = components(element);
            List<Integer> inOrder =
                    IntStream.range(0, components.size()).boxed().toList();
            return new RowClass(components, new Construction.Call(declared, null, inOrder, List.of()));
        }
        for (TypeElement supertype : Mirrors.hierarchy(element)) {
            MissingType.check(supertype.getSuperclass());
        }
        PropertyFinder found = new PropertyFinder(element, mirrors);
        for (RowClass.Property property : found.properties()) {
            mirrors.typeIn(declared, property.element());
            mirrors.mention(Objects.requireNonNullElse(property.reader(), property.element()));
        }
        return new RowClass(found.properties(), new ConstructionFinder(declared, found, mirrors).find());
    }

    /** The properties alone, which never waits for a missing type. There are none unless the type is a row class. */
    public static List<RowClass.Property> properties(TypeMirror type, Mirrors mirrors) {
        if (!isRowClass(type)) {
            return List.of();
        }
        TypeElement element = Objects.requireNonNull(Mirrors.elementOf(type));
        return isRecord(type) ? components(element) : new PropertyFinder(element, mirrors).properties();
    }

    public static List<RowClass.Property> components(TypeElement record) {
        List<RowClass.Property> properties = new ArrayList<>();
        for (Element component : record.getRecordComponents()) {
            Stream<? extends Element> parameters = ElementFilter.constructorsIn(record.getEnclosedElements()).stream()
                    .flatMap(constructor -> constructor.getParameters().stream())
                    .filter(parameter -> parameter.getSimpleName().equals(component.getSimpleName()));
            List<Element> carriers = new ArrayList<>(List.of(component));
            behind(component).forEach(carriers::add);
            parameters.forEach(carriers::add);
            properties.add(new RowClass.Property(
                    component.getSimpleName().toString(), component, component, false, List.copyOf(carriers)));
        }
        return List.copyOf(properties);
    }

    /**
     * The field and the accessor behind a record component; nothing for any other member. They are found by name, because
     * {@code getAccessor()} can be null.
     */
    static Stream<? extends Element> behind(Element member) {
        if (!isComponent(member)) {
            return Stream.empty();
        }
        return Mirrors.ownerOf(member).getEnclosedElements().stream()
                .filter(other -> other.getSimpleName().equals(member.getSimpleName()))
                .filter(other -> other instanceof ExecutableElement method
                        ? method.getParameters().isEmpty()
                        : other.getKind() == ElementKind.FIELD);
    }
}
