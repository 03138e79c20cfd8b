package dev.twinstar.processor.statement;

import dev.twinstar.processor.diagnostic.Display;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Site;
import dev.twinstar.processor.emit.Names;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.read.Kotlin;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.read.PropertyChecks;
import dev.twinstar.processor.read.RowClass;
import dev.twinstar.processor.read.RowClassReader;
import dev.twinstar.processor.read.Shape;
import dev.twinstar.processor.row.RecordAnalyzer;
import dev.twinstar.processor.row.Value;
import dev.twinstar.processor.row.ValueResolver;
import dev.twinstar.processor.statement.ProcedureModel.Taken;
import dev.twinstar.runtime.internal.text.lex.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Matches the return type of a {@code @Procedure} with its OUT arguments and result sets. */
final class ProcedureResultReader {
    private static final Set<Shape> SHAPES = Set.of(Shape.ONE, Shape.NULLABLE, Shape.OPTIONAL, Shape.LIST, Shape.SET);

    private final ReaderContext tools;
    private final Mirrors mirrors;
    private final Method method;
    private final SqlText sql;
    private final List<Output> outputs;
    private final TypeMirror returned;
    private Result wholeResult = new Result.Called();

    /** An OUT or INOUT argument; {@code position} counts from 1. */
    record Output(int position, String name, Span span) {}

    ProcedureResultReader(ReaderContext tools, Method method, SqlText sql, List<Output> outputs) {
        this.tools = tools;
        this.mirrors = tools.mirrors();
        this.method = method;
        this.sql = sql;
        this.outputs = outputs;
        this.returned = method.type().getReturnType();
    }

    /** The rows, if {@link #read} found that the method returns nothing else. */
    Result wholeResult() {
        return wholeResult;
    }

    /** Null after reporting what is wrong. */
    @Nullable
    ProcedureModel read(StatementModel.Constant call) {
        int errors = mirrors.report().errors();
        ProcedureModel model;
        if (method.isVoid()) {
            outputs.forEach(output -> sql.refuse(output.span, Message.OUT_NOT_RETURNED, output.name));
            model = new ProcedureModel(call, List.of(), null);
        } else if (isHolder()) {
            RowClass holder = RowClassReader.read(returned, mirrors);
            new PropertyChecks(mirrors).check((DeclaredType) returned, holder.properties());
            holder.construction().require(Site.of(method.element()), mirrors);
            model = new ProcedureModel(call, properties(holder), holder.construction());
        } else {
            Taken whole = whole();
            model = new ProcedureModel(call, whole == null ? List.of() : List.of(whole), null);
        }
        return mirrors.report().errors() > errors ? null : model;
    }

    /** Without OUT arguments, a record that has more than lists is the row of a result set. */
    private boolean isHolder() {
        if (!tools.values().isRow(returned, method.element())) {
            return false;
        }
        List<RowClass.Property> properties = RowClassReader.properties(returned, mirrors);
        return !outputs.isEmpty()
                || (!properties.isEmpty()
                        && properties.stream().allMatch(property -> isList(typeOf(property), property.converted())));
    }

    private TypeMirror typeOf(RowClass.Property property) {
        return mirrors.typeIn((DeclaredType) returned, property.element());
    }

    private boolean isList(TypeMirror type, Element element) {
        Shape shape = Shape.of(type);
        return (shape == Shape.LIST || shape == Shape.SET)
                && !Mirrors.isRaw(type)
                && !tools.values().convertsWhole(type, element);
    }

    /** An OUT argument that fills a list of rows is a cursor, and one that fills a list of values is an array. */
    private boolean isCursor(TypeMirror type, Element element, ValueResolver values) {
        return isList(type, element) && values.isRow(mirrors.firstArgument(type), element);
    }

    private @Nullable Taken whole() {
        if (outputs.isEmpty()) {
            return rows(0, Names.snakeCase(method.name()));
        }
        Output only = outputs.get(0);
        if (outputs.size() > 1) {
            return sql.refuse(outputs.get(1).span, Message.SEVERAL_OUT_VALUES, outputs.size(), returned);
        } else if (isCursor(returned, method.element(), tools.values())) {
            return rows(only.position, only.name);
        } else if (tools.values().isRow(mirrors.withoutOptional(returned), method.element())) {
            mirrors.report().add(method.element(), Message.OPTIONAL_OUT_VALUES, mirrors.withoutOptional(returned));
            return null;
        }
        Value value = value(returned, method.element(), tools.values());
        return outValue(only, value, Kotlin.isNonNull(method.element()));
    }

    private static @Nullable Taken outValue(Output output, @Nullable Value value, boolean nonNull) {
        return value == null
                ? null
                : new ProcedureModel.OutValue(output.position, output.name, value.nonNullIf(nonNull));
    }

    private @Nullable Taken rows(int argument, String name) {
        Result result = new ResultReader(tools, method).rows();
        if (result instanceof Result.Rows rows && SHAPES.contains(rows.shape())) {
            wholeResult = rows;
            return new ProcedureModel.Rows(argument, name, rows.shape(), rows.row());
        } else if (result != null) {
            mirrors.report().add(method.element(), Message.PROCEDURE_RETURN_TYPE, returned);
        }
        return null;
    }

    private List<Taken> properties(RowClass holder) {
        if (Mirrors.isRaw(returned) || Mirrors.hasTypeVariable(returned)) {
            Message message = Mirrors.isRaw(returned) ? Message.RAW_TYPE : Message.UNREADABLE_TYPE;
            mirrors.report().add(method.element(), message, returned);
            return List.of();
        }
        Map<RowClass.Property, Output> filled = match(holder.properties());
        ValueResolver values = tools.values().within(((DeclaredType) returned).asElement());
        List<Taken> taken = new ArrayList<>();
        for (RowClass.Property property : holder.properties()) {
            Output output = filled.get(property);
            TypeMirror type = typeOf(property);
            Element element = property.converted();
            if (!mirrors.mention(type, Site.of(element))) {
                continue;
            }
            mirrors.mention(element);
            if (output != null && !isCursor(type, element, values)) {
                Optional.ofNullable(outValue(output, value(type, element, values), Kotlin.isNonNull(property)))
                        .ifPresent(taken::add);
            } else if (isList(type, element)) {
                int argument = output == null ? 0 : output.position;
                Optional.ofNullable(row(mirrors.firstArgument(type), element, values))
                        .ifPresent(row ->
                                taken.add(new ProcedureModel.Rows(argument, column(property), Shape.of(type), row)));
            } else if (filled.size() == outputs.size()) {
                // A misspelt argument leaves its component unfilled, which is the same mistake.
                mirrors.report().add(sql.site(), Message.COMPONENT_NOT_FILLED, returned, property.name());
            }
        }
        return taken;
    }

    private Map<RowClass.Property, Output> match(List<RowClass.Property> properties) {
        Map<RowClass.Property, Output> filled = new HashMap<>();
        for (Output output : outputs) {
            RowClass.Property property = Stream.concat(
                            properties.stream().filter(each -> each.name().equals(output.name)),
                            properties.stream().filter(each -> column(each).equalsIgnoreCase(output.name)))
                    .findFirst()
                    .orElse(null);
            if (property == null) {
                List<String> names =
                        properties.stream().map(RowClass.Property::name).toList();
                sql.refuse(
                        output.span,
                        Message.OUT_WITHOUT_COMPONENT,
                        returned,
                        output.name,
                        Display.suggestion(output.name, names, ""));
            } else if (filled.putIfAbsent(property, output) != null) {
                sql.refuse(output.span, Message.COMPONENT_FILLED_TWICE, property.name());
            }
        }
        return filled;
    }

    private String column(RowClass.Property property) {
        return tools.records().columnName((DeclaredType) returned, property).name();
    }

    private Result.@Nullable RowKind row(TypeMirror type, Element element, ValueResolver values) {
        if (values.isRow(type, element)) {
            return tools.recordRow(
                    new RecordAnalyzer(mirrors, tools.nullness(), values), (DeclaredType) type, Site.of(element));
        } else if (!ValueResolver.isAnnotated(element) && ResultReader.isLabelMap(type)) {
            return new Result.MapRow();
        }
        Value value = value(type, element, values);
        return value == null ? null : new Result.ValueRow(value);
    }

    private @Nullable Value value(TypeMirror type, Element element, ValueResolver values) {
        Value value = values.require(type, element);
        if (value != null && !value.mapping().readable()) {
            mirrors.report().add(element, Message.UNREADABLE_TYPE, type);
        } else if (value != null) {
            tools.requireArrays(value, Site.of(element));
        }
        return value;
    }
}
