package dev.twinstar.processor.rule;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.runtime.internal.value.Kind;
import dev.twinstar.runtime.spi.rule.Collected;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * A grouping by Spark's own aggregate functions, which combine before the shuffle. A collector, and the least or greatest
 * of a type that Spark orders differently, get the group's values as a list instead.
 */
final class SparkGroups {
    private final Typing typing;
    private final JavaTypes java;
    private final SparkColumns types;
    private final BindingWriter bindings;
    private final Function<Variable, SparkColumns.Column> columns;
    private final UnaryOperator<String> unique;
    private final Map<Variable, SparkColumns.Column> keys = new LinkedHashMap<>();
    private final Map<Variable, SparkColumns.Column> variables = new LinkedHashMap<>();
    private final List<SparkFlow.Out> operands = new ArrayList<>();
    private final Set<Variable> reads = new HashSet<>();
    private final List<Total> totals = new ArrayList<>();

    /** An aggregate's column before the grouping, and its two after. {@code total} is null for a count. */
    private record Total(
            Clause.Aggregate aggregate,
            String operand,
            boolean ofDecimals,
            String function,
            SparkColumns.@Nullable Column total,
            SparkColumns.Column values) {}

    /** {@code unique} gives names for new columns. */
    SparkGroups(
            Operation.Group grouping,
            RuleModel model,
            SparkColumns types,
            Function<Variable, SparkColumns.Column> columns,
            UnaryOperator<String> unique) {
        this.typing = model.typing;
        this.java = typing.java;
        this.types = types;
        this.bindings = new BindingWriter(model);
        this.columns = columns;
        this.unique = unique;
        for (Variable key : grouping.keys()) {
            SparkColumns.Column column = columns.apply(key);
            SparkColumns.requireComparable(column, key, types.origin(key));
            keys.put(key, column);
        }
        variables.putAll(keys);
        grouping.aggregates().forEach(aggregate -> totals.add(total(aggregate, operand(aggregate))));
    }

    /** The variables that must be columns before the grouping. */
    Map<Variable, SparkColumns.Column> variables() {
        return variables;
    }

    /** The columns that must be computed before it. */
    List<SparkFlow.Out> operands() {
        return operands;
    }

    /** The variables that those are computed from. */
    Set<Variable> reads() {
        return reads;
    }

    private SparkColumns.@Nullable Column operand(Clause.Aggregate aggregate) {
        Expression expression = aggregate.expression();
        Variable alone = expression == null ? null : expression.alone();
        boolean counts = aggregate.function() == Aggregation.COUNT;
        if (expression == null) {
            return null;
        } else if (alone != null
                && typing.of(alone) != null
                && (!counts || java.unboxed(typing.required(alone)).getKind().isPrimitive())) {
            return variables.computeIfAbsent(alone, columns);
        } else if (aggregate.function() == Aggregation.COLLECT) {
            throw new Mistake(aggregate.origin().span(), Message.COLLECTED_TYPE_NEEDED);
        }
        TypeMirror type = counts ? java.primitive(TypeKind.BOOLEAN) : typing.accumulated(aggregate);
        SparkColumns.Column column = types.of(
                unique.apply(aggregate.variable().name() + "_value"), type, false, expression, aggregate.origin());
        reads.addAll(Liveness.of(aggregate));
        operands.add(new SparkFlow.Out(column, block -> {
            block.enter(aggregate.origin());
            Block.Local value = block.declare(column.name(), null, block.java(expression), false);
            return counts
                    ? CodeBlock.of("$L ? null : true", BindingWriter.isNull(value))
                    : bindings.converted(block, column.name(), value, column.type(), bindings.isStrict(aggregate))
                            .code();
        }));
        return column;
    }

    private Total total(Clause.Aggregate aggregate, SparkColumns.@Nullable Column operand) {
        String name = aggregate.variable().name();
        SparkColumns.Column values =
                types.of(unique.apply(name + "_count"), java.primitive(TypeKind.LONG), true, name, aggregate.origin());
        if (operand == null || aggregate.function() == Aggregation.COUNT) {
            return new Total(aggregate, operand == null ? "" : operand.name(), false, "", null, values);
        }
        String function = switch (aggregate.function()) {
            case MIN, MAX -> operand.isOrderedAlike() ? aggregate.function().word() : "collect_set";
            case COLLECT -> "collect_list";
            default -> "try_sum";
        };
        Mirrors mirrors = java.mirrors();
        TypeMirror type = function.startsWith("collect")
                ? mirrors.types()
                        .getDeclaredType(
                                (TypeElement) mirrors.types().asElement(mirrors.typeOf(List.class)),
                                mirrors.boxed(operand.type()))
                : typing.accumulated(aggregate);
        // Under its variable's name, a decimal keeps the places of its column.
        boolean own = java.family(type) == JavaTypes.Family.DECIMAL
                && aggregate.function() != Aggregation.AVG
                && !keys.containsKey(aggregate.variable())
                && totals.stream()
                        .noneMatch(earlier -> earlier.aggregate().variable().equals(aggregate.variable()));
        String column = own ? columns.apply(aggregate.variable()).name() : unique.apply(name + "_total");
        return new Total(
                aggregate,
                operand.name(),
                operand.holdsDecimals(),
                function,
                types.of(column, type, false, aggregate.variable(), aggregate.origin()),
                values);
    }

    /** Groups the flow, and leaves it the Java that binds the aggregates' variables. */
    void write(Block block, SparkFlow flow, String spark) {
        List<CodeBlock> functions = new ArrayList<>();
        for (Total total : totals) {
            SparkColumns.Column kept = total.total();
            String counted = total.aggregate().function() == Aggregation.COLLECT ? "" : total.operand();
            functions.add(CodeBlock.of(
                    "$T.total(\"count\", $S, $S)",
                    SparkColumns.RUN,
                    counted,
                    total.values().name()));
            flow.addOther(total.values());
            if (kept != null) {
                functions.add(call(kept.mapping().kind() == Kind.STRING ? "totalOfText" : "total", total, kept));
                // A set of scales would not be in the order of the set of values.
                if (total.ofDecimals() && !total.function().equals("collect_set")) {
                    functions.add(call("scalesOfTotal", total, kept));
                }
                flow.addOther(kept);
            }
            flow.add(
                    (inner, others, rest) -> {
                        bind(inner, total, others);
                        rest.accept(inner);
                    },
                    total.aggregate().binds(),
                    Set.of());
        }
        flow.assign(
                block,
                "groups",
                CodeBlock.of(
                        "$N.group($L, $L,$>$>\n$L)$<$<",
                        spark,
                        flow.dataset,
                        SparkFlow.list(keys.values()),
                        CodeBlock.join(functions, ",\n")));
        flow.columns.clear();
        flow.columns.putAll(keys);
    }

    private static CodeBlock call(String method, Total total, SparkColumns.Column kept) {
        return CodeBlock.of(
                "$T.$L($S, $S, $S)", SparkColumns.RUN, method, total.function(), total.operand(), kept.name());
    }

    private void bind(Block block, Total total, Map<String, Block.Local> loaded) {
        Clause.Aggregate aggregate = total.aggregate();
        block.enter(aggregate.origin());
        CodeBlock values =
                Objects.requireNonNull(loaded.get(total.values().name())).code();
        SparkColumns.Column column = total.total();
        CodeBlock kept = column == null
                ? values
                : kept(
                        block,
                        total,
                        Objects.requireNonNull(loaded.get(column.name())).code(),
                        values);
        Block.Local result = GroupWriter.result(block, typing, aggregate, kept, values);
        if (aggregate.function() == Aggregation.AVG
                && java.family(typing.accumulated(aggregate)) == JavaTypes.Family.DECIMAL) {
            result = new Block.Local(
                    CodeBlock.of("$T.mean($L)", SparkColumns.TYPE, result.code()), result.type(), result.neverNull());
        }
        bindings.bind(block, aggregate, aggregate.slot(), result);
    }

    /** The total as a loop would have kept it. */
    private CodeBlock kept(Block block, Total total, CodeBlock given, CodeBlock values) {
        Clause.Aggregate aggregate = total.aggregate();
        TypeMirror type = typing.accumulated(aggregate);
        String name = aggregate.variable().name();
        return switch (total.function()) {
            case "try_sum" ->
                block.declare(
                                name + "Sum",
                                type,
                                CodeBlock.of(
                                        "$L == 0 ? $L : $T.exact($L)",
                                        values,
                                        type.getKind().isPrimitive() ? "0" : CodeBlock.of("$T.ZERO", BigDecimal.class),
                                        SparkColumns.RUN,
                                        given),
                                true)
                        .code();
            case "collect_set" ->
                CodeBlock.of(
                        "$T.$L($L)", Collections.class, aggregate.function().word(), given);
            case "collect_list" -> {
                String collected = block.names.variable(name + "Collected");
                block.line(
                        "$1T<$2T> $3N = $4L == 0 ? null : $1T.all($5L, () -> $6L);",
                        Collected.class,
                        TypeName.get(type),
                        collected,
                        values,
                        given,
                        block.java(Objects.requireNonNull(aggregate.collector())));
                yield CodeBlock.of("$N", collected);
            }
            default -> given;
        };
    }
}
