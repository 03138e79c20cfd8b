package dev.twinstar.processor.read;

import dev.twinstar.processor.diagnostic.Message;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.annotation.processing.Filer;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Finds an annotation named {@code Nullable}, from any library, on a parameter or a method's result. */
public final class Nullness {
    private static final int RESULT = -1;

    private final Mirrors mirrors;
    private final ClassFileNullness classFiles;
    private final Predicate<Element> hasSource;

    public Nullness(Mirrors mirrors, Filer filer, Predicate<Element> hasSource) {
        this.mirrors = mirrors;
        this.classFiles = new ClassFileNullness(mirrors, filer);
        this.hasSource = hasSource;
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

    /** Whether a component or a method's result is a primitive, is non-null in Kotlin, or is under {@code @NullMarked} and not nullable. */
    public boolean isNonNull(Element member, TypeMirror type) {
        TypeMirror declared = member instanceof ExecutableElement method ? method.getReturnType() : member.asType();
        return type.getKind().isPrimitive()
                || Kotlin.isNonNull(member)
                || (declared.getKind() != TypeKind.TYPEVAR && isNullMarked(member) && !ofMember(member));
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

    /** Before JDK 22, javac does not show the type annotations of a class file. */
    private Optional<Boolean> hidden(ExecutableElement method, int index) {
        return hasSource.test(method) || Runtime.version().feature() >= 22
                ? Optional.of(false)
                : classFiles.isNullable(method, index);
    }
}
