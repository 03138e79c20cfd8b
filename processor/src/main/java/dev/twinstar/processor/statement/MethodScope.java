package dev.twinstar.processor.statement;

import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Site;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.model.Parameter;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.row.Mapping;
import dev.twinstar.processor.row.RecordModel;
import dev.twinstar.processor.row.Value;
import dev.twinstar.processor.row.ValueResolver;
import dev.twinstar.processor.statement.PathResolver.Target;
import dev.twinstar.runtime.internal.text.Fault;
import dev.twinstar.runtime.internal.text.ReadColumn;
import dev.twinstar.runtime.internal.text.Reference;
import dev.twinstar.runtime.internal.text.Scope;
import dev.twinstar.runtime.internal.text.Span;
import dev.twinstar.runtime.internal.text.Usage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** What the names and markers of one method's statement stand for. */
final class MethodScope implements Scope<Argument> {
    private final Toolkit tools;
    private final Method method;
    private final SqlText sql;
    private final String marker;
    private final @Nullable Result result;
    private final PathResolver paths;

    /** {@code result} is null if the return type has been reported already. */
    MethodScope(Toolkit tools, Method method, SqlText sql, String marker, @Nullable Result result, PathResolver paths) {
        this.tools = tools;
        this.method = method;
        this.sql = sql;
        this.marker = marker;
        this.result = result;
        this.paths = paths;
    }

    @Override
    public void report(Fault fault) {
        sql.report(fault);
    }

    @Override
    public @Nullable List<ReadColumn> resultColumns(Span span) {
        if (result instanceof Result.Rows rows && rows.row() instanceof Result.RecordRow row) {
            return row.record().columns();
        }
        return result == null ? null : sql.refuse(span, Message.MARKER_WITHOUT_RESULT, method.signature());
    }

    @Override
    public @Nullable Binding<Argument> value(Reference reference, Usage usage, boolean aloneInList, Span span) {
        if (reference instanceof Reference.Expression expression) {
            Argument argument = new ExpressionReader(tools, method, paths).read(expression.java());
            return argument == null
                    ? sql.refuse(span, Message.EMPTY_EXPRESSION)
                    : new Binding<>(argument, aloneInList ? Usage.LIST : usage);
        }
        Target target = reference instanceof Reference.Path path
                ? paths.resolve(path.names(), span)
                : positional(((Reference.Position) reference).index(), span);
        return target == null ? null : bind(target, usage, aloneInList, span);
    }

    private @Nullable Target positional(int index, Span span) {
        List<Parameter> parameters = method.parameters();
        return index < parameters.size()
                ? paths.use(parameters.get(index))
                : sql.refuse(span, Message.TOO_MANY_PLACEHOLDERS, index + 1, method.signature(), parameters.size());
    }

    private @Nullable Binding<Argument> bind(Target target, Usage usage, boolean aloneInList, Span span) {
        int errors = sql.report().errors();
        boolean listed = aloneInList || usage == Usage.NULL_TEST;
        Value value = listed && !ValueResolver.isAnnotated(target.element()) ? list(target) : null;
        if (value == null && sql.report().errors() == errors) {
            value = target.values().resolve(target.type(), target.element());
        }
        if (value == null) {
            return sql.report().errors() > errors
                    ? null
                    : sql.refuse(span, ValueResolver.whyNot(target.type()), target.type());
        }
        boolean list =
                aloneInList && (value.mapping() instanceof Mapping.Many || value.mapping() instanceof Mapping.Any);
        if (!list && usage != Usage.NULL_TEST) {
            tools.requireArrays(value, sql.site());
        }
        Source source = value.optional() ? target.path() : target.path().whole();
        return new Binding<>(new Argument(target.name(), source, value.mapping()), list ? Usage.LIST : usage);
    }

    /** The target as the elements of an IN list, where records are tuples and no converter takes it whole. */
    private @Nullable Value list(Target target) {
        Mirrors mirrors = tools.mirrors();
        ValueResolver values = target.values();
        TypeMirror present = mirrors.argumentOf(target.type(), Optional.class);
        TypeMirror type = present == null ? target.type() : present;
        TypeMirror declared = values.elementType(type);
        if (declared == null || (!isCollection(type) && values.single(type) != null)) {
            return null;
        }
        TypeMirror element = mirrors.withoutWildcard(declared);
        Mapping mapping;
        if (values.isRow(element, target.element())) {
            RecordModel record = tools.records().forWriting((DeclaredType) element, sql.site());
            mapping = record == null ? null : new Mapping.Tuple(values.nameable(element), record.components());
        } else {
            mapping = values.single(element);
        }
        return mapping == null ? null : new Value(target.type(), present != null, values.many(type, mapping));
    }

    private boolean isCollection(TypeMirror type) {
        return type.getKind() == TypeKind.ARRAY
                || !tools.mirrors().argumentsAs(type, Collection.class).isEmpty();
    }

    @Override
    public @Nullable WrittenRecord<Argument> record(List<String> path, Span span) {
        Target target = path.isEmpty() ? onlyRecord(span) : paths.resolve(path, span);
        if (target == null) {
            return null;
        }
        if (!target.values().isRow(target.type(), target.element())) {
            return sql.refuse(span, Message.NOT_A_RECORD_PATH, target.name(), target.type());
        }
        RecordModel record = tools.records().forWriting((DeclaredType) target.type(), Site.of(target.element()));
        if (record == null) {
            return null;
        }
        List<WrittenColumn<Argument>> columns = new ArrayList<>();
        for (RecordModel.Component component : record.components()) {
            Value value = component.value();
            tools.requireArrays(value, Site.of(component.element()));
            Source source =
                    target.path().required().then(new Source.Step(component.name() + "()", value.optional(), true));
            Argument argument = new Argument(target.name() + "." + component.name(), source, value.mapping());
            columns.add(new WrittenColumn<>(component.column(), argument, component.inserted(), component.updated()));
        }
        return new WrittenRecord<>(record.name(), columns);
    }

    private @Nullable Target onlyRecord(Span span) {
        List<Parameter> records = paths.records();
        if (records.size() == 1) {
            return paths.use(records.get(0));
        }
        return records.isEmpty()
                ? sql.refuse(span, Message.MARKER_WITHOUT_PARAMETER, method.signature())
                : sql.refuse(
                        span,
                        Message.SEVERAL_RECORDS,
                        method.signature(),
                        records.get(0).name(),
                        marker);
    }
}
