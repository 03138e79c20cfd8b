package dev.twinstar.processor.statement;

import dev.twinstar.Convert;
import dev.twinstar.Json;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Site;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.read.Annotated;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.read.Nullness;
import dev.twinstar.processor.row.RecordModel;
import dev.twinstar.processor.row.Value;
import dev.twinstar.processor.row.ValueResolver;
import dev.twinstar.processor.statement.Result.Shape;
import java.lang.annotation.Annotation;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Reads a method's return type. Its methods give null after reporting what is wrong. */
final class ResultReader {
    private static final Map<Class<?>, Shape> SHAPES = Map.of(
            Optional.class, Shape.OPTIONAL, List.class, Shape.LIST, Collection.class, Shape.LIST, Set.class, Shape.SET);

    private final Toolkit tools;
    private final Mirrors mirrors;
    private final Method method;
    private final ExecutableElement element;
    private final TypeMirror returned;

    ResultReader(Toolkit tools, Method method) {
        this.tools = tools;
        this.mirrors = tools.mirrors();
        this.method = method;
        this.element = method.element();
        this.returned = method.type().getReturnType();
    }

    @Nullable
    Result count() {
        for (Class<? extends Annotation> type : List.of(Convert.class, Json.class)) {
            Annotated annotation = Annotated.find(element, type);
            if (annotation != null) {
                mirrors.report()
                        .add(annotation.site(), Message.NOTHING_TO_CONVERT, annotation.name(), method.signature());
            }
        }
        // A generic base interface can only give the boxed types.
        for (TypeKind kind : List.of(TypeKind.INT, TypeKind.LONG, TypeKind.BOOLEAN)) {
            if (mirrors.types()
                    .isSameType(
                            mirrors.boxed(returned),
                            mirrors.boxed(mirrors.types().getPrimitiveType(kind)))) {
                return new Result.Count(kind);
            }
        }
        return returned.getKind() == TypeKind.VOID
                ? new Result.Count(TypeKind.VOID)
                : refuse(Message.UPDATE_RETURN_TYPE, returned);
    }

    @Nullable
    Result rows() {
        if (returned.getKind() == TypeKind.VOID) {
            return refuse(Message.QUERY_RETURNS_NOTHING);
        }
        if (!tools.values().convertsWhole(returned, element)) {
            for (Map.Entry<Class<?>, Shape> shape : SHAPES.entrySet()) {
                TypeMirror row = mirrors.argumentOf(returned, shape.getKey());
                if (row != null) {
                    return rows(shape.getValue(), row);
                }
            }
        }
        if (returned.getKind().isPrimitive()) {
            return Nullness.annotation(element).isPresent()
                    ? refuse(Message.NULLABLE_PRIMITIVE, returned)
                    : rows(Shape.ONE, returned);
        }
        return rows(tools.nullness().ofResult(element) ? Shape.NULLABLE : Shape.ONE, returned);
    }

    private @Nullable Result rows(Shape shape, TypeMirror type) {
        Result.RowKind row = row(type);
        return row == null ? null : new Result.Rows(shape, row);
    }

    private Result.@Nullable RowKind row(TypeMirror type) {
        if (tools.values().isRow(type, element)) {
            RecordModel record = tools.records().forReading((DeclaredType) type, Site.of(element));
            if (record != null) {
                record.components()
                        .forEach(component -> tools.requireArrays(component.value(), Site.of(component.element())));
            }
            return record == null ? null : new Result.RecordRow(record);
        }
        if (!ValueResolver.isAnnotated(element) && isLabelMap(type)) {
            return new Result.MapRow();
        }
        int errors = mirrors.report().errors();
        Value value = tools.values().resolve(type, element);
        if (value != null && value.mapping().readable()) {
            tools.requireArrays(value, Site.of(element));
            return new Result.ValueRow(value);
        }
        return mirrors.report().errors() > errors
                ? null
                : refuse(Mirrors.isRaw(type) ? Message.RAW_TYPE : Message.UNSUPPORTED_RESULT, type);
    }

    private boolean isLabelMap(TypeMirror type) {
        List<? extends TypeMirror> arguments =
                Mirrors.is(type, Map.class) ? ((DeclaredType) type).getTypeArguments() : List.of();
        return arguments.size() == 2
                && Mirrors.is(arguments.get(0), String.class)
                && Mirrors.is(arguments.get(1), Object.class);
    }

    @SuppressWarnings("TypeParameterUnusedInFormals") // null is of every type
    private <T> @Nullable T refuse(Message message, Object... details) {
        mirrors.report().add(element, message, details);
        return null;
    }
}
