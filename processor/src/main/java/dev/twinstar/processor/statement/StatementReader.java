package dev.twinstar.processor.statement;

import dev.twinstar.Query;
import dev.twinstar.Update;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Report;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.read.Annotated;
import dev.twinstar.processor.read.InterfaceReader;
import dev.twinstar.runtime.internal.text.Expander;
import dev.twinstar.runtime.internal.text.Template;
import java.lang.annotation.Annotation;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads and checks a method marked {@code @Query} or {@code @Update}. */
public final class StatementReader {
    /** The annotations that give a method its statement. */
    public static final List<Class<? extends Annotation>> ANNOTATIONS = List.of(Query.class, Update.class);

    private final Toolkit tools;
    private final Report report;

    public StatementReader(Toolkit tools) {
        this.tools = tools;
        this.report = tools.mirrors().report();
    }

    /** Null after reporting what is wrong. */
    public @Nullable StatementModel read(Method method) {
        List<Annotated> annotations = ANNOTATIONS.stream()
                .map(type -> Annotated.find(method.element(), type))
                .filter(Objects::nonNull)
                .toList();
        if (annotations.size() == 1) {
            return read(method, annotations.get(0));
        }
        if (annotations.isEmpty()) {
            report.add(method.element(), Message.MISSING_STATEMENT, method.signature());
        } else {
            report.add(
                    annotations.get(1).site(),
                    Message.TWO_STATEMENTS,
                    method.signature(),
                    annotations.get(0).name(),
                    annotations.get(1).name());
        }
        return null;
    }

    private @Nullable StatementModel read(Method method, Annotated annotation) {
        int errors = report.errors();
        boolean query = Annotated.has(method.element(), Query.class);
        ResultReader results = new ResultReader(tools, method);
        Result result = query ? results.rows() : results.count();

        SqlText sql = new SqlText(annotation.string("value").strip(), annotation.site("value"), report);
        String marker = annotation.string("marker").isEmpty()
                ? tools.owner().marker()
                : InterfaceReader.marker(annotation, report);
        Template template = Template.parse(
                sql.text(),
                tools.owner().dialect(),
                marker,
                !method.parameters().isEmpty());
        if (!template.faults().isEmpty()) {
            template.faults().forEach(sql::report);
            return null;
        }
        if (query && result != null && template.givesNoRows()) {
            report.add(annotation.site(), Message.QUERY_WITHOUT_ROWS);
        }

        int errorsBeforeNames = report.errors();
        PathResolver paths = new PathResolver(tools, method, sql);
        Expander.Expansion<Argument> expansion =
                Expander.expand(template, new MethodScope(tools, method, sql, marker, result, paths));
        // A misspelt name leaves its parameter unused, which is the same mistake.
        if (report.errors() == errorsBeforeNames) {
            paths.unused()
                    .forEach(parameter -> report.add(parameter.element(), Message.UNUSED_PARAMETER, parameter.name()));
        }
        return result == null || report.errors() > errors
                ? null
                : new StatementModel(
                        method, expansion.parts(), expansion.bindings(), template.markerIsWholeResult(), result);
    }
}
