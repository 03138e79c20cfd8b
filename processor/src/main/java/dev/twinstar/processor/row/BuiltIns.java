package dev.twinstar.processor.row;

import javax.lang.model.type.ArrayType;
import java.util.Arrays;
import dev.twinstar.processor.read.Mirrors;
import org.jspecify.annotations.Nullable;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import dev.twinstar.runtime.internal.value.BuiltInType;

/** Finds the {@link BuiltInType} of a declared type. */
final class BuiltIns {
    private BuiltIns() {}

    static @Nullable Mapping find(TypeMirror boxed) {
        if (boxed instanceof ArrayType array && array.getComponentType().getKind() == TypeKind.BYTE) {
            return new Mapping.BuiltIn(BuiltInType.BYTES);
        }
        return Arrays.stream(BuiltInType.values())
                .filter(type -> Mirrors.is(boxed, type.javaType()))
                .map(Mapping.BuiltIn::new)
                .findFirst()
                .orElse(null);
    }
}
