package dev.twinstar.processor.statement;

import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.model.Parameter;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.runtime.Sql;
import dev.twinstar.runtime.internal.text.expand.Scope;
import dev.twinstar.runtime.internal.text.expand.Usage;
import dev.twinstar.runtime.internal.text.lex.Fault;
import dev.twinstar.runtime.internal.text.lex.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a statement in {@code TEXT}, of whose language nothing is known. */
record TextReader(ReaderContext tools, Method method, SqlText sql, String marker) {
    /** Every parameter is bound by its name, except an {@code Sql}, which is spliced. */
    StatementModel.Script read(@Nullable Result result) {
        PathResolver paths = new PathResolver(tools, method, sql);
        MethodScope scope =
                new MethodScope(tools, method, sql, marker, result, paths, new SpliceReader(tools, sql, paths, result));
        Span whole = new Span(0, sql.text().length());
        if (sql.text().isEmpty()) {
            sql.report(Fault.Kind.EMPTY.at(whole));
        }
        List<Scope.Binding<Argument>> bindings = new ArrayList<>();
        List<Parameter> splices = new ArrayList<>();
        for (Parameter parameter : paths.bindable()) {
            String splice = "${" + parameter.name() + "}";
            if (!Mirrors.is(parameter.type(), Sql.class)) {
                Optional.ofNullable(scope.bind(paths.use(parameter), Usage.VALUE, false, whole))
                        .ifPresent(bindings::add);
            } else if (sql.text().contains(splice)) {
                splices.add(parameter);
            } else {
                sql.report().add(parameter.element(), Message.UNUSED_PARAMETER, parameter.name(), splice);
            }
        }
        return new StatementModel.Script(withWrittenColumns(scope, result), marker, bindings, splices);
    }

    /** In a query the marker waits for the call, which may be narrowed. In a write it is the record parameter's columns. */
    private String withWrittenColumns(MethodScope scope, @Nullable Result result) {
        int start = sql.text().indexOf(marker);
        Span span = new Span(start, start + marker.length());
        if (start >= 0 && result instanceof Result.Rows) {
            scope.resultColumns(span);
        }
        Scope.WrittenRecord<Argument> record =
                start < 0 || !(result instanceof Result.Count) ? null : scope.record(List.of(), span);
        scope.changes().values().forEach(change -> sql.refuse(span, Message.CHANGE_AS_VALUE, change.declared()));
        return record == null
                ? sql.text()
                : sql.text()
                        .replace(
                                marker,
                                record.columns().stream()
                                        .map(column -> column.name().name())
                                        .collect(Collectors.joining(", ")));
    }
}
