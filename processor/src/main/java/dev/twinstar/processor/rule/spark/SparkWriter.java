package dev.twinstar.processor.rule.spark;

import com.palantir.javapoet.CodeBlock;
import dev.twinstar.processor.emit.Members;
import dev.twinstar.processor.emit.Names;
import dev.twinstar.processor.model.Parameter;
import dev.twinstar.processor.row.ValueWriter;
import dev.twinstar.processor.rule.code.BindingWriter;
import dev.twinstar.processor.rule.code.Block;
import dev.twinstar.processor.rule.code.SourceWriter;
import dev.twinstar.processor.rule.code.StepWriter;
import dev.twinstar.processor.rule.plan.Operation;
import dev.twinstar.processor.rule.plan.PlannedRule;
import dev.twinstar.processor.rule.resolve.Clause;
import dev.twinstar.processor.rule.resolve.Datasets;
import dev.twinstar.processor.rule.resolve.Variable;
import dev.twinstar.processor.rule.spark.SparkColumns.Column;
import dev.twinstar.runtime.internal.value.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.lang.model.type.TypeMirror;

/** Writes a {@link SparkPlan} as calls of {@code SparkRun}, with a lambda for each stage. */
public final class SparkWriter {
    private final PlannedRule rule;
    private final SourceWriter sources;
    private final ValueWriter values;
    private final BindingWriter bindings;
    private final StepWriter steps;
    private final SparkGroupWriter groups;

    /** The local that holds the {@code SparkRun}. */
    private String spark = "";

    public SparkWriter(PlannedRule rule, SourceWriter sources, ValueWriter values) {
        this.rule = rule;
        this.sources = sources;
        this.values = values;
        this.bindings = new BindingWriter(rule);
        this.steps = new StepWriter(rule.typing(), bindings);
        this.groups = new SparkGroupWriter(rule.typing(), bindings);
    }

    public void write(Block block, SparkPlan plan) {
        spark = block.names.variable("spark");
        CodeBlock anySource = sources.valueOf(rule.sources().keySet().iterator().next());
        block.line("$1T $2N = new $1T($3N, $4L);", SparkColumns.RUN, spark, block.run(), anySource);
        for (Parameter parameter : rule.method().parameters()) {
            if (!parameter.type().getKind().isPrimitive() && !Datasets.isDataset(parameter.type())) {
                block.line("$N.parameter($S, $N);", spark, parameter.name(), parameter.javaName());
            }
        }
        CodeBlock rows = dataset(block, plan.rows());
        CodeBlock labelled = plan.result().stream()
                .map(each -> CodeBlock.of(
                        "$L.named($S).from($S)",
                        each.column().sparkType(),
                        each.labels().get(0),
                        each.column().name()))
                .collect(CodeBlock.joining(",\n"));
        block.leave();
        block.line("return $N.scan($L, \"\",$>$>\n$L)$<$<;", spark, rows, labelled);
    }

    /** {@code branches} are the expressions for their Datasets, each after a comma. */
    public static void returnUnion(Block block, CodeBlock branches) {
        block.line("return $T.union($N$L);", SparkColumns.RUN, block.run(), branches);
    }

    /** Writes a node after those that it takes, and returns the expression for its Dataset. */
    private CodeBlock dataset(Block block, SparkPlan.Node node) {
        if (node instanceof SparkPlan.Scan scan) {
            return scan(block, scan, List.of());
        } else if (node instanceof SparkPlan.Where where) {
            CodeBlock input = where.input() instanceof SparkPlan.Scan scan
                    ? scan(block, scan, where.conditions())
                    : dataset(block, where.input());
            CodeBlock all = condition(block, input, new SparkPlan.Combined("and", where.conditions()));
            String local = block.names.variable("kept");
            block.line("$T $N = $L.where($>$>$L)$<$<;", Datasets.TYPE, local, input, all);
            return CodeBlock.of("$N", local);
        } else if (node instanceof SparkPlan.Join join) {
            CodeBlock left = dataset(block, join.left());
            CodeBlock right = dataset(block, join.right());
            String kind = join.kind().name().toLowerCase(Locale.ROOT);
            CodeBlock call = CodeBlock.of("join($L, $L, $S, $L", left, right, kind, Column.list(join.keys()));
            SparkPlan.RowFunction condition = join.condition();
            return condition == null
                    ? assign(block, "joined", "$L)", call)
                    : assignWithLambda(
                            block,
                            "joined",
                            CodeBlock.of("$L,$>$>\n$L,\n$<$<", call, Column.list(condition.in())),
                            condition);
        } else if (node instanceof SparkPlan.Group group) {
            CodeBlock input = dataset(block, group.input());
            CodeBlock functions = SparkGroupWriter.functions(group.totals());
            return assign(block, "groups", "group($L, $L,$>$>\n$L)$<$<", input, Column.list(group.keys()), functions);
        } else if (node instanceof SparkPlan.Stage stage) {
            CodeBlock input = dataset(block, stage.input());
            SparkPlan.RowFunction function = stage.function();
            CodeBlock call = CodeBlock.of(
                    "$L($L,$>$>\n$L,\n$L,\n$L,\n$<$<",
                    function.isMany() ? "flatMap" : "map",
                    input,
                    Column.list(stage.kept()),
                    Column.list(function.in()),
                    Column.list(function.out()));
            return assignWithLambda(block, "rows", call, function);
        } else if (node instanceof SparkPlan.Attempt attempt) {
            CodeBlock call = CodeBlock.of(
                    "attempt($L,$>$>\n$L,\n$L,\n$L,\n$S,\n$<$<",
                    dataset(block, attempt.input()),
                    Column.list(attempt.kept()),
                    Column.list(attempt.function().in()),
                    Column.list(attempt.function().out()),
                    attempt.failure().name());
            return assignWithLambda(block, "rows", call, attempt.function());
        } else if (node instanceof SparkPlan.Raise raise) {
            return assign(
                    block,
                    "rows",
                    "raise($L, $S)",
                    dataset(block, raise.input()),
                    raise.failure().name());
        } else if (node instanceof SparkPlan.Arranged arranged) {
            return SparkOrderWriter.write(block, dataset(block, arranged.input()), arranged);
        } else if (node instanceof SparkPlan.Guarded guarded) {
            CodeBlock rows = assign(block, "rows", "none($L)", Column.declarations(guarded.columns()));
            Consumer<Block> passed = inner -> inner.line("$L = $L;", rows, dataset(inner, guarded.rows()));
            block.nest(CodeBlock.of("once: {"), "break once", "}", once -> steps.write(once, guarded.before(), passed));
            return rows;
        }
        return CodeBlock.of("$N.one()", spark);
    }

    /** {@code conditions} are those that the rows must then meet. */
    private CodeBlock scan(Block block, SparkPlan.Scan scan, List<SparkPlan.Condition> conditions) {
        CodeBlock.Builder columns = CodeBlock.builder();
        for (SparkPlan.Selected each : scan.columns()) {
            columns.add(", \n$L.from($L)", each.column().declaration(), Members.strings(each.labels()));
            for (SparkPlan.Condition condition : conditions) {
                if (condition instanceof SparkPlan.Compared compared
                        && compared.column().name().equals(each.column().name())
                        && compared.column().mapping().kind() == Kind.ENUM
                        && compared.operator().equals(PlainComparisons.SAME)) {
                    columns.add(".wanting($L)", block.java(compared.value()));
                }
            }
        }
        return assign(
                block,
                scan.source() + "Rows",
                "scan($>$>$L, $S$L)$<$<",
                sources.valueOf(scan.source()),
                scan.source(),
                columns.build());
    }

    private static CodeBlock condition(Block block, CodeBlock rows, SparkPlan.Condition condition) {
        if (condition instanceof SparkPlan.Compared compared) {
            return CodeBlock.of(
                    "$T.of($L, $S, $S, $L)",
                    SparkColumns.RUN.peerClass("SparkFilter"),
                    rows,
                    compared.column().name(),
                    compared.operator(),
                    block.java(compared.value()));
        }
        SparkPlan.Combined combined = (SparkPlan.Combined) condition;
        return combined.parts().stream()
                .map(part -> condition(block, rows, part))
                .reduce((one, other) -> CodeBlock.of("$L\n.$L($L)", one, combined.method(), other))
                .orElseThrow();
    }

    private CodeBlock assign(Block block, String name, String call, Object... arguments) {
        block.leave();
        String local = block.names.variable(name);
        block.line("$T $N = $N.$L;", Datasets.TYPE, local, spark, CodeBlock.of(call, arguments));
        return CodeBlock.of("$N", local);
    }

    /** {@code call} lacks its last argument, which is the function. */
    private CodeBlock assignWithLambda(Block block, String name, CodeBlock call, SparkPlan.RowFunction function) {
        String local = block.names.variable(name);
        Names names = block.names.copy();
        String task = names.variable("task");
        String row = names.variable("in");
        String out = names.variable("out");
        block.leave();
        CodeBlock opening =
                CodeBlock.of("$T $N = $N.$L($N, $N, $N) -> {", Datasets.TYPE, local, spark, call, task, row, out);
        block.remote(opening, task, inner -> {
            List.of(task, row, out).forEach(inner.names::reserve);
            inner.leave();
            Map<String, Block.Local> loaded = new HashMap<>();
            List<Column> in = function.in();
            for (int i = 0; i < in.size(); i++) {
                Column column = in.get(i);
                loaded.put(
                        column.name(),
                        inner.declare(column.name(), column.type(), column.read(row, i, values), column.required()));
            }
            Function<Column, Block.Local> locals = column -> Objects.requireNonNull(loaded.get(column.name()));
            function.taken().forEach((variable, column) -> inner.put(variable, locals.apply(column)));
            write(inner, function.steps(), locals, last -> emit(last, function, out));
        });
        return CodeBlock.of("$N", local);
    }

    private void write(
            Block block, List<SparkPlan.Step> remaining, Function<Column, Block.Local> locals, Consumer<Block> end) {
        if (remaining.isEmpty()) {
            end.accept(block);
            return;
        }
        SparkPlan.Step step = remaining.get(0);
        List<Block.Local> loaded = step.columns().stream().map(locals).toList();
        Consumer<Block> rest = inner -> write(inner, remaining.subList(1, remaining.size()), locals, end);
        if (step instanceof SparkPlan.Bind bind) {
            block.enter(bind.generator().origin());
            bindings.bindEach(block, bind.generator(), loaded);
            rest.accept(block);
        } else if (step instanceof SparkPlan.Total total) {
            groups.bind(block, total, loaded);
            rest.accept(block);
        } else if (((SparkPlan.Run) step).operation() instanceof Operation.Scan scan) {
            Clause.Generator generator = scan.generator();
            sources.loop(block, generator, false, (loop, row) -> steps.bindRow(loop, generator, row, rest));
        } else {
            steps.write(block, List.of(((SparkPlan.Run) step).operation()), rest);
        }
    }

    private void emit(Block block, SparkPlan.RowFunction function, String out) {
        List<CodeBlock> row = new ArrayList<>();
        function.given().forEach((variable, column) -> row.add(column.write(valueOf(block, variable, column), values)));
        function.operands()
                .forEach(
                        (aggregate, column) -> row.add(column.write(groups.operand(block, aggregate, column), values)));
        block.leave();
        block.line("$N.add(new $T[] {$L});", out, Object.class, CodeBlock.join(row, ", "));
    }

    private CodeBlock valueOf(Block block, Variable variable, Column column) {
        TypeMirror boxed = rule.typing().java.mirrors().boxed(column.type());
        Block.Local local = block.get(variable);
        if (local.type() == null) {
            block.enter(rule.flat().origin(variable));
            local = bindings.kept(block, column.name() + "Column", variable, boxed);
        }
        return bindings.as(local, boxed);
    }
}
