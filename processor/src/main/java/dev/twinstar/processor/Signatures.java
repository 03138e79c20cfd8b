package dev.twinstar.processor;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import dev.twinstar.processor.read.Nullness;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;

/** The types in an overriding method's signature. */
final class Signatures {
    private Signatures() {}

    /** JavaPoet would take the bounds from the declaration, where an inherited method's still name the base's variables. */
    static TypeVariableName variable(TypeVariable variable) {
        TypeMirror bound = variable.getUpperBound();
        List<? extends TypeMirror> bounds =
                bound.getKind() == TypeKind.INTERSECTION ? ((IntersectionType) bound).getBounds() : List.of(bound);
        return TypeVariableName.get(
                variable.asElement().getSimpleName().toString(),
                bounds.stream().map(TypeName::get).toArray(TypeName[]::new));
    }

    /** Keeps a {@code @Nullable} that is a type annotation, which a nullness checker would otherwise miss. */
    static TypeName annotated(TypeMirror type, Element declaration) {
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
