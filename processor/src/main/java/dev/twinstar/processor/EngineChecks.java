package dev.twinstar.processor;

import dev.twinstar.Dialect;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Report;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.model.Settings;
import dev.twinstar.processor.statement.Result;
import dev.twinstar.processor.statement.StatementModel;
import dev.twinstar.runtime.internal.text.dialect.Engines;
import dev.twinstar.runtime.internal.text.lex.Lexer;
import javax.lang.model.type.TypeKind;

/** Refuses what an engine lacks, and a class that would need both an engine and a database. */
record EngineChecks(Dialect dialect, Report report) {
    void check(ImplModel model, Settings own) {
        if (Engines.runs(dialect)) {
            model.transactions()
                    .keySet()
                    .forEach(method -> report.add(
                            method.element(), Message.ENGINE_LACKS, dialect, "transactions", "@Transaction"));
            if (own.schema() != null) {
                report.add(own.schema().site(), Message.ENGINE_LACKS, dialect, "schema checks", "schema");
            }
        }
        model.statements().forEach(this::check);
    }

    private void check(StatementModel statement) {
        Method method = statement.method();
        requireSameKind(method, statement.written().text().dialect());
        if (Engines.runs(dialect) && statement.result() instanceof Result.Keys) {
            report.add(method.element(), Message.ENGINE_LACKS, dialect, "generated keys", "keys");
        }
        if (Engines.runs(dialect)
                && statement.result() instanceof Result.Rows rows
                && rows.row() instanceof Result.MappedRow) {
            report.add(method.element(), Message.ENGINE_LACKS, dialect, "ResultSet for a mapper to read", "mapper");
        }
        boolean counts = statement.result() instanceof Result.Count count && count.kind() != TypeKind.VOID;
        if (dialect == Dialect.CQL
                && counts
                && !statement.written().late()
                && !isConditional(statement.written().text().text())) {
            report.add(method.element(), Message.CQL_COUNT);
        }
    }

    private static boolean isConditional(String cql) {
        return Lexer.tokens(cql, Dialect.CQL, "**").stream()
                .anyMatch(token -> token.text().equalsIgnoreCase("if"));
    }

    /** {@code other} is the dialect of a method that is inherited, or of the interface that it gives. */
    void requireSameKind(Method method, Dialect other) {
        if (other != dialect && (Engines.runs(other) || Engines.runs(dialect))) {
            report.add(method.element(), Message.MIXED_DIALECTS, method.name(), other, dialect);
        }
    }
}
