package dev.twinstar.processor.read;

import dev.twinstar.processor.diagnostic.Display;
import java.util.Objects;
import java.util.stream.Stream;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;

/** Stops work on a type that refers to something not yet there, which another processor may still generate. */
public final class MissingType extends RuntimeException {
    private static final long serialVersionUID = 1;

    MissingType(String what) {
        super(what, null, false, false);
    }

    /** Throws unless the type and everything in it is resolved. */
    public static void check(TypeMirror type) {
        switch (type.getKind()) {
            case ERROR -> throw new MissingType(Display.type(type));
            case DECLARED -> ((DeclaredType) type).getTypeArguments().forEach(MissingType::check);
            case ARRAY -> check(((ArrayType) type).getComponentType());
            case WILDCARD ->
                Stream.of(((WildcardType) type).getExtendsBound(), ((WildcardType) type).getSuperBound())
                        .filter(Objects::nonNull)
                        .forEach(MissingType::check);
            default -> {}
        }
    }
}
