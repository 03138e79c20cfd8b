package dev.twinstar.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.twinstar.processor.read.MapKey;
import dev.twinstar.runtime.spi.Keying;
import java.util.List;

/** Writes the {@link Keying} of a method marked {@code @KeyedBy}. */
public final class KeyingWriter {
    private KeyingWriter() {}

    public static CodeBlock constant(MapKey key, Members members) {
        TypeName row = TypeName.get(key.row());
        TypeName value = key.grouped() ? ParameterizedTypeName.get(ClassName.get(List.class), row) : row;
        return members.constant(
                key.property().name() + "Keying",
                ParameterizedTypeName.get(ClassName.get(Keying.class), row, TypeName.get(key.type()), value),
                CodeBlock.of(
                        "$T.$L($S, row -> row.$L)",
                        Keying.class,
                        key.grouped() ? "grouped" : "unique",
                        key.property().name(),
                        key.property().access()));
    }
}
