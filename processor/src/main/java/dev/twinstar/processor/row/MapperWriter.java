package dev.twinstar.processor.row;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.twinstar.processor.emit.Instances;
import dev.twinstar.processor.emit.Members;
import dev.twinstar.processor.emit.Names;
import dev.twinstar.processor.read.Construction;
import dev.twinstar.runtime.spi.Cursor;
import dev.twinstar.runtime.spi.Gathering;
import dev.twinstar.runtime.spi.Identity;
import dev.twinstar.runtime.spi.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.lang.model.type.TypeMirror;

/** Writes the one mapper of each record: a {@code read} method, or a {@code gather} method if it has lists. */
final class MapperWriter {
    private final Members members;
    private final ValueWriter values;

    MapperWriter(Members members, ValueWriter values) {
        this.members = members;
        this.values = values;
    }

    CodeBlock reference(RecordModel record) {
        return CodeBlock.of("$T::$N", members.owner(), mapper(record));
    }

    CodeBlock identity(RecordModel record) {
        CodeBlock.Builder code = CodeBlock.builder().add("$T.of($S)$>$>", Identity.class, record.name());
        List<Leaf> leaves = record.leaves();
        for (int i = 0; i < leaves.size(); i++) {
            Leaf leaf = leaves.get(i);
            Mapping mapping = leaf.field().value().mapping();
            if (leaf.column().id()) {
                code.add("\n.id($L, $L)", i + 1, values.valueType(mapping));
            } else if (leaf.isJoinedSingle()) {
                code.add("\n.single($S, $L, $L)", leaf.column().component(), i + 1, values.valueType(mapping));
            }
        }
        return members.constant(
                record.name() + "Identity",
                ClassName.get(Identity.class),
                code.add("$<$<").build());
    }

    private String mapper(RecordModel record) {
        TypeName type = TypeName.get(record.type());
        boolean gathers = record.gathers();
        CodeBlock.Builder code = CodeBlock.builder();
        if (record.components().stream().anyMatch(RecordModel.Field.class::isInstance)) {
            code.addStatement("$T row = cursor.row()", Row.class);
        }
        Names locals = new Names(List.of("row", "cursor", "gathering", "stored"));
        List<CodeBlock> arguments = new ArrayList<>();
        Map<Integer, CodeBlock> conditions = new HashMap<>();
        int column = 1;
        for (RecordModel.Component component : record.components()) {
            if (skipsIfUnfetched(component)) {
                conditions.put(arguments.size(), CodeBlock.of("cursor.isFetched($L)", column));
            }
            arguments.add(
                    gathers
                            ? gather(component, column, locals.variable(component.name()), code)
                            : read(component, column));
            column += component instanceof RecordModel.Nested nested
                    ? nested.record().leaves().size()
                    : 1;
        }
        Construction construction = record.construction();
        if (!gathers) {
            code.add(Instances.returning(construction, arguments, conditions, locals));
        } else if (Instances.isExpression(construction)) {
            code.addStatement(
                    "return () -> $L",
                    Instances.create(construction, arguments, locals, Members::arguments, code::addStatement));
        } else {
            code.add("return () -> {\n$>$L$<};\n", Instances.returning(construction, arguments, conditions, locals));
        }
        CodeBlock body = code.build();
        // The converters of an outer record can give one type several mappers.
        return members.method(List.of(type, body), (gathers ? "gather" : "read") + record.name(), method -> {
            method.returns(gathers ? supplier(type) : type)
                    .addParameter(Cursor.class, "cursor")
                    .addCode(body);
            if (gathers) {
                method.addParameter(Gathering.class, "gathering");
            }
        });
    }

    /** Whether the property's setter, if it has one, is left out when a narrowed call has not fetched it. */
    static boolean skipsIfUnfetched(RecordModel.Component component) {
        return component instanceof RecordModel.Field;
    }

    private CodeBlock read(RecordModel.Component component, int column) {
        if (component instanceof RecordModel.Field field) {
            return values.read(field.value(), column);
        }
        RecordModel.Nested nested = (RecordModel.Nested) component;
        return held(
                nested, isAbsent(nested, column), CodeBlock.of("$N(cursor.at($L))", mapper(nested.record()), column));
    }

    /** Reads a component into a local, and gives the argument that it will be once the lists are complete. */
    private CodeBlock gather(RecordModel.Component component, int column, String local, CodeBlock.Builder code) {
        if (component instanceof RecordModel.Field field && field.role().gathered()) {
            return gatherValues(field, column, local, code);
        }
        if (component instanceof RecordModel.Nested nested && nested.holder() == RecordModel.Holder.LIST) {
            RecordModel element = nested.record();
            TypeName list = ParameterizedTypeName.get(ClassName.get(List.class), TypeName.get(element.type()));
            code.addStatement(
                    "$T $N = gathering.$L(cursor.at($L), $L, $L)",
                    supplier(list),
                    local,
                    element.gathers() ? "listOfParents" : "list",
                    column,
                    identity(element),
                    reference(element));
            return CodeBlock.of("$N.get()", local);
        }
        if (component instanceof RecordModel.Nested nested && nested.record().gathers()) {
            CodeBlock begin = CodeBlock.of("$N(cursor.at($L), gathering)", mapper(nested.record()), column);
            boolean plain = nested.holder() == RecordModel.Holder.PLAIN;
            code.addStatement(
                    "$T $N = $L",
                    supplier(TypeName.get(nested.record().type())),
                    local,
                    plain ? begin : CodeBlock.of("$L ? null : $L", isAbsent(nested, column), begin));
            return held(nested, CodeBlock.of("$N == null", local), CodeBlock.of("$N.get()", local));
        }
        TypeMirror declared = component instanceof RecordModel.Field field
                ? field.value().declared()
                : ((RecordModel.Nested) component).declared();
        code.addStatement("$T $N = $L", TypeName.get(declared), local, read(component, column));
        return CodeBlock.of("$N", local);
    }

    /** A set is gathered as a list whose elements are their own ids, so NULL adds nothing and a repeat is not read again. */
    private CodeBlock gatherValues(RecordModel.Field field, int column, String local, CodeBlock.Builder code) {
        Value value = field.value();
        TypeName element = TypeName.get(value.declared());
        CodeBlock identity = members.constant(
                field.name() + "Identity",
                ClassName.get(Identity.class),
                CodeBlock.of("$T.of($S).id(1, $L)", Identity.class, field.name(), values.valueType(value.mapping())));
        CodeBlock body = CodeBlock.builder()
                .addStatement("$T row = cursor.row()", Row.class)
                .addStatement("return $L", values.read(value, 1))
                .build();
        String mapper = members.method(
                List.of(element, body),
                "read" + ValueWriter.name(element),
                method -> method.returns(element)
                        .addParameter(Cursor.class, "cursor")
                        .addCode(body));
        code.addStatement(
                "$T $N = gathering.list(cursor.at($L), $L, $T::$N)",
                supplier(ParameterizedTypeName.get(ClassName.get(List.class), element)),
                local,
                column,
                identity,
                members.owner(),
                mapper);
        return CodeBlock.of("new $T<$T>($N.get())", LinkedHashSet.class, element, local);
    }

    private static CodeBlock held(RecordModel.Nested nested, CodeBlock absent, CodeBlock record) {
        return switch (nested.holder()) {
            case PLAIN, LIST -> record;
            case NULLABLE -> CodeBlock.of("$L ? null : $L", absent, record);
            case OPTIONAL ->
                CodeBlock.of("$L ? $T.empty() : $T.of($L)", absent, Optional.class, Optional.class, record);
        };
    }

    private static CodeBlock isAbsent(RecordModel.Nested nested, int first) {
        List<Leaf> leaves = nested.record().leaves();
        boolean byId = nested.record().hasId();
        return CodeBlock.of(
                "cursor.allNull($L)",
                IntStream.range(0, leaves.size())
                        .filter(i -> !byId || leaves.get(i).column().id())
                        .mapToObj(i -> String.valueOf(first + i))
                        .collect(Collectors.joining(", ")));
    }

    private static TypeName supplier(TypeName type) {
        return ParameterizedTypeName.get(ClassName.get(Supplier.class), type);
    }

    static CodeBlock constructed(TypeName type) {
        return type instanceof ParameterizedTypeName generic
                ? CodeBlock.of("$T<>", generic.rawType())
                : CodeBlock.of("$T", type);
    }
}
