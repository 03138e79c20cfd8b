package dev.twinstar.processor.row;

import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.runtime.internal.value.BuiltInType;
import java.util.Arrays;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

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
