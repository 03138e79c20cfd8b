package dev.twinstar.processor.rule.code;

import com.palantir.javapoet.CodeBlock;
import dev.twinstar.processor.rule.parse.Aggregation;
import dev.twinstar.processor.rule.resolve.Clause;
import dev.twinstar.processor.rule.resolve.JavaTypes;
import dev.twinstar.processor.rule.resolve.Typing;
import dev.twinstar.runtime.spi.rule.Collected;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Objects;
import javax.lang.model.type.TypeMirror;

/** Writes an aggregate's final value. */
public final class AggregateWriter {
    private AggregateWriter() {}

    /** What an aggregate gives, from the {@code total} that it has kept and the count of its {@code values}. */
    public static Block.Local result(
            Block block, Typing typing, Clause.Aggregate aggregate, CodeBlock total, CodeBlock values) {
        JavaTypes java = typing.java;
        Aggregation function = aggregate.function();
        TypeMirror type = Objects.requireNonNull(typing.computed(aggregate));
        if (function == Aggregation.COLLECT) {
            return new Block.Local(CodeBlock.of("$T.result($L)", Collected.class, total), type, false);
        } else if (function == Aggregation.COUNT || function == Aggregation.SUM) {
            return new Block.Local(total, type, true);
        }
        CodeBlock value = function != Aggregation.AVG
                ? total
                : java.family(type) == JavaTypes.Family.DECIMAL
                        ? CodeBlock.of(
                                "$L.divide($T.valueOf($L), $T.DECIMAL128)",
                                total,
                                BigDecimal.class,
                                values,
                                MathContext.class)
                        : CodeBlock.of(
                                java.isPlainWhole(typing.accumulated(aggregate)) ? "$L / (double) $L" : "$L / $L",
                                total,
                                values);
        if (aggregate.variable().isRequired()) {
            block.skipIf("$L == 0", values);
            return new Block.Local(value, type, true);
        }
        return new Block.Local(
                CodeBlock.of("$L == 0 ? null : $L", values, value),
                java.mirrors().boxed(type),
                false);
    }
}
