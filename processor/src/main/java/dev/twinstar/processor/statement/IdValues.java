package dev.twinstar.processor.statement;

import com.palantir.javapoet.TypeName;
import dev.twinstar.processor.diagnostic.Display;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Site;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.read.RowClass;
import dev.twinstar.processor.read.RowClassReader;
import dev.twinstar.processor.row.Leaf;
import dev.twinstar.processor.row.Mapping;
import dev.twinstar.processor.row.RecordModel;
import dev.twinstar.processor.row.Value;
import dev.twinstar.processor.row.ValueResolver;
import dev.twinstar.runtime.internal.text.lex.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Checks the parameters that are compared with <code>${T.id}</code>, and decides how they are bound: as the row stores its id,
 * whose converter may be named on the row alone.
 */
final class IdValues {
    private final ReaderContext tools;
    private final Mirrors mirrors;
    private final Site blamed;
    private final SqlText sql;
    private final PathResolver paths;
    private final Map<String, Value> byName = new HashMap<>();

    private IdValues(ReaderContext tools, Method method, SqlText sql) {
        this.tools = tools;
        this.mirrors = tools.mirrors();
        this.blamed = TableSplices.blamed(tools, method, sql.site());
        this.sql = sql;
        this.paths = new PathResolver(tools, method, sql);
    }

    /** The values by the names of their paths. What is wrong is reported. */
    static Map<String, Value> read(
            ReaderContext tools, Method method, SqlText sql, List<IdColumns.Comparison> comparisons) {
        IdValues values = new IdValues(tools, method, sql);
        comparisons.forEach(values::read);
        return values.byName;
    }

    private void read(IdColumns.Comparison comparison) {
        RecordModel record = comparison.record();
        PathResolver.Target target = resolve(comparison.path());
        if (target == null || ValueResolver.isAnnotated(target.element())) {
            return;
        }
        TypeMirror given = mirrors.withoutOptional(target.type());
        TypeMirror element = comparison.listed() ? tools.values().elementType(given) : given;
        if (element == null) {
            sql.report().add(blamed, Message.IDS_NOT_A_LIST, target.name());
        } else if (!isIdOf(record, mirrors.upperBound(element))) {
            sql.report().add(blamed, Message.WRONG_ID_TYPE, record.name(), wanted(record), mirrors.upperBound(element));
        } else if (comparison.listed()) {
            Mapping id = listed(record, mirrors.upperBound(element));
            if (id != null) {
                put(target, tools.values().many(given, id));
            }
        } else {
            for (Leaf id : IdColumns.of(record)) {
                Stream<String> further = IdColumns.within(record, id).stream().map(RecordModel.Component::name);
                PathResolver.Target part = resolve(
                        Stream.concat(comparison.path().stream(), further).toList());
                if (part != null) {
                    put(part, id.field().value().mapping());
                }
            }
        }
    }

    private PathResolver.@Nullable Target resolve(List<String> path) {
        int start = Math.max(0, sql.text().indexOf(":" + path.get(0)));
        return paths.resolve(path, new Span(start, start + 1 + path.get(0).length()));
    }

    private void put(PathResolver.Target target, Mapping mapping) {
        byName.putIfAbsent(target.name(), new Value(target.type(), Mirrors.is(target.type(), Optional.class), mapping));
    }

    private boolean isIdOf(RecordModel record, TypeMirror given) {
        List<RecordModel.Component> ids = IdColumns.components(record);
        if (ids.size() == 1) {
            return holds(ids.get(0), given);
        }
        // A further component would be ignored, though whoever gives it expects it to be compared.
        boolean noOthers = RowClassReader.properties(given, mirrors).size() == ids.size()
                || mirrors.types().isSameType(given, record.type());
        return noOthers
                && ids.stream().allMatch(id -> {
                    RowClass.Property property = property(given, id.name());
                    return property != null
                            && property.reader() != null
                            && holds(id, mirrors.typeIn((DeclaredType) given, property.element()));
                });
    }

    private boolean holds(RecordModel.Component id, TypeMirror given) {
        return mirrors.types().isSubtype(mirrors.boxed(mirrors.withoutOptional(given)), mirrors.boxed(typeOf(id)));
    }

    private TypeMirror typeOf(RecordModel.Component id) {
        return mirrors.withoutOptional(
                id instanceof RecordModel.Field field
                        ? field.value().declared()
                        : ((RecordModel.Nested) id).declared());
    }

    private RowClass.@Nullable Property property(TypeMirror owner, String name) {
        return RowClassReader.properties(owner, mirrors).stream()
                .filter(property -> property.name().equals(name))
                .findFirst()
                .orElse(null);
    }

    private String wanted(RecordModel record) {
        List<RecordModel.Component> ids = IdColumns.components(record);
        return ids.size() == 1
                ? Display.type(mirrors.boxed(typeOf(ids.get(0))))
                : ids.stream()
                        .map(id -> Display.type(typeOf(id)) + " " + id.name())
                        .collect(Collectors.joining(", ", "a record with the components (", ")"));
    }

    /** How an element of the list is bound: as its columns, in the row's order. Null after reporting a missing getter. */
    private @Nullable Mapping listed(RecordModel record, TypeMirror given) {
        List<Mapping> columns = new ArrayList<>();
        for (Leaf id : IdColumns.of(record)) {
            Mapping column = column(given, IdColumns.within(record, id), id);
            if (column == null) {
                return null;
            }
            columns.add(column);
        }
        return columns.size() == 1 ? columns.get(0) : new Mapping.Tuple(TypeName.get(given), columns);
    }

    private @Nullable Mapping column(TypeMirror owner, List<RecordModel.Component> path, Leaf id) {
        if (path.isEmpty()) {
            return id.field().value().mapping();
        }
        RowClass.Property property =
                Objects.requireNonNull(property(owner, path.get(0).name()));
        TypeMirror type = mirrors.typeIn((DeclaredType) owner, property.element());
        Mapping inner = column(mirrors.withoutOptional(type), path.subList(1, path.size()), id);
        return inner == null || !property.requireReader(sql.report())
                ? null
                : new Mapping.Member(TypeName.get(owner), property, Mirrors.is(type, Optional.class), inner);
    }
}
