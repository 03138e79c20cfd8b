package dev.twinstar.processor.rule.spark;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.twinstar.processor.rule.code.AggregateWriter;
import dev.twinstar.processor.rule.code.BindingWriter;
import dev.twinstar.processor.rule.code.Block;
import dev.twinstar.processor.rule.parse.Aggregation;
import dev.twinstar.processor.rule.resolve.Clause;
import dev.twinstar.processor.rule.resolve.JavaTypes;
import dev.twinstar.processor.rule.resolve.Typing;
import dev.twinstar.processor.rule.spark.SparkColumns.Column;
import dev.twinstar.runtime.internal.value.Kind;
import dev.twinstar.runtime.spi.rule.Collected;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import javax.lang.model.type.TypeMirror;

/** Writes the calls of Spark's aggregate functions, and the Java before and after them. */
record SparkGroupWriter(Typing typing, BindingWriter bindings) {
    /** Computes an aggregate's argument, for its column. */
    CodeBlock operand(Block block, Clause.Aggregate aggregate, Column column) {
        block.enter(aggregate.origin());
        Block.Local value =
                block.declare(column.name(), null, block.java(Objects.requireNonNull(aggregate.expression())), false);
        return aggregate.function() == Aggregation.COUNT
                ? CodeBlock.of("$L ? null : true", BindingWriter.isNull(value))
                : bindings.converted(
                                block,
                                column.name(),
                                value,
                                column.type(),
                                bindings.operand(aggregate, value, column.type()))
                        .code();
    }

    static CodeBlock functions(List<SparkPlan.Total> totals) {
        List<CodeBlock> functions = new ArrayList<>();
        for (SparkPlan.Total total : totals) {
            Column operand = total.operand();
            Column kept = total.total();
            boolean countsRows = total.aggregate().function() == Aggregation.COLLECT;
            String plain = total.aggregate().distinct() ? "totalOfDistinct" : "total";
            functions.add(call(plain, "count", operand == null || countsRows ? "" : operand.name(), total.values()));
            if (operand != null && kept != null) {
                String method = kept.mapping().kind() == Kind.STRING ? "totalOfText" : plain;
                functions.add(call(method, total.function(), operand.name(), kept));
                // A set of scales would not be in the order of the set of values.
                if (operand.holdsDecimals() && !total.function().equals("collect_set")) {
                    functions.add(call("scalesOfTotal", total.function(), operand.name(), kept));
                }
            }
        }
        return CodeBlock.join(functions, ",\n");
    }

    private static CodeBlock call(String method, String function, String operand, Column result) {
        return CodeBlock.of("$T.$L($S, $S, $S)", SparkColumns.RUN, method, function, operand, result.name());
    }

    /** Binds an aggregate's variable. {@code loaded} has the values of {@link SparkPlan.Total#columns}, in that order. */
    void bind(Block block, SparkPlan.Total total, List<Block.Local> loaded) {
        Clause.Aggregate aggregate = total.aggregate();
        block.enter(aggregate.origin());
        CodeBlock values = loaded.get(0).code();
        CodeBlock kept = total.total() == null
                ? values
                : kept(block, total, loaded.get(1).code(), values);
        Block.Local result = AggregateWriter.result(block, typing, aggregate, kept, values);
        if (aggregate.function() == Aggregation.AVG
                && typing.java.family(typing.accumulated(aggregate)) == JavaTypes.Family.DECIMAL) {
            result = new Block.Local(
                    CodeBlock.of("$T.mean($L)", SparkColumns.TYPE, result.code()), result.type(), result.neverNull());
        }
        bindings.bind(block, aggregate, aggregate.slot(), result);
    }

    /** The total as a loop would have kept it. */
    private CodeBlock kept(Block block, SparkPlan.Total total, CodeBlock given, CodeBlock values) {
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
