package dev.twinstar.processor.statement;

import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Report;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.model.Settings;
import dev.twinstar.processor.model.TableAccess;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.read.Nullness;
import dev.twinstar.processor.schema.Schemas;
import dev.twinstar.processor.schema.ddl.HiddenDdl;
import dev.twinstar.processor.schema.lint.TextChecks;
import dev.twinstar.processor.schema.resolve.Analysis;
import dev.twinstar.processor.schema.table.ChangedTables;
import dev.twinstar.processor.schema.table.Field;
import dev.twinstar.processor.schema.table.Schema;
import dev.twinstar.processor.schema.token.StatementText;
import dev.twinstar.runtime.internal.text.dialect.Engines;
import dev.twinstar.runtime.internal.text.expand.Scope;
import dev.twinstar.runtime.internal.value.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/** Checks statements, and the Java types of their rows and parameters, against their schemas. */
public final class SchemaChecks {
    private static final Set<Kind> NUMBERS = Set.of(Kind.SHORT, Kind.INT, Kind.LONG);

    private final Schemas schemas;
    private final @Nullable Message unchecked;

    /** With {@code strict}, what cannot be checked is an error; with {@code report} a note; otherwise it is counted. */
    public SchemaChecks(Schemas schemas, boolean strict, boolean report) {
        this.schemas = schemas;
        this.unchecked = strict ? Message.UNCHECKED_STRICTLY : report ? Message.UNCHECKED : null;
    }

    /** Checks the statements of one interface, and gives the means to ask which tables each of them uses. */
    public Function<StatementModel, TableAccess> check(
            List<StatementModel> statements, Settings own, Mirrors mirrors, Nullness nullness) {
        Settings.SchemaPaths named = own.schema();
        if (named != null && !Engines.runs(own.dialect())) {
            schemas.get(named, own.dialect(), mirrors.report());
        }
        ChangedTables changed = HiddenDdl.changedBy(
                statements.stream().map(statement -> statement.written().text()).toList());
        Map<Method, TableAccess> access = new HashMap<>();
        for (StatementModel statement : statements) {
            SchemaCheckInput written = statement.written();
            Settings.SchemaPaths paths = written.schema();
            Schema schema = paths == null || Engines.runs(own.dialect())
                    ? null
                    : schemas.get(paths, written.text().dialect(), mirrors.report());
            if (statement.text() instanceof ProcedureModel) {
                access.put(statement.method(), TableAccess.UNKNOWN);
                String gap = schema == null ? null : "the schema checks do not read procedures";
                mirrors.report().leniently(() -> reportUnchecked(statement, gap, mirrors.report()));
                continue;
            }
            if (!Engines.runs(written.text().dialect())) {
                checkText(statement, schema, mirrors.report());
            }
            if (schema != null) {
                Analysis analysis = written.analyze(schema, changed);
                Runnable check = () -> {
                    new StatementCheck(statement, analysis, mirrors, nullness).run();
                    reportUnchecked(statement, analysis.unchecked(), mirrors.report());
                    if (analysis.problems().isEmpty()) {
                        checkCount(statement, schema, changed, mirrors, nullness);
                    }
                };
                if (analysis.tentative()) {
                    mirrors.report().leniently(check);
                } else {
                    check.run();
                }
                if (analysis.unchecked() == null) {
                    // No change to the files could close such a gap, so it is never an error.
                    mirrors.report().leniently(() -> reportUnchecked(statement, analysis.gap(), mirrors.report()));
                }
                access.put(statement.method(), analysis.access());
            }
        }
        // Without a schema, a statement is parsed only if its tables are asked for.
        return statement -> countsOtherTables(statement.written(), changed)
                ? TableAccess.UNKNOWN
                : access.computeIfAbsent(statement.method(), method -> named(statement.written(), changed));
    }

    private static boolean countsOtherTables(SchemaCheckInput written, ChangedTables changed) {
        SchemaCheckInput count = written.count();
        return count != null
                && !named(written, changed)
                        .reads()
                        .containsAll(named(count, changed).reads());
    }

    private void checkCount(
            StatementModel page, Schema schema, ChangedTables changed, Mirrors mirrors, Nullness nullness) {
        SchemaCheckInput count = page.written().count();
        if (count == null) {
            return;
        }
        Analysis analysis = count.analyze(schema, changed);
        SqlText sql = new SqlText(count.text().text(), count.site(), mirrors.report());
        Result.Paged paged = Result.Paged.of(page.result());
        if (paged == null || paged.total() != Scope.Total.BY_HAND) {
            // Its parameters are the page's, which have been checked.
            analysis.problems().forEach(sql::report);
            return;
        }
        StatementModel model = new StatementModel(
                page.method(), count, page.text(), new Result.Count(TypeKind.LONG), 0, null, null, null);
        new StatementCheck(model, analysis, mirrors, nullness).run();
        reportUnchecked(model, analysis.unchecked(), mirrors.report());
        List<Field> fields = analysis.result().fields();
        if (fields.size() > 1) {
            sql.refuse(fields.get(1).span(), Message.WIDE_COUNT, fields.size());
        }
    }

    private static void checkText(StatementModel statement, @Nullable Schema schema, Report report) {
        SchemaCheckInput written = statement.written();
        StatementText text = written.text();
        List<Scope.Binding<Argument>> bindings = written.bindings();
        IntPredicate isNumber = i -> i < bindings.size()
                && NUMBERS.contains(bindings.get(i).value().mapping().kind());
        SqlText sql = new SqlText(text.text(), written.site(), report);
        TextChecks.of(text, schema == null ? Schema.absent(text.dialect()) : schema, isNumber)
                .forEach(sql::report);
        if (schema == null) {
            UnjoinedLists.check(statement, sql);
        }
    }

    private void reportUnchecked(StatementModel statement, @Nullable String reason, Report report) {
        if (reason != null && unchecked != null) {
            report.add(statement.written().site(), unchecked, statement.method().signature(), reason);
        } else if (reason != null) {
            report.countUnchecked(statement.written().site());
        }
    }

    /** Each name is taken for a plain table, since nothing says otherwise. */
    private static TableAccess named(SchemaCheckInput written, ChangedTables changed) {
        TableAccess named = written.analyze(Schema.absent(written.text().dialect()), changed)
                .access();
        return new TableAccess(
                named.reads(),
                named.writes(),
                named.changed(),
                !named.reads().isEmpty() || !named.writes().isEmpty());
    }
}
