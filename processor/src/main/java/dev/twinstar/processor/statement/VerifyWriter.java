package dev.twinstar.processor.statement;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import dev.twinstar.processor.emit.Members;
import dev.twinstar.processor.row.ValueWriter;
import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.DatabaseException;
import dev.twinstar.runtime.internal.text.dialect.Identifier;
import dev.twinstar.runtime.internal.text.expand.Scope;
import dev.twinstar.runtime.internal.text.expand.Usage;
import dev.twinstar.runtime.spi.ValueType;
import dev.twinstar.runtime.spi.Verifier;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Writes {@code verify}, which has the database look at every constant statement. */
public final class VerifyWriter {
    public static final String NAME = "verify";

    /** A method holds 64 KiB of code, so a large interface's checks are spread over several. */
    private static final int MOST_TYPES = 2000;

    private final StatementWriter statements;
    private final Members members;
    private final ValueWriter values;

    public VerifyWriter(StatementWriter statements, Members members) {
        this.statements = statements;
        this.members = members;
        this.values = new ValueWriter(members);
    }

    public MethodSpec write(String interfaceName, List<StatementModel> all) {
        CodeBlock.Builder body = CodeBlock.builder()
                .addStatement("$1T verifier = $1T.of(database, $2S)", Verifier.class, interfaceName + "." + NAME);
        CodeBlock.Builder part = CodeBlock.builder();
        int size = 0;
        for (StatementModel statement : all) {
            StatementModel.Text text = statement.text() instanceof Deferred deferred && deferred.fixed() != null
                    ? deferred.fixed()
                    : statement.text();
            if (text instanceof StatementModel.Constant constant) {
                part.addStatement(check(statement, constant));
                size += 1 + constant.bindings().size();
            } else if (statement.text() instanceof ProcedureModel procedure) {
                part.addStatement("verifier.procedure($L)", statements.constant(statement, procedure.call()));
                size++;
            } else {
                part.addStatement("verifier.leaveOut($S, $S)", statements.name(statement), whyLeftOut(statement));
                size++;
            }
            if (size > MOST_TYPES) {
                CodeBlock checks = part.build();
                body.addStatement(
                        "$N(verifier)",
                        members.method(
                                checks,
                                "checkSome",
                                method -> method.addParameter(Verifier.class, "verifier")
                                        .addCode(checks)));
                part = CodeBlock.builder();
                size = 0;
            }
        }
        return MethodSpec.methodBuilder(NAME)
                .addJavadoc(
                        "Has the database prepare each constant statement, and runs none. Logs those that it leaves out.\n\n")
                .addJavadoc("@throws $T listing every fault\n", DatabaseException.class)
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .addParameter(Database.class, "database")
                .addCode(
                        body.add(part.build()).addStatement("verifier.finish()").build())
                .build();
    }

    private static String whyLeftOut(StatementModel statement) {
        boolean onlyColumnsVary = statement.text() instanceof Deferred deferred
                && deferred.splices().isEmpty()
                && deferred.conditions().isEmpty();
        return onlyColumnsVary ? "its marker stands for the columns of a RowType" : "it takes its shape at run time";
    }

    private CodeBlock check(StatementModel statement, StatementModel.Constant constant) {
        CodeBlock.Builder code =
                CodeBlock.builder().add("verifier.check($L)", statements.constant(statement, constant));
        String separator = constant.bindings().size() > 2 ? "\n" : "";
        for (Scope.Binding<Argument> binding : constant.bindings()) {
            code.add(
                    separator + ".$L($L)",
                    bindMethod(binding.usage()),
                    values.valueType(binding.value().mapping()));
        }
        if (statement.result() instanceof Result.Rows rows) {
            // The caller's RowType is not known here, so any columns will do, as for a Map.
            Result.RowKind row = rows.row() instanceof Result.ChosenRow ? new Result.MapRow() : rows.row();
            code.add(separator + ".reads($L$L)", statements.reader(row), types(row));
        } else if (statement.result() instanceof Result.Keys keys) {
            code.add(
                    separator + ".keys($L)",
                    Members.strings(
                            keys.columns().stream().map(Identifier::written).toList()));
        }
        return code.build();
    }

    /** To the database, an id or a version is a value like any other. */
    private static String bindMethod(Usage usage) {
        return StatementWriter.bindMethod(
                switch (usage) {
                    case REQUIRED, KEY, RAISED_VERSION, FIRST_VERSION -> Usage.VALUE;
                    default -> usage;
                });
    }

    private CodeBlock types(Result.RowKind row) {
        List<CodeBlock> types = row.values().stream()
                .map(value -> values.valueType(value.mapping()))
                .toList();
        if (!(row instanceof Result.RecordRow record)) {
            return types.isEmpty() ? CodeBlock.of("") : CodeBlock.of(", $L", types.get(0));
        }
        TypeName array = ArrayTypeName.of(
                ParameterizedTypeName.get(ClassName.get(ValueType.class), WildcardTypeName.subtypeOf(Object.class)));
        return CodeBlock.of(
                ", $N()",
                members.method(
                        List.of(record.record().name(), types),
                        "typesOf" + record.record().name(),
                        method -> method.returns(array)
                                .addStatement("return new $T {$L}", array, Members.arguments(types))));
    }
}
