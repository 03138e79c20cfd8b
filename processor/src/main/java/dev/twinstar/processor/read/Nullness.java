package dev.twinstar.processor.read;

import dev.twinstar.processor.diagnostic.Message;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Finds an annotation named {@code Nullable}, from any library, on a parameter or a method's result. */
public final class Nullness {
    private static final int RESULT = -1;

    private final Mirrors mirrors;
    private final ClassFileNullness classFiles;

    public Nullness(Mirrors mirrors) {
        this.mirrors = mirrors;
        this.classFiles = new ClassFileNullness(mirrors);
    }

    /** The annotation as the compiler shows it, whether it is on the declaration or on the type. */
    public static Optional<TypeElement> annotation(Element element) {
        TypeMirror type = element instanceof ExecutableElement method ? method.getReturnType() : element.asType();
        return Stream.concat(type.getAnnotationMirrors().stream(), element.getAnnotationMirrors().stream())
                .map(mirror -> (TypeElement) mirror.getAnnotationType().asElement())
                .filter(annotation -> annotation.getSimpleName().contentEquals("Nullable"))
                .findFirst();
    }

    public boolean ofResult(ExecutableElement method) {
        if (annotation(method).isPresent()) {
            return true;
        }
        Optional<Boolean> hidden = hidden(method, RESULT);
        if (hidden.isEmpty()) {
            mirrors.report()
                    .add(
                            method,
                            Message.NULLNESS_UNKNOWN,
                            Mirrors.ownerOf(method).getSimpleName(),
                            method.getSimpleName());
        }
        return hidden.orElse(false);
    }

    /** For a record component, a getter or a field. */
    public boolean ofMember(Element member) {
        if (member instanceof ExecutableElement getter) {
            return annotation(getter).isPresent() || hidden(getter, RESULT).orElse(false);
        }
        // An annotation that cannot stand on a component goes to its field or accessor.
        return annotation(member).isPresent() || RowClassReader.behind(member).anyMatch(this::ofMember);
    }

    /** Whether the property is declared nullable, in any of the places that carry its annotations. */
    public boolean ofProperty(RowClass.Property property) {
        Element element = property.element();
        if (RowClassReader.isComponent(element)) {
            return ofMember(element);
        }
        return property.unwraps()
                || property.carriers().stream().anyMatch(this::ofMember)
                || (element.getKind() == ElementKind.FIELD && isHidden(element) && classFiles.isNullable(element));
    }

    /** Lombok's {@code @NonNull} counts too, since the code that it generates throws for null. */
    public boolean isNonNull(RowClass.Property property, TypeMirror type) {
        return type.getKind().isPrimitive()
                || Kotlin.isNonNull(property)
                || Annotated.findNamed(property.element(), "lombok.NonNull") != null
                || (isNonNull(property.element(), type) && !ofProperty(property));
    }

    /** Whether a component or a method's result cannot be null: as a primitive, in Kotlin, or under {@code @NullMarked}. */
    public boolean isNonNull(Element member, TypeMirror type) {
        TypeMirror declared = member instanceof ExecutableElement method ? method.getReturnType() : member.asType();
        return type.getKind().isPrimitive()
                || Kotlin.isNonNull(member)
                || (declared.getKind() != TypeKind.TYPEVAR && isNullMarked(member) && !ofMember(member));
    }

    /** Whether the property's one type argument, as in {@code Change<String>}, is certain to rule out null. */
    public boolean hasNonNullArgument(RowClass.Property property) {
        Element element = property.element();
        return isNullMarked(element)
                && Stream.of(Stream.of(element), RowClassReader.behind(element), property.carriers().stream())
                        .<Element>flatMap(members -> members)
                        .noneMatch(this::mayHaveNullArgument);
    }

    private boolean mayHaveNullArgument(Element member) {
        TypeMirror type = member instanceof ExecutableElement getter ? getter.getReturnType() : member.asType();
        if (!(type instanceof DeclaredType generic)
                || generic.getTypeArguments().isEmpty()) {
            return type.getKind() == TypeKind.TYPEVAR;
        }
        TypeMirror argument = mirrors.firstArgument(type);
        boolean inClassFile = (member.getKind() == ElementKind.FIELD || member.getKind() == ElementKind.METHOD)
                && isHidden(member)
                && classFiles.hasNullableArgument(member).orElse(true);
        return inClassFile
                || argument.getKind() == TypeKind.TYPEVAR
                || argument.getAnnotationMirrors().stream()
                        .anyMatch(mirror -> mirror.getAnnotationType()
                                .asElement()
                                .getSimpleName()
                                .contentEquals("Nullable"));
    }

    private static boolean isNullMarked(@Nullable Element element) {
        if (element == null) {
            return false;
        }
        List<String> annotations = element.getAnnotationMirrors().stream()
                .map(mirror ->
                        mirror.getAnnotationType().asElement().getSimpleName().toString())
                .toList();
        return !annotations.contains("NullUnmarked")
                && (annotations.contains("NullMarked") || isNullMarked(element.getEnclosingElement()));
    }

    boolean ofParameter(ExecutableElement method, int index) {
        return annotation(method.getParameters().get(index)).isPresent()
                || hidden(method, index).orElse(false);
    }

    private Optional<Boolean> hidden(ExecutableElement method, int index) {
        return isHidden(method) ? classFiles.isNullable(method, index) : Optional.of(false);
    }

    /** Before JDK 22, javac does not show the type annotations of a class file. */
    private boolean isHidden(Element member) {
        return !mirrors.hasSource(member) && Runtime.version().feature() < 22;
    }
}
