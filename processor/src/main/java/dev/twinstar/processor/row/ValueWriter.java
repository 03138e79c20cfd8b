package dev.twinstar.processor.row;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import dev.twinstar.Converter;
import dev.twinstar.processor.emit.Instances;
import dev.twinstar.processor.emit.Members;
import dev.twinstar.processor.emit.Names;
import dev.twinstar.processor.read.RowClass;
import dev.twinstar.runtime.internal.value.BuiltInType;
import dev.twinstar.runtime.spi.JsonType;
import dev.twinstar.runtime.spi.Row;
import dev.twinstar.runtime.spi.ValueType;
import dev.twinstar.runtime.spi.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/** Writes the {@code ValueType} of a mapping, as a constant unless it is built in, and the code that reads one. */
public final class ValueWriter {
    private final Members members;

    public ValueWriter(Members members) {
        this.members = members;
    }

    public CodeBlock valueType(Mapping mapping) {
        if (mapping instanceof Mapping.BuiltIn builtIn) {
            return CodeBlock.of("$T.$L", Values.class, builtIn.constant());
        }
        if (mapping instanceof Mapping.Any any && any.added().isEmpty()) {
            return CodeBlock.of("$T.OBJECT", Values.class);
        }
        TypeName type = ParameterizedTypeName.get(ClassName.get(ValueType.class), mapping.type());
        return members.constant(name(mapping.type()), type, initializer(mapping));
    }

    /** Reads a value from {@code row}. */
    public CodeBlock read(Value value, int column) {
        TypeKind kind = value.declared().getKind();
        BuiltInType stored = getterType(value);
        if (stored != null) {
            CodeBlock getter = CodeBlock.of("row.$L($L)", stored.getter(kind.isPrimitive()), column);
            return asDeclared(value, column, converted(value.mapping(), column, getter, false));
        }
        CodeBlock type = valueType(value.mapping());
        return kind.isPrimitive()
                ? CodeBlock.of("row.require($L, $L, $L)", column, type, zero(kind))
                : asDeclared(value, column, CodeBlock.of("row.get($L, $L)", column, type));
    }

    static CodeBlock asDeclared(Value value, int column, CodeBlock nullable) {
        if (value.nonNull()) {
            return CodeBlock.of("row.<$T>nonNull($L, $L)", value.mapping().type(), column, nullable);
        }
        return value.optional() ? CodeBlock.of("$T.ofNullable($L)", Optional.class, nullable) : nullable;
    }

    /** The built-in type whose getter reads the value before any conversion; null if its {@code ValueType} must read it. */
    static @Nullable BuiltInType getterType(Value value) {
        boolean primitive = value.declared().getKind().isPrimitive();
        Mapping mapping = value.mapping();
        while (!primitive && storedAs(mapping) != null) {
            mapping = storedAs(mapping);
        }
        return mapping instanceof Mapping.BuiltIn type && type.builtIn().getter(primitive) != null
                ? type.builtIn()
                : null;
    }

    private static @Nullable Mapping storedAs(@Nullable Mapping mapping) {
        if (mapping instanceof Mapping.Converted converted) {
            return converted.stored();
        } else if (mapping instanceof Mapping.Wrapped wrapped) {
            return wrapped.stored();
        }
        return mapping instanceof Mapping.ByName ? new Mapping.BuiltIn(BuiltInType.STRING) : null;
    }

    /** Writes the conversions around what a getter gives, where the JIT can inline them as it would code written by hand. */
    CodeBlock converted(Mapping mapping, int column, CodeBlock getter, boolean primitiveLong) {
        Mapping stored = storedAs(mapping);
        if (stored == null) {
            return getter;
        } else if (primitiveLong && stored instanceof Mapping.BuiltIn) {
            // Box the value, so that Java picks the same constructor as for Type::new.
            CodeBlock conversion = mapping instanceof Mapping.Wrapped wrapped && !wrapped.optional()
                    ? CodeBlock.of(
                            "stored -> new $L($T.valueOf(stored))",
                            MapperWriter.constructed(wrapped.type()),
                            Long.class)
                    : conversion(mapping);
            return CodeBlock.of("row.<$T>convertLong($L, $L, $L)", mapping.type(), column, getter, conversion);
        }
        // Without the type arguments the result would fit any parameter, and a record's second constructor would be
        // ambiguous.
        return CodeBlock.of(
                "row.<$T, $T>convert($L, $L, $L)",
                stored.type(),
                mapping.type(),
                column,
                converted(stored, column, getter, primitiveLong),
                conversion(mapping));
    }

    private CodeBlock conversion(Mapping mapping) {
        if (mapping instanceof Mapping.Converted converted) {
            return CodeBlock.of("stored -> $L.fromDatabase(stored)", converter(converted));
        } else if (mapping instanceof Mapping.Wrapped wrapped) {
            return constructor(wrapped);
        }
        return members.constant(
                name(mapping.type()) + "ByName",
                ParameterizedTypeName.get(ClassName.get(Function.class), ClassName.get(String.class), mapping.type()),
                CodeBlock.of("$T.byName($T.values())", Values.class, mapping.type()));
    }

    /** Its type is the interface, so that an overload in the converter's class cannot be chosen. */
    private CodeBlock converter(Mapping.Converted converted) {
        return members.constant(
                converted.converter().simpleName(),
                ParameterizedTypeName.get(
                        ClassName.get(Converter.class),
                        converted.type(),
                        converted.stored().type()),
                converted.instance());
    }

    private static CodeBlock constructor(Mapping.Wrapped wrapped) {
        return wrapped.optional()
                ? CodeBlock.of(
                        "stored -> new $L($T.of(stored))", MapperWriter.constructed(wrapped.type()), Optional.class)
                : CodeBlock.of("$T::new", raw(wrapped.type()));
    }

    private static String zero(TypeKind primitive) {
        return primitive == TypeKind.BOOLEAN
                ? "false"
                : primitive == TypeKind.INT ? "0" : "(" + primitive.name().toLowerCase(Locale.ROOT) + ") 0";
    }

    private CodeBlock initializer(Mapping mapping) {
        if (mapping instanceof Mapping.Converted converted) {
            return CodeBlock.of("$L.convert($L)", valueType(converted.stored()), converter(converted));
        } else if (mapping instanceof Mapping.Wrapped wrapped) {
            return wrapped(wrapped);
        } else if (mapping instanceof Mapping.Many many) {
            return many(many);
        } else if (mapping instanceof Mapping.Fields record) {
            return fields(record);
        } else if (mapping instanceof Mapping.Keyed map) {
            return CodeBlock.of("$T.mapOf($L, $L)", Values.class, valueType(map.key()), valueType(map.value()));
        } else if (mapping instanceof Mapping.Nested nested) {
            return CodeBlock.of("$T.nested($L)", Values.class, valueType(nested.collection()));
        } else if (mapping instanceof Mapping.Document) {
            return CodeBlock.of("$T.json(new $T<$T>() {})", Values.class, JsonType.class, mapping.type());
        } else if (mapping instanceof Mapping.Member member) {
            return CodeBlock.of(
                    "$L.from($L)",
                    valueType(member.stored()),
                    accessor(raw(member.type()), member.property(), member.optional()));
        } else if (mapping instanceof Mapping.Tuple tuple) {
            return listing("tupleOf", tuple.members().stream().map(this::initializer));
        } else if (mapping instanceof Mapping.Any any) {
            return listing(
                    "objectWith",
                    any.added().stream()
                            .map(added -> CodeBlock.of(
                                    "$T.entry($T.class, $L)", Map.class, raw(added.type()), valueType(added))));
        }
        return CodeBlock.of("$T.enumOf($T.values())", Values.class, mapping.type());
    }

    private CodeBlock fields(Mapping.Fields record) {
        List<CodeBlock> reads = new ArrayList<>();
        List<CodeBlock> fields = new ArrayList<>();
        for (RecordModel.Field field : record.components()) {
            Value value = field.value();
            reads.add(read(value, reads.size() + 1));
            fields.add(CodeBlock.of(
                    "$T.entry($S, $L.<$T>from($L))",
                    Map.class,
                    field.column().name(),
                    valueType(value.mapping()),
                    record.type(),
                    accessor(record.type(), field.property(), value.optional())));
        }
        CodeBlock body = Instances.returning(record.construction(), reads, new Names(List.of("row", "stored")));
        String mapper = members.method(
                List.of(record.type(), body),
                "read" + name(record.type()) + "Fields",
                method -> method.returns(record.type())
                        .addParameter(Row.class, "row")
                        .addCode(body));
        return CodeBlock.of(
                "$T.recordOf($>$>\n$T::$N,\n$T.of($>$>$L$<$<))$<$<",
                Values.class,
                members.owner(),
                mapper,
                List.class,
                Members.arguments(fields));
    }

    private static CodeBlock listing(String factory, Stream<CodeBlock> items) {
        return CodeBlock.of(
                "$T.$L($T.of($>$>$L$<$<))", Values.class, factory, List.class, Members.arguments(items.toList()));
    }

    private CodeBlock wrapped(Mapping.Wrapped wrapped) {
        if (!wrapped.readable()) {
            return part(wrapped.type(), wrapped.component(), wrapped.optional(), wrapped.stored());
        }
        return CodeBlock.of(
                "$L.map($L, $L)",
                valueType(wrapped.stored()),
                constructor(wrapped),
                accessor(raw(wrapped.type()), wrapped.component(), wrapped.optional()));
    }

    private CodeBlock part(TypeName record, String component, boolean optional, Mapping stored) {
        return CodeBlock.of("$L.from($L)", valueType(stored), accessor(raw(record), component, optional));
    }

    private static CodeBlock accessor(TypeName row, RowClass.Property property, boolean optional) {
        String getter = property.getter();
        return getter != null
                ? accessor(row, getter, optional)
                : CodeBlock.of("($T value) -> value.$L$L", row, property.access(), optional ? ".orElse(null)" : "");
    }

    private static CodeBlock accessor(TypeName record, String component, boolean optional) {
        return optional
                ? CodeBlock.of("value -> value.$N().orElse(null)", component)
                : CodeBlock.of("$T::$N", record, component);
    }

    private CodeBlock many(Mapping.Many many) {
        CodeBlock element = valueType(many.element());
        return switch (many.container()) {
            case LIST -> CodeBlock.of("$T.listOf($L)", Values.class, element);
            case SET -> CodeBlock.of("$T.setOf($L)", Values.class, element);
            case ITERABLE -> CodeBlock.of("$T.iterableOf($L)", Values.class, element);
            case ARRAY -> CodeBlock.of("$T.arrayOf($L, $T::new)", Values.class, element, many.type());
        };
    }

    private static TypeName raw(TypeName type) {
        return type instanceof ParameterizedTypeName generic ? generic.rawType() : type;
    }

    /** A name for a type's constant: {@code List<Tier>} gives {@code TierList}. */
    public static String name(TypeName type) {
        if (type instanceof ParameterizedTypeName generic) {
            return name(generic.typeArguments().get(0)) + generic.rawType().simpleName();
        } else if (type instanceof ArrayTypeName array) {
            return name(array.componentType().box()) + "Array";
        } else if (type instanceof WildcardTypeName wildcard) {
            return name(wildcard.upperBounds().get(0));
        }
        return type.box() instanceof ClassName named ? named.simpleName() : "Value";
    }
}
