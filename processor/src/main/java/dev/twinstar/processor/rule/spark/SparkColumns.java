package dev.twinstar.processor.rule.spark;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Site;
import dev.twinstar.processor.emit.Names;
import dev.twinstar.processor.row.Mapping;
import dev.twinstar.processor.row.RecordAnalyzer;
import dev.twinstar.processor.row.RecordModel;
import dev.twinstar.processor.row.ValueResolver;
import dev.twinstar.processor.row.ValueWriter;
import dev.twinstar.processor.rule.parse.Mistake;
import dev.twinstar.processor.rule.parse.Origin;
import dev.twinstar.processor.rule.resolve.FlatRule;
import dev.twinstar.processor.rule.resolve.RuleScope;
import dev.twinstar.processor.rule.resolve.SortValue;
import dev.twinstar.processor.rule.resolve.Typing;
import dev.twinstar.processor.rule.resolve.Variable;
import dev.twinstar.runtime.internal.value.Kind;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** How a rule's values are held in Spark's columns. A method throws a {@link Mistake} for one that cannot be. */
final class SparkColumns {
    static final ClassName RUN = ClassName.get("dev.twinstar.spark", "SparkRun");
    static final ClassName TYPE = RUN.peerClass("SparkType");

    /** The types that Spark's rows hold as they are. */
    private static final Set<String> AS_THEY_ARE =
            Set.of("BOOLEAN", "SHORT", "INT", "LONG", "FLOAT", "DOUBLE", "STRING", "BIG_DECIMAL");

    /** A column would lose the zone of these, or take a fraction for one. */
    private static final Set<String> NOT_KEPT = Set.of("OFFSET_DATE_TIME", "ZONED_DATE_TIME", "BIG_INTEGER");

    private final FlatRule rule;
    private final Typing typing;
    private final ValueResolver values;
    private final RecordAnalyzer records;
    private final Site site;
    private final Names taken = new Names(List.of());
    private final Map<Variable, String> names = new HashMap<>();
    private final Map<TypeName, RecordModel> analyzed = new HashMap<>();

    /** A column; {@code type} is as Java holds it, and so a primitive only if it is never null. */
    record Column(String name, TypeMirror type, Mapping mapping, boolean required) {
        CodeBlock sparkType() {
            return SparkColumns.sparkType(mapping).orElseThrow();
        }

        CodeBlock declaration() {
            return CodeBlock.of("$L.named($S)$L", sparkType(), name, required ? ".required()" : "");
        }

        /** Whether Spark can put its values in the order that Java does. */
        boolean isOrderedAlike() {
            return mapping instanceof Mapping.BuiltIn && mapping.kind() != Kind.UUID;
        }

        static CodeBlock declarations(Collection<Column> columns) {
            return columns.stream().map(Column::declaration).collect(CodeBlock.joining(", "));
        }

        static CodeBlock list(Collection<Column> columns) {
            return CodeBlock.of("$T.of($L)", List.class, declarations(columns));
        }

        boolean holdsDecimals() {
            return SparkColumns.holdsDecimals(mapping);
        }

        private boolean isAsItIs() {
            return mapping instanceof Mapping.BuiltIn builtIn && AS_THEY_ARE.contains(builtIn.constant());
        }

        CodeBlock read(String row, int index, ValueWriter values) {
            return isAsItIs()
                    ? CodeBlock.of("($T) $N.get($L)", mapping.type(), row, index)
                    : CodeBlock.of("$L.read($N, $L, $L)", sparkType(), row, index, values.valueType(mapping));
        }

        CodeBlock write(CodeBlock value, ValueWriter values) {
            // Text is checked on its way, since Spark would turn half of a surrogate pair into a question mark.
            return isAsItIs() && mapping.kind() != Kind.STRING
                    ? value
                    : CodeBlock.of("$L.write($L, $L)", sparkType(), value, values.valueType(mapping));
        }
    }

    SparkColumns(FlatRule rule, Typing typing, ValueResolver values, RecordAnalyzer records, Site site) {
        this.rule = rule;
        this.typing = typing;
        this.values = values;
        this.records = records;
        this.site = site;
    }

    private static boolean holdsDecimals(Mapping mapping) {
        return mapping instanceof Mapping.Many many ? holdsDecimals(many.element()) : mapping.kind() == Kind.DECIMAL;
    }

    /** The stored forms of these types do not all compare as their values do: two equal URIs can have different texts. */
    private static boolean isFallback(Mapping mapping) {
        return mapping instanceof Mapping.Wrapped wrapped
                ? isFallback(wrapped.stored())
                : mapping instanceof Mapping.BuiltIn type && type.builtIn().isFallback();
    }

    private static Optional<CodeBlock> sparkType(Mapping mapping) {
        if ((mapping instanceof Mapping.BuiltIn builtIn && NOT_KEPT.contains(builtIn.constant()))
                || isFallback(mapping)) {
            return Optional.empty();
        }
        return switch (mapping.kind()) {
            case ENUM -> Optional.of(CodeBlock.of("$T.ENUM", TYPE));
            case TIME, DURATION, SQL_DATE, SQL_TIME, SQL_TIMESTAMP, JSON, OBJECT, TUPLE -> Optional.empty();
            case ARRAY ->
                mapping instanceof Mapping.Many many && many.readable()
                        ? sparkType(many.element()).map(element -> CodeBlock.of("$L.list()", element))
                        : Optional.empty();
            default -> Optional.of(CodeBlock.of("$T.$L", TYPE, mapping.kind())).filter(type -> mapping.readable());
        };
    }

    /** A name that no other column of the rule has. Spark compares names without regard to case. */
    String unique(String wanted) {
        return taken.variable(wanted.toLowerCase(Locale.ROOT));
    }

    String name(Variable variable) {
        return names.computeIfAbsent(variable, key -> unique(variable.name() + (variable.number() ? "_number" : "")));
    }

    /** {@code what} is for the message. */
    Column of(String name, TypeMirror type, boolean required, Object what, Origin origin) {
        Mapping mapping = values.of(typing.java.mirrors().boxed(type));
        if (mapping == null || sparkType(mapping).isEmpty()) {
            throw new Mistake(origin.span(), Message.NOT_A_SPARK_COLUMN, what, type);
        }
        return new Column(name, typing.java.held(type, required), mapping, required);
    }

    /** The column of a variable. One of unknown type takes that of the result's component, or of what it is looked up in. */
    Column of(Variable variable) {
        Optional<TypeMirror> lookedUp = rule.binders(variable).stream()
                .flatMap(binder -> typing.given(binder, variable).stream())
                .findFirst()
                .map(typing.java::widest)
                .filter(type -> typing.of(variable) == null && !rule.result.contains(variable));
        return of(
                name(variable),
                lookedUp.orElseGet(() -> typing.asKey(variable)),
                rule.isNeverNull(variable),
                variable,
                rule.origin(variable));
    }

    /** A column for the planner's own use. */
    Column ofBytes(Variable variable, Origin origin) {
        TypeMirror bytes = typing.java.mirrors().types().getArrayType(typing.java.primitive(TypeKind.BYTE));
        return of(name(variable), bytes, false, variable, origin);
    }

    /** Refuses a value whose order only its own {@code compareTo} knows. */
    void requireOrdered(Column key, Variable variable, Origin origin) {
        SortValue value = SortValue.of(key.type(), typing.java);
        Mapping compared = value != null && value.component() != null && key.mapping() instanceof Mapping.Wrapped scalar
                ? scalar.stored()
                : key.mapping();
        boolean known = compared instanceof Mapping.BuiltIn builtIn
                ? builtIn.kind() != Kind.STRING || Set.of("STRING", "CHAR").contains(builtIn.constant())
                : compared instanceof Mapping.ByName;
        if (!known) {
            throw new Mistake(origin.span(), Message.NOT_ORDERED_ON_SPARK, variable, key.type());
        }
    }

    /** Two sets with the same elements may be different arrays, so one is no key. */
    static Column requireComparable(Column key, Variable variable, Origin origin) {
        if (key.mapping() instanceof Mapping.Many many && many.container() == Mapping.Container.SET) {
            throw new Mistake(origin.span(), Message.NOT_A_SPARK_COLUMN, variable, key.type());
        }
        return key;
    }

    /** The name of a component's column, as for a query. */
    String label(TypeMirror row, RuleScope.Component component, Origin origin) {
        RecordModel record =
                analyzed.computeIfAbsent(TypeName.get(row), key -> records.forWriting((DeclaredType) row, site));
        if (record == null) {
            throw Mistake.reported();
        }
        Mapping usual =
                of("", component.type(), false, component.name(), origin).mapping();
        return record.components().stream()
                .filter(each -> each.name().equals(component.name()))
                .flatMap(each -> each instanceof RecordModel.Field field
                                && field.value().mapping().equals(usual)
                        ? Stream.of(field.column().name())
                        : Stream.empty())
                .findFirst()
                .orElseThrow(() ->
                        new Mistake(origin.span(), Message.NOT_A_SPARK_COLUMN, component.name(), component.type()));
    }
}
