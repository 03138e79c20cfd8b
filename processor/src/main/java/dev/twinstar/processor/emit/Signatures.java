package dev.twinstar.processor.emit;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.model.Parameter;
import dev.twinstar.processor.read.Nullness;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;
import java.util.List;
import java.util.function.Predicate;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;

/** The signatures of methods that are made from a user's. */
public final class Signatures {
    private Signatures() {}

    /** With {@code passesChecked}, it declares the exceptions that the user's method does. */
    public static MethodSpec.Builder overriding(Method method, boolean passesChecked) {
        return like(method, method.name(), List.of(), passesChecked)
                .addAnnotation(Override.class)
                .addModifiers(Modifier.PUBLIC)
                .varargs(method.element().isVarArgs());
    }

    /** A private method with more parameters in front. */
    public static MethodSpec.Builder hidden(Method method, String name, List<ParameterSpec> first) {
        return like(method, name, first, true).addModifiers(Modifier.PRIVATE);
    }

    /** The same, for a method that runs none of the user's method's body, and so throws none of its checked exceptions. */
    public static MethodSpec.Builder hiddenUnchecked(Method method, String name, List<ParameterSpec> first) {
        return like(method, name, first, false).addModifiers(Modifier.PRIVATE);
    }

    /** The same, with only some of the user's parameters. */
    public static MethodSpec.Builder hiddenUnchecked(
            Method method, String name, List<ParameterSpec> first, Predicate<Parameter> kept) {
        return like(method, name, first, false, kept).addModifiers(Modifier.PRIVATE);
    }

    private static MethodSpec.Builder like(
            Method method, String name, List<ParameterSpec> first, boolean passesChecked) {
        return like(method, name, first, passesChecked, parameter -> true);
    }

    private static MethodSpec.Builder like(
            Method method, String name, List<ParameterSpec> first, boolean passesChecked, Predicate<Parameter> kept) {
        MethodSpec.Builder builder = MethodSpec.methodBuilder(name)
                .addTypeVariables(method.type().getTypeVariables().stream()
                        .map(Signatures::variable)
                        .toList())
                .returns(annotated(method.type().getReturnType(), method.element()))
                .addParameters(first);
        if (passesChecked) {
            method.type().getThrownTypes().forEach(thrown -> builder.addException(TypeName.get(thrown)));
        }
        for (Parameter parameter : method.parameters().stream().filter(kept).toList()) {
            builder.addParameter(annotated(parameter.type(), parameter.element()), parameter.javaName());
        }
        return builder;
    }

    /** JavaPoet would take the bounds from the declaration, where an inherited method's still name the base's variables. */
    private static TypeVariableName variable(TypeVariable variable) {
        TypeMirror bound = variable.getUpperBound();
        List<? extends TypeMirror> bounds =
                bound.getKind() == TypeKind.INTERSECTION ? ((IntersectionType) bound).getBounds() : List.of(bound);
        return TypeVariableName.get(
                variable.asElement().getSimpleName().toString(),
                bounds.stream().map(TypeName::get).toArray(TypeName[]::new));
    }

    /** Keeps a {@code @Nullable} that is a type annotation, which a nullness checker would otherwise miss. */
    private static TypeName annotated(TypeMirror type, Element declaration) {
        TypeName name = TypeName.get(type);
        return Nullness.annotation(declaration)
                .filter(annotation -> !name.isPrimitive() && isTypeUse(annotation))
                .map(annotation -> name.annotated(
                        AnnotationSpec.builder(ClassName.get(annotation)).build()))
                .orElse(name);
    }

    private static boolean isTypeUse(TypeElement annotation) {
        Target target = annotation.getAnnotation(Target.class);
        return target != null && List.of(target.value()).contains(ElementType.TYPE_USE);
    }
}
