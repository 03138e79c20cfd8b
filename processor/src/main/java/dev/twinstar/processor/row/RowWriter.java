package dev.twinstar.processor.row;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.twinstar.processor.emit.Members;
import dev.twinstar.runtime.spi.Cursor;
import dev.twinstar.runtime.spi.Row;
import dev.twinstar.runtime.spi.RowReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes the {@code RowReader} for each kind of row, and the one mapper of each record. */
public final class RowWriter {
    private final Members members;
    private final ValueWriter values;

    public RowWriter(Members members, ValueWriter values) {
        this.members = members;
        this.values = values;
    }

    public CodeBlock reader(RecordModel record) {
        List<CodeBlock> arguments = new ArrayList<>();
        arguments.add(CodeBlock.of("$T::$N", members.owner(), mapper(record)));
        arguments.add(record.columns().stream()
                .map(column -> CodeBlock.of("$S", column.name().written()))
                .collect(CodeBlock.joining(",$W")));
        return reader(
                TypeName.get(record.type()), CodeBlock.of("record($>$>\n$L$<$<)", CodeBlock.join(arguments, ",\n")));
    }

    public CodeBlock reader(Value value) {
        TypeName type = value.optional()
                ? ParameterizedTypeName.get(
                        ClassName.get(Optional.class), value.mapping().type())
                : value.mapping().type();
        return reader(type, CodeBlock.of("value(row -> $L)", values.read(value, 1)));
    }

    public CodeBlock mapReader() {
        return reader(ParameterizedTypeName.get(Map.class, String.class, Object.class), CodeBlock.of("map()"));
    }

    private CodeBlock reader(TypeName row, CodeBlock factory) {
        return members.constant(
                ValueWriter.name(row) + "Row",
                ParameterizedTypeName.get(ClassName.get(RowReader.class), row),
                CodeBlock.of("$T.$L", RowReader.class, factory));
    }

    private String mapper(RecordModel record) {
        TypeName type = TypeName.get(record.type());
        return members.method(type, "read" + record.name(), method -> {
            List<CodeBlock> arguments = new ArrayList<>();
            for (RecordModel.Component component : record.components()) {
                arguments.add(values.read(component.value(), arguments.size() + 1));
            }
            method.returns(type)
                    .addParameter(Cursor.class, "cursor")
                    .addStatement("$T row = cursor.row()", Row.class)
                    .addStatement("return new $L($L)", constructed(type), Members.arguments(arguments));
        });
    }

    private static CodeBlock constructed(TypeName type) {
        return type instanceof ParameterizedTypeName generic
                ? CodeBlock.of("$T<>", generic.rawType())
                : CodeBlock.of("$T", type);
    }
}
