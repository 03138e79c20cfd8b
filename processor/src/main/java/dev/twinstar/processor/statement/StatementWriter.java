package dev.twinstar.processor.statement;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.twinstar.processor.emit.Members;
import dev.twinstar.processor.emit.Names;
import dev.twinstar.processor.model.Parameter;
import dev.twinstar.processor.row.RowWriter;
import dev.twinstar.processor.row.ValueWriter;
import dev.twinstar.runtime.internal.text.Part;
import dev.twinstar.runtime.internal.text.Scope;
import dev.twinstar.runtime.internal.text.Usage;
import dev.twinstar.runtime.spi.Call;
import dev.twinstar.runtime.spi.SqlStatement;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes a statement as a constant, and the body of the method that runs it. */
public final class StatementWriter {
    /** A class file's string holds 65,535 bytes, and a character takes up to three. */
    private static final int LONGEST_STRING = 20_000;

    private final String interfaceName;
    private final Members members;
    private final ValueWriter values;
    private final RowWriter rows;

    public StatementWriter(String interfaceName, Members members) {
        this.interfaceName = interfaceName;
        this.members = members;
        this.values = new ValueWriter(members);
        this.rows = new RowWriter(members, values);
    }

    /** {@code runner} is the field through which the database is reached. */
    public CodeBlock body(StatementModel statement, String runner) {
        CodeBlock begin = CodeBlock.of("$N.call($L)", runner, constant(statement));
        if (statement.bindings().isEmpty()) {
            return end(statement.result(), begin);
        }
        List<String> taken = Stream.concat(
                        statement.method().parameters().stream().map(Parameter::javaName), statement.expressionWords())
                .toList();
        CodeBlock call = CodeBlock.of("$N", new Names(taken).variable("call"));
        CodeBlock.Builder body = CodeBlock.builder().addStatement("$T $L = $L", Call.class, call, begin);
        for (Scope.Binding<Argument> binding : statement.bindings()) {
            Argument argument = binding.value();
            body.addStatement(
                    "$L.$L($S, $L, $L)",
                    call,
                    bindMethod(binding.usage()),
                    argument.name(),
                    values.valueType(argument.mapping()),
                    SourceWriter.write(argument.source()));
        }
        return body.add(end(statement.result(), call)).build();
    }

    private static String bindMethod(Usage usage) {
        return switch (usage) {
            case VALUE -> "bind";
            case OPERAND -> "bindOperand";
            case NULL_TEST -> "bindNullTest";
            case LIST -> "bindList";
        };
    }

    private CodeBlock end(Result result, CodeBlock call) {
        CodeBlock last;
        if (result instanceof Result.Rows read) {
            CodeBlock reader = reader(read.row());
            last = switch (read.shape()) {
                case ONE -> CodeBlock.of("return $L.one($L)", call, reader);
                case NULLABLE -> CodeBlock.of("return $L.oneOrNull($L)", call, reader);
                case OPTIONAL -> CodeBlock.of("return $T.ofNullable($L.oneOrNull($L))", Optional.class, call, reader);
                case LIST -> CodeBlock.of("return $L.list($L)", call, reader);
                case SET -> CodeBlock.of("return $L.set($L)", call, reader);
            };
        } else {
            last = switch (((Result.Count) result).kind()) {
                case INT -> CodeBlock.of("return $T.toIntExact($L.update())", Math.class, call);
                case LONG -> CodeBlock.of("return $L.update()", call);
                case BOOLEAN -> CodeBlock.of("return $L.update() > 0", call);
                default -> CodeBlock.of("$L.update()", call);
            };
        }
        return CodeBlock.builder().addStatement(last).build();
    }

    private CodeBlock reader(Result.RowKind row) {
        if (row instanceof Result.RecordRow recordRow) {
            return rows.reader(recordRow.record());
        }
        return row instanceof Result.ValueRow valueRow ? rows.reader(valueRow.value()) : rows.mapReader();
    }

    private CodeBlock constant(StatementModel statement) {
        List<Part> parts =
                statement.parts().stream().flatMap(StatementWriter::shortened).toList();
        String first = parts.get(0) instanceof Part.Text text ? text.sql() : "";
        String method = interfaceName + "." + statement.method().name();
        CodeBlock.Builder code = CodeBlock.builder().add("$T.of($>$>$S,\n$S)", SqlStatement.class, method, first);
        for (Part part : parts.subList(first.isEmpty() ? 0 : 1, parts.size())) {
            if (part instanceof Part.Text text) {
                code.add("\n.text($S)", text.sql());
            } else if (part instanceof Part.Name name) {
                code.add(".name($S)", name.identifier().written());
            } else {
                code.add(((Part.In) part).negated() ? ".notIn()" : ".in()");
            }
        }
        code.add(statement.inOrder() ? "\n.inOrder()$<$<" : "$<$<");
        return members.constant(statement.method().name(), ClassName.get(SqlStatement.class), code.build());
    }

    private static Stream<Part> shortened(Part part) {
        if (!(part instanceof Part.Text text)) {
            return Stream.of(part);
        }
        String sql = text.sql();
        return IntStream.iterate(0, start -> start < sql.length(), start -> start + LONGEST_STRING)
                .mapToObj(start -> new Part.Text(sql.substring(start, Math.min(sql.length(), start + LONGEST_STRING))));
    }
}
