package dev.twinstar.processor.statement;

import com.palantir.javapoet.CodeBlock;
import dev.twinstar.processor.emit.Instances;
import dev.twinstar.processor.emit.Names;
import dev.twinstar.processor.read.Construction;
import dev.twinstar.processor.read.Shape;
import dev.twinstar.processor.row.ValueWriter;
import dev.twinstar.runtime.spi.ProcedureCall;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import javax.lang.model.type.TypeMirror;

/** Writes the part of a {@code @Procedure}'s body that follows the binding of its values. */
record ProcedureWriter(StatementWriter statements, ValueWriter values, Names locals) {
    /** {@code call} is the expression for the call whose values are bound. */
    CodeBlock write(ProcedureModel model, CodeBlock call) {
        CodeBlock.Builder code = CodeBlock.builder();
        if (model.taken().isEmpty() && model.holder() == null) {
            return code.addStatement("$L.procedure().run()", call).build();
        }
        String procedure = locals.variable("procedure");
        code.addStatement("$T $N = $L.procedure()", ProcedureCall.class, procedure, call);
        List<CodeBlock> results = new ArrayList<>();
        for (ProcedureModel.Taken taken : model.taken()) {
            String local = locals.variable("result");
            code.addStatement("var $N = $N.$L", local, procedure, request(taken));
            results.add(asDeclared(taken, CodeBlock.of("$N.get()", local)));
        }
        Construction holder = model.holder();
        if (holder == null) {
            return code.addStatement("return $N.run(() -> $L)", procedure, results.get(0))
                    .build();
        }
        return code.add("return $N.run(() -> {\n$>", procedure)
                .add(Instances.returning(holder, results, locals))
                .add("$<});\n")
                .build();
    }

    private CodeBlock request(ProcedureModel.Taken taken) {
        if (taken instanceof ProcedureModel.OutValue out) {
            return CodeBlock.of(
                    "value($L, $S, $L, $L)",
                    out.argument(),
                    out.name(),
                    statements.reader(new Result.ValueRow(out.value())),
                    values.valueType(out.value().mapping()));
        }
        ProcedureModel.Rows rows = (ProcedureModel.Rows) taken;
        return CodeBlock.of(
                "$L($L, $S, $L)",
                rows.shape() == Shape.ONE ? "one" : rows.shape().isSingle() ? "oneOrNull" : "list",
                rows.argument(),
                rows.name(),
                statements.reader(rows.row()));
    }

    private static CodeBlock asDeclared(ProcedureModel.Taken taken, CodeBlock read) {
        if (taken instanceof ProcedureModel.OutValue out) {
            // A boxed value would choose a second constructor that takes one.
            TypeMirror declared = out.value().declared();
            return declared.getKind().isPrimitive() ? CodeBlock.of("($T) $L", declared, read) : read;
        }
        return switch (((ProcedureModel.Rows) taken).shape()) {
            case OPTIONAL -> CodeBlock.of("$T.ofNullable($L)", Optional.class, read);
            case SET -> CodeBlock.of("new $T<>($L)", LinkedHashSet.class, read);
            default -> read;
        };
    }
}
