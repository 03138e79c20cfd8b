package dev.twinstar.processor.read;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;

/** Reads a type as a {@link RowClass}. Only records are row classes, and only this class knows how the compiler shows one. */
public final class RowClassReader {
    private RowClassReader() {}

    public static boolean isRowClass(TypeMirror type) {
        TypeElement element = Mirrors.elementOf(type);
        return element != null && element.getKind() == ElementKind.RECORD;
    }

    /** The type must be {@linkplain #isRowClass a row class}. */
    public static RowClass read(TypeMirror type) {
        TypeElement element = Objects.requireNonNull(Mirrors.elementOf(type));
        List<RowClass.Property> properties = new ArrayList<>();
        for (Element component : element.getRecordComponents()) {
            String name = component.getSimpleName().toString();
            properties.add(new RowClass.Property(name, name, component));
        }
        return new RowClass(List.copyOf(properties), new RowClass.Constructor(element));
    }

    /**
     * The field and the accessor behind a record component; nothing for any other member. They are found by name, because
     * {@code getAccessor()} can be null.
     */
    static Stream<? extends Element> behind(Element member) {
        if (member.getKind() != ElementKind.RECORD_COMPONENT) {
            return Stream.empty();
        }
        return Mirrors.ownerOf(member).getEnclosedElements().stream()
                .filter(other -> other.getSimpleName().equals(member.getSimpleName()))
                .filter(other -> other instanceof ExecutableElement method
                        ? method.getParameters().isEmpty()
                        : other.getKind() == ElementKind.FIELD);
    }
}
