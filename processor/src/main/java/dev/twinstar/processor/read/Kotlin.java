package dev.twinstar.processor.read;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Report;
import dev.twinstar.processor.model.Parameter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.util.ElementFilter;

/** What Kotlin means by a declaration, where Java's view of it says less or something else. For Java's own, it adds nothing. */
public final class Kotlin {
    private static final String BODIES = "DefaultImpls";

    private Kotlin() {}

    public static boolean declares(Element element) {
        return KotlinClass.declares(element);
    }

    /** Whether a property, parameter or result has a type without {@code ?}. Java's {@code @NotNull} is no such promise. */
    public static boolean isNonNull(Element element) {
        return element.getAnnotationMirrors().stream()
                        .anyMatch(mirror -> new Annotated(element, mirror)
                                .qualifiedName()
                                .equals("org.jetbrains.annotations.NotNull"))
                && declares(element);
    }

    /** The field of a {@code lateinit} property has no annotation, but its getter has. */
    public static boolean isNonNull(RowClass.Property property) {
        return isNonNull(property.element()) || (property.reader() != null && isNonNull(property.reader()));
    }

    /** Whether a function returns a {@code List<T>} or the like, and not a {@code List<T?>}. */
    public static boolean hasNonNullElements(ExecutableElement method) {
        List<KotlinClass.Function> functions = functions(method);
        return !functions.isEmpty() && functions.stream().allMatch(KotlinClass.Function::nonNullElements);
    }

    /** A class file has no names of parameters, and a stub has none that is a keyword of Java. */
    static Optional<String> parameterName(ExecutableElement method, int index) {
        List<String> names = functions(method).stream()
                .map(function -> function.parameters().get(index))
                .distinct()
                .toList();
        return names.size() == 1 ? Optional.of(names.get(0)) : Optional.empty();
    }

    /** The functions that a method can be: several, if overloads differ only in their types. */
    private static List<KotlinClass.Function> functions(ExecutableElement method) {
        return KotlinClass.of(Mirrors.ownerOf(method)).stream()
                .flatMap(owner -> owner.functions().stream())
                .filter(function -> method.getSimpleName().contentEquals(function.jvmName())
                        && function.parameters().size()
                                == method.getParameters().size())
                .filter(function -> IntStream.range(0, function.parameters().size())
                        .allMatch(i -> mayBe(
                                method.getParameters().get(i).getSimpleName().toString(),
                                function.parameters().get(i))))
                .toList();
    }

    private static boolean mayBe(String inJava, String inKotlin) {
        return inJava.equals(inKotlin) || Parameter.isMadeUp(inJava) || !SourceVersion.isName(inKotlin);
    }

    /** The expression for an {@code object} or a companion. */
    static Optional<CodeBlock> instance(TypeElement type) {
        // A companion is in a field of the class around it, which has the companion's name.
        return KotlinClass.of(type)
                .filter(kotlin -> kotlin.isObject() || kotlin.isCompanion())
                .map(kotlin -> kotlin.isObject()
                        ? CodeBlock.of("$T.INSTANCE", ClassName.get(type))
                        : CodeBlock.of("$T.$L", ClassName.get(Mirrors.ownerOf(type)), type.getSimpleName()));
    }

    /**
     * The class with the body of an interface's function, under {@code -jvm-default=disable}. The function is then abstract to
     * Java, and each class that implements it has to call a static method there.
     */
    public static Optional<TypeElement> classWithBody(ExecutableElement method) {
        if (!method.getModifiers().contains(Modifier.ABSTRACT)) {
            return Optional.empty();
        }
        TypeElement owner = Mirrors.ownerOf(method);
        List<String> parameters = Stream.concat(Stream.of(erasure(owner.asType())), erasures(method).stream())
                .toList();
        return ElementFilter.typesIn(owner.getEnclosedElements()).stream()
                .filter(Kotlin::holdsBodies)
                .filter(bodies -> ElementFilter.methodsIn(bodies.getEnclosedElements()).stream()
                        .anyMatch(body -> body.getSimpleName().equals(method.getSimpleName())
                                && erasures(body).equals(parameters)))
                .findFirst();
    }

    /** Whether kotlinc made the class for an interface's bodies. Its methods have copies of their annotations. */
    public static boolean holdsBodies(TypeElement type) {
        return type.getSimpleName().contentEquals(BODIES) && KotlinClass.declares(type.getEnclosingElement());
    }

    /** The qualified names of the erased types of the parameters. */
    static List<String> erasures(ExecutableElement method) {
        return method.getParameters().stream()
                .map(parameter -> erasure(parameter.asType()))
                .toList();
    }

    private static String erasure(TypeMirror type) {
        TypeElement element = Mirrors.elementOf(type);
        return switch (type.getKind()) {
            case ARRAY -> erasure(((ArrayType) type).getComponentType()) + "[]";
            case TYPEVAR -> erasure(((TypeVariable) type).getUpperBound());
            case INTERSECTION -> erasure(((IntersectionType) type).getBounds().get(0));
            default ->
                element == null
                        ? type.getKind().name().toLowerCase(Locale.ROOT)
                        : element.getQualifiedName().toString();
        };
    }

    /**
     * Reports the members of an interface that a class written in Java cannot implement. A stub leaves most of them out, so that a
     * {@code @Transaction} on one would otherwise be ignored.
     */
    static void checkImplementable(TypeElement type, Report report) {
        KotlinClass kotlin = KotlinClass.of(type).orElse(null);
        if (kotlin == null) {
            return;
        }
        for (KotlinClass.Function function : kotlin.functions()) {
            if (!mayNeedCode(kotlin, function.flags())) {
                continue;
            }
            if (function.isSuspend()) {
                report.add(type, Message.KOTLIN_SUSPEND, function.name());
            } else if (!SourceVersion.isName(function.name())) {
                report.add(type, Message.KOTLIN_NAME, function.name());
            } else if (!function.jvmName().equals(function.name())) {
                report.add(type, Message.KOTLIN_VALUE_FUNCTION, function.name());
            }
        }
        for (KotlinClass.Property property : kotlin.properties()) {
            String getter = property.getter();
            if (getter != null && !SourceVersion.isName(getter) && mayNeedCode(kotlin, property.flags())) {
                report.add(type, Message.KOTLIN_VALUE_FUNCTION, property.name());
            }
        }
    }

    private static boolean mayNeedCode(KotlinClass owner, KotlinClass.Flags member) {
        return !member.isPrivate() && (member.isAbstract() || member.hasAnnotations() || !owner.hasDefaultMethods());
    }
}
