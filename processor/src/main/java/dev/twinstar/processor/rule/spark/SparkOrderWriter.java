package dev.twinstar.processor.rule.spark;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.twinstar.processor.row.Mapping;
import dev.twinstar.processor.rule.code.Block;
import dev.twinstar.processor.rule.resolve.Clause;
import dev.twinstar.processor.rule.resolve.Datasets;
import dev.twinstar.processor.rule.resolve.SortKey;
import dev.twinstar.processor.rule.spark.SparkColumns.Column;
import java.util.List;
import java.util.stream.Stream;

/** Writes a top, an order and a limit as calls of {@code SparkOrder}. */
final class SparkOrderWriter {
    private static final ClassName ORDER = SparkColumns.RUN.peerClass("SparkOrder");

    private SparkOrderWriter() {}

    /** Returns the expression for the arranged Dataset. */
    static CodeBlock write(Block block, CodeBlock input, SparkPlan.Arranged arranged) {
        Clause.Top top = arranged.arrange().top();
        Clause.Order order = arranged.arrange().order();
        Clause.Limit limit = arranged.arrange().limit();
        CodeBlock rows = input;
        if (top != null) {
            CodeBlock per = Column.list(top.per().stream().map(arranged::column).toList());
            rows = call(
                    block, top, "top($L, $L, $L$L)", rows, block.java(top.count()), per, keys(arranged, top.keys()));
        }
        // Rows that tie in the order keep that of the top.
        List<SortKey> keys = Stream.<Clause.Arranging>concat(Stream.ofNullable(order), Stream.ofNullable(top))
                .flatMap(clause -> clause.keys().stream())
                .toList();
        if (limit != null) {
            return call(block, limit, "first($L, $L$L)", rows, block.java(limit.count()), keys(arranged, keys));
        }
        return order == null ? rows : call(block, order, "all($L$L)", rows, keys(arranged, keys));
    }

    private static CodeBlock call(Block block, Clause clause, String call, Object... arguments) {
        String local = block.names.variable("arranged");
        block.enter(clause.origin());
        block.line("$T $N = $T.$>$>$L$<$<;", Datasets.TYPE, local, ORDER, CodeBlock.of(call, arguments));
        return CodeBlock.of("$N", local);
    }

    /** Each comes after a comma. */
    private static CodeBlock keys(SparkPlan.Arranged arranged, List<SortKey> keys) {
        CodeBlock.Builder all = CodeBlock.builder();
        for (SortKey key : keys) {
            Column column = arranged.column(key.variable());
            Mapping compared = column.mapping() instanceof Mapping.Wrapped scalar ? scalar.stored() : column.mapping();
            all.add(
                    ",\n$T.by($L, $L)",
                    ORDER,
                    compared instanceof Mapping.ByName
                            ? CodeBlock.of("$S, $T.values()", column.name(), compared.type())
                            : column.declaration(),
                    key.descending());
        }
        return all.build();
    }
}
