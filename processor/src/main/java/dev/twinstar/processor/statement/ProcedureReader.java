package dev.twinstar.processor.statement;

import dev.twinstar.Dialect;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.model.Parameter;
import dev.twinstar.processor.schema.token.StatementText;
import dev.twinstar.runtime.internal.text.dialect.Engines;
import dev.twinstar.runtime.internal.text.dialect.Trait;
import dev.twinstar.runtime.internal.text.expand.Expander;
import dev.twinstar.runtime.internal.text.expand.Template;
import dev.twinstar.runtime.internal.text.lex.Lexer;
import dev.twinstar.runtime.internal.text.lex.Part;
import dev.twinstar.runtime.internal.text.lex.Span;
import dev.twinstar.runtime.internal.text.lex.Token;
import dev.twinstar.runtime.internal.text.outline.ProcedureSyntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads and checks the call in a {@code @Procedure}. */
record ProcedureReader(ReaderContext tools, Method method, SqlText sql, String marker) {
    /** Null after reporting what is wrong. The call need not use the parameters that are {@code spare}. */
    @Nullable
    StatementModel read(int timeout, List<Parameter> spare) {
        Dialect dialect = tools.settings().dialect();
        if (Engines.runs(dialect) || Trait.NO_PROCEDURES.isIn(dialect)) {
            sql.report().add(sql.site(), Message.NO_PROCEDURES, dialect);
            return null;
        }
        int errors = sql.report().errors();
        PathResolver paths = new PathResolver(tools, method, sql);
        Template template =
                Template.parse(sql.text(), dialect, marker, !paths.bindable().isEmpty());
        template.faults().forEach(sql::report);
        ProcedureSyntax syntax = template.faults().isEmpty() ? parse(dialect) : null;
        if (syntax == null || sql.report().errors() > errors) {
            return null;
        }
        Result result = new Result.Called();
        MethodScope scope =
                new MethodScope(tools, method, sql, marker, result, paths, new SpliceReader(tools, sql, paths, result));
        Expander.Expansion<Argument> expansion = Expander.expand(template, scope);
        expansion.fillings().stream()
                .filter(filling -> filling.parts().stream().anyMatch(Part.In.class::isInstance))
                .forEach(filling -> sql.refuse(filling.span(), Message.PROCEDURE_TEXT_VARIES));
        if (sql.report().errors() > errors) {
            return null;
        }
        StatementModel.Constant call = new StatementModel.Constant(expansion.parts(), expansion.bindings(), null);
        ProcedureResultReader results = new ProcedureResultReader(tools, method, sql, outputs(syntax, call, dialect));
        ProcedureModel model = results.read(call);
        paths.reportUnused(model == null ? null : results.wholeResult(), spare);
        StatementText text = new StatementText(sql.text(), dialect, marker, expansion.fillings());
        SchemaCheckInput written =
                new SchemaCheckInput(text, sql.site(), tools.settings().schema(), call.bindings(), List.of(), false);
        return model == null ? null : new StatementModel(method, written, model, result, timeout, null, null, null);
    }

    private @Nullable ProcedureSyntax parse(Dialect dialect) {
        for (Token token : Lexer.tokens(sql.text(), dialect, marker)) {
            if (token.kind() == Token.Kind.SPLICE
                    || token.kind() == Token.Kind.FRAGMENT_START
                    || token.kind() == Token.Kind.RECORD_VALUES) {
                return sql.refuse(token.span(), Message.PROCEDURE_TEXT_VARIES);
            }
        }
        ProcedureSyntax syntax = ProcedureSyntax.parse(sql.text(), dialect, sql::report);
        if (syntax != null && Trait.NO_OUT_ARGUMENTS.isIn(dialect)) {
            syntax.outputs().forEach(output -> sql.refuse(output.span(), Message.NO_OUT_ARGUMENTS, dialect));
        }
        return syntax;
    }

    /** An INOUT argument is named after the parameter or property that is bound to it. */
    private static List<ProcedureResultReader.Output> outputs(
            ProcedureSyntax syntax, StatementModel.Constant call, Dialect dialect) {
        // Only in the finished text does each value have exactly one placeholder.
        ProcedureSyntax finished =
                Objects.requireNonNull(ProcedureSyntax.parse(Part.draft(call.parts(), dialect), dialect, fault -> {}));
        List<ProcedureResultReader.Output> outputs = new ArrayList<>();
        int bound = 0;
        for (ProcedureSyntax.Argument argument : finished.arguments()) {
            String name = argument.text();
            if (argument.mode() == ProcedureSyntax.Mode.INOUT) {
                String path = call.bindings().get(bound).value().name();
                name = path.substring(path.lastIndexOf('.') + 1);
            }
            if (argument.mode() != ProcedureSyntax.Mode.IN) {
                Span written = syntax.arguments().get(argument.position() - 1).span();
                outputs.add(new ProcedureResultReader.Output(argument.position(), name, written));
            }
            bound += argument.placeholders();
        }
        return outputs;
    }
}
