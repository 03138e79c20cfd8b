package dev.twinstar.processor.rule.resolve;

import dev.twinstar.Scalar;
import dev.twinstar.processor.read.Annotated;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.read.RowClass;
import dev.twinstar.processor.read.RowClassReader;
import java.util.List;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * What is compared to order values of a type: the values themselves, or the content of a {@code @Scalar} that has no order
 * of its own.
 *
 * @param component the name of the scalar's component; null for the value itself
 */
public record SortValue(TypeMirror type, @Nullable String component) {
    /** Null if the type has no order. */
    public static @Nullable SortValue of(TypeMirror type, JavaTypes java) {
        Mirrors mirrors = java.mirrors();
        if (isComparable(type, mirrors)) {
            return new SortValue(type, null);
        }
        TypeElement scalar = Mirrors.elementOf(type);
        List<RowClass.Property> components =
                scalar != null && Annotated.has(scalar, Scalar.class) && RowClassReader.isRecord(type)
                        ? RowClassReader.components(scalar)
                        : List.of();
        if (components.size() != 1) {
            return null;
        }
        TypeMirror content = mirrors.boxed(
                mirrors.typeIn((DeclaredType) type, components.get(0).element()));
        return isComparable(content, mirrors)
                ? new SortValue(content, components.get(0).name())
                : null;
    }

    private static boolean isComparable(TypeMirror type, Mirrors mirrors) {
        TypeMirror boxed = mirrors.boxed(type);
        return mirrors.types()
                .isSubtype(
                        boxed, mirrors.typeOf(Comparable.class, mirrors.types().getWildcardType(null, boxed)));
    }
}
