package dev.twinstar.processor.row;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.twinstar.processor.emit.Members;
import dev.twinstar.runtime.spi.Cursor;
import dev.twinstar.runtime.spi.Direct;
import dev.twinstar.runtime.spi.Row;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Writes a flat record's mapper in plain JDBC. Reading through a {@code Row}, which also serves engines, narrowed results
 * and columns of other types, takes an eighth longer where the driver is fast.
 */
final class DirectWriter {
    /** By the constant of the type. */
    private static final Map<String, Class<?>> TYPES = Map.of(
            "BOOLEAN", boolean.class,
            "INT", int.class,
            "LONG", long.class,
            "DOUBLE", double.class,
            "STRING", String.class,
            "BIG_DECIMAL", BigDecimal.class,
            "LOCAL_DATE", LocalDate.class,
            "LOCAL_DATE_TIME", LocalDateTime.class);

    private final Members members;
    private final ValueWriter values;

    DirectWriter(Members members, ValueWriter values) {
        this.members = members;
        this.values = values;
    }

    /** Nothing for a record that would gain little. */
    Optional<CodeBlock> direct(RecordModel record) {
        List<Value> fields = record.components().stream()
                .filter(RecordModel.Field.class::isInstance)
                .map(field -> ((RecordModel.Field) field).value())
                .toList();
        List<Class<?>> types =
                fields.stream().<Class<?>>map(DirectWriter::typeOf).toList();
        int others = Collections.frequency(types, Object.class);
        if (fields.size() < record.components().size() || others * 2 >= types.size()) {
            return Optional.empty();
        }
        TypeName type = TypeName.get(record.type());
        CodeBlock.Builder code = CodeBlock.builder();
        if (others > 0) {
            code.addStatement("$T row = cursor.row()", Row.class);
        }
        List<CodeBlock> reads = IntStream.range(0, fields.size())
                .mapToObj(i -> read(fields.get(i), i + 1))
                .toList();
        CodeBlock body = code.addStatement(
                        "return new $L($L)", MapperWriter.constructed(type), Members.arguments(reads))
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
                "$T.of($T::$N,$W$L)",
                Direct.class,
                members.owner(),
                mapper,
                types.stream().map(each -> CodeBlock.of("$T.class", each)).collect(CodeBlock.joining(",$W"))));
    }

    private static Class<?> typeOf(Value value) {
        Class<?> type = value.mapping() instanceof Mapping.BuiltIn builtIn ? TYPES.get(builtIn.constant()) : null;
        boolean lacksBoxedRead = type == boolean.class || type == double.class;
        return type == null || (lacksBoxedRead && !value.declared().getKind().isPrimitive()) ? Object.class : type;
    }

    private CodeBlock read(Value value, int column) {
        Class<?> type = typeOf(value);
        if (type == Object.class) {
            return values.read(value, column);
        }
        String name = type.getSimpleName();
        CodeBlock read = type == LocalDate.class || type == LocalDateTime.class
                ? CodeBlock.of("results.getObject($L, $T.class)", column, type)
                : CodeBlock.of("results.get$L$L($L)", Character.toUpperCase(name.charAt(0)), name.substring(1), column);
        if (type.isPrimitive()) {
            String check = value.declared().getKind().isPrimitive() ? "notNull" : "orNull";
            read = CodeBlock.of("$T.$L(results, $L)", Direct.class, check, read);
        }
        return value.optional() ? CodeBlock.of("$T.ofNullable($L)", Optional.class, read) : read;
    }
}
