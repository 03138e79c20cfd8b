package dev.twinstar.processor.row;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.twinstar.processor.emit.Instances;
import dev.twinstar.processor.emit.Members;
import dev.twinstar.processor.emit.Names;
import dev.twinstar.runtime.internal.value.BuiltInType;
import dev.twinstar.runtime.spi.Cursor;
import dev.twinstar.runtime.spi.Direct;
import dev.twinstar.runtime.spi.Row;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Writes a flat record's mapper in plain JDBC. A value costs H2 about 7 ns, so even a thin {@code Row} between the mapper and the
 * driver adds a fifth. All the driver's getters are called first, so that none can fail after a user's converter has run.
 */
final class DirectWriter {
    private final Members members;
    private final ValueWriter values;

    DirectWriter(Members members, ValueWriter values) {
        this.members = members;
        this.values = values;
    }

    /** Nothing for a record that has nested records, or no column that a getter of the driver reads. */
    Optional<CodeBlock> direct(RecordModel record) {
        // A local must not hide the package of a class that has to be written in full.
        String ownPackage = members.owner().canonicalName().split("\\.", -1)[0];
        Names locals =
                new Names(Stream.of("results", "cursor", "row", "stored", "java", "dev", "com", "org", ownPackage)
                        .distinct()
                        .toList());
        CodeBlock.Builder code = CodeBlock.builder();
        List<CodeBlock> arguments = new ArrayList<>();
        List<CodeBlock> types = new ArrayList<>();
        boolean usesRow = false;
        for (RecordModel.Component component : record.components()) {
            if (!(component instanceof RecordModel.Field field) || field.role().gathered()) {
                return Optional.empty();
            }
            Value value = field.value();
            int column = arguments.size() + 1;
            BuiltInType stored = ValueWriter.getterType(value);
            usesRow |= stored == null || value.nonNull() || !(value.mapping() instanceof Mapping.BuiltIn);
            types.add(CodeBlock.of("$T.class", stored == null ? ClassName.get(Object.class) : typeOfGetter(stored)));
            arguments.add(
                    stored == null
                            ? values.read(value, column)
                            : read(value, stored, column, locals, field.name(), code));
        }
        if (code.isEmpty()) {
            return Optional.empty();
        }
        if (usesRow) {
            code.addStatement("$T row = cursor.row()", Row.class);
        }
        TypeName type = TypeName.get(record.type());
        CodeBlock body = code.add(Instances.returning(record.construction(), arguments, locals))
                .build();
        String mapper = members.method(
                List.of(type, body),
                "read" + record.name() + "Directly",
                method -> method.addJavadoc(
                                "Serves when all columns are there, in order, and of the types that these getters expect.\n")
                        .returns(type)
                        .addParameter(ResultSet.class, "results")
                        .addParameter(Cursor.class, "cursor")
                        .addException(SQLException.class)
                        .addCode(body));
        return Optional.of(CodeBlock.of(
                "$T.of($T::$N,$W$L)", Direct.class, members.owner(), mapper, CodeBlock.join(types, ",$W")));
    }

    private static TypeName typeOfGetter(BuiltInType stored) {
        TypeName type = TypeName.get(stored.javaType());
        return stored.getter(true) == null ? type : type.unbox();
    }

    /** Reads a column into a local, and gives the property's value. */
    private CodeBlock read(
            Value value, BuiltInType stored, int column, Names locals, String name, CodeBlock.Builder code) {
        TypeName type = typeOfGetter(stored);
        String local = locals.variable(Character.toLowerCase(name.charAt(0)) + name.substring(1));
        CodeBlock getter = stored.javaType().getPackageName().equals("java.time")
                ? CodeBlock.of("results.getObject($L, $T.class)", column, type)
                : CodeBlock.of("results.$L($L)", stored.getter(type.isPrimitive()), column);
        boolean required = value.declared().getKind().isPrimitive();
        code.addStatement(
                "$T $N = $L",
                type,
                local,
                required ? CodeBlock.of("$T.notNull(results, $L)", Direct.class, getter) : getter);
        CodeBlock argument =
                values.converted(value.mapping(), column, CodeBlock.of("$N", local), type.equals(TypeName.LONG));
        if (type.isPrimitive() && !required) {
            // A box that may be null would be allocated even if it is only converted.
            String absent = locals.variable(local + "IsNull");
            code.addStatement("boolean $N = results.wasNull()", absent);
            argument = CodeBlock.of("$N ? null : $L", absent, argument);
        }
        return ValueWriter.asDeclared(value, column, argument);
    }
}
