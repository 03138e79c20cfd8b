package dev.twinstar.processor.rule;

import com.palantir.javapoet.CodeBlock;
import dev.twinstar.processor.emit.Members;
import dev.twinstar.processor.emit.Names;
import dev.twinstar.processor.row.ValueWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.type.TypeMirror;

/** A plan as Spark's own selects, joins and aggregates, with the Java in stages between them. */
final class SparkWriter {
    private final RuleModel model;
    private final SparkColumns types;
    private final SourceWriter sources;
    private final ValueWriter values;
    private final BindingWriter bindings;
    private final StepWriter steps;

    /** Spark takes names without regard to case. */
    private final Names columnNames = new Names(List.of());

    private final Map<Variable, String> names = new HashMap<>();
    private String spark = "";

    SparkWriter(RuleModel model, SparkColumns types, SourceWriter sources, ValueWriter values) {
        this.model = model;
        this.types = types;
        this.sources = sources;
        this.values = values;
        this.bindings = new BindingWriter(model);
        this.steps = new StepWriter(model.typing, bindings);
    }

    void write(Block block) {
        spark = block.names.variable("spark");
        block.line(
                "$1T $2N = new $1T($3N, $4L);",
                SparkColumns.RUN,
                spark,
                block.run(),
                sources.valueOf(model.sources.keySet().iterator().next()));
        model.method.parameters().stream()
                .filter(parameter ->
                        !parameter.type().getKind().isPrimitive() && !SparkColumns.isDataset(parameter.type()))
                .forEach(parameter ->
                        block.line("$N.parameter($S, $N);", spark, parameter.name(), parameter.javaName()));
        List<Operation> plan = model.plan;
        Map<Variable, SparkColumns.Column> result = new LinkedHashMap<>();
        for (Output.Field field : model.output.fields()) {
            Variable variable = field.variable();
            result.put(
                    variable,
                    types.of(
                            name(variable),
                            field.component().type(),
                            variable.isRequired(),
                            variable,
                            types.origin(variable)));
        }
        int grouped = Operation.indexOfGroup(plan);
        SparkFlow flow;
        if (grouped < 0) {
            flow = drive(block, plan, result, List.of(), Set.of());
        } else {
            SparkGroups groups =
                    new SparkGroups((Operation.Group) plan.get(grouped), model, types, this::column, this::unique);
            flow = drive(block, plan.subList(0, grouped), groups.variables(), groups.operands(), groups.reads());
            groups.write(block, flow, spark);
            run(block, flow, plan.subList(grouped + 1, plan.size()), result.keySet());
            give(block, flow, result, List.of());
        }
        block.leave();
        block.line(
                "return $N.scan($L, \"\",$>$>\n$L)$<$<;",
                spark,
                flow.dataset,
                model.output.fields().stream()
                        .map(field -> labelled(field, result))
                        .collect(CodeBlock.joining(",\n")));
    }

    private CodeBlock labelled(Output.Field field, Map<Variable, SparkColumns.Column> result) {
        SparkColumns.Column column = Objects.requireNonNull(result.get(field.variable()));
        String label = model.output.record()
                ? types.label(model.output.row(), field.component(), types.origin(field.variable()))
                : field.component().name();
        return CodeBlock.of("$L.named($S).from($S)", column.sparkType(), label, column.name());
    }

    private String unique(String wanted) {
        return columnNames.variable(wanted.toLowerCase(Locale.ROOT));
    }

    private String name(Variable variable) {
        return names.computeIfAbsent(variable, key -> unique(variable.name() + (variable.number() ? "_number" : "")));
    }

    private SparkColumns.Column column(Variable variable) {
        return types.of(name(variable), variable);
    }

    /** What comes before the first scan runs once, on the driver, and may leave no rows at all. */
    private SparkFlow drive(
            Block block,
            List<Operation> operations,
            Map<Variable, SparkColumns.Column> wanted,
            List<SparkFlow.Out> more,
            Set<Variable> read) {
        int scan = IntStream.range(0, operations.size())
                .filter(i -> operations.get(i) instanceof Operation.Scan)
                .findFirst()
                .orElse(0);
        SparkFlow flow = flow();
        Consumer<Block> all = inner -> {
            run(inner, flow, operations.subList(scan, operations.size()), union(wanted.keySet(), read));
            flow.mention(read);
            give(inner, flow, wanted, more);
        };
        if (scan == 0) {
            all.accept(block);
            return flow;
        }
        flow.assign(
                block,
                "rows",
                CodeBlock.of(
                        "$N.none($L)",
                        spark,
                        Stream.concat(wanted.values().stream(), more.stream().map(SparkFlow.Out::column))
                                .map(SparkColumns.Column::declaration)
                                .collect(CodeBlock.joining(", "))));
        CodeBlock rows = flow.dataset;
        block.nest(
                CodeBlock.of("once: {"),
                "break once",
                "}",
                once -> steps.write(once, operations.subList(0, scan), inner -> {
                    all.accept(inner);
                    inner.line("$L = $L;", rows, flow.dataset);
                }));
        flow.dataset = rows;
        return flow;
    }

    private SparkFlow flow() {
        return new SparkFlow(spark, CodeBlock.of("$N.one()", spark), values);
    }

    private static Set<Variable> union(Collection<Variable> some, Collection<Variable> others) {
        Set<Variable> all = new LinkedHashSet<>(some);
        all.addAll(others);
        return all;
    }

    /** {@code after} are the variables that are needed when these operations are done. */
    private void run(Block block, SparkFlow flow, List<Operation> operations, Set<Variable> after) {
        for (int i = 0; i < operations.size(); i++) {
            Operation operation = operations.get(i);
            if (operation instanceof Operation.Scan scan) {
                scan(block, flow, scan.generator());
            } else if (operation instanceof Operation.Join join) {
                join(block, flow, join, union(Liveness.of(operations.subList(i, operations.size())), after));
            } else {
                addJava(flow, operation);
            }
        }
    }

    private void addJava(SparkFlow flow, Operation operation) {
        Set<Variable> binds = operation instanceof Operation.Compute compute
                ? compute.mapping().binds()
                : operation instanceof Operation.Parse parse ? Set.of(parse.number()) : Set.of();
        flow.add(
                (block, others, rest) -> steps.write(block, List.of(operation), rest),
                binds,
                Liveness.of(List.of(operation)));
    }

    /** Where each position is a new variable, Spark does it all. A constant or a repeated variable is tested in Java. */
    private void scan(Block block, SparkFlow flow, Clause.Generator generator) {
        String source = generator.source();
        if (source == null) {
            flow.dataset = CodeBlock.of("$N.one()", spark);
            flow.add(
                    (inner, others, rest) -> sources.loop(
                            inner,
                            generator,
                            false,
                            (loop, row) -> steps.bindRow(loop, generator, generator.row(), row, rest)),
                    generator.binds(),
                    Set.of());
            return;
        }
        boolean plain = generator.binds().size() == generator.slots().size()
                && generator.binds().stream().allMatch(variable -> block.find(variable) == null);
        List<CodeBlock> selected = new ArrayList<>(List.of(sources.valueOf(source), CodeBlock.of("$S", source)));
        List<SparkColumns.Column> slots = new ArrayList<>();
        for (Slot slot : generator.slots()) {
            SparkColumns.Column column = plain
                    ? boundBy(generator, slot)
                    : types.of(
                            unique("position"), Objects.requireNonNull(slot.type()), false, slot, generator.origin());
            RuleScope.Component component = slot.component();
            List<String> labels = component == null
                    ? List.of()
                    : Stream.of(
                                    types.label(Objects.requireNonNull(generator.row()), component, generator.origin()),
                                    component.name())
                            .distinct()
                            .toList();
            selected.add(CodeBlock.of("\n$L.from($L)", column.declaration(), Members.strings(labels)));
            slots.add(column);
            if (plain) {
                flow.columns.put(Objects.requireNonNull(slot.variable()), column);
            } else {
                flow.addOther(column);
            }
        }
        flow.assign(block, source + "Rows", CodeBlock.of("$N.scan($>$>$L)$<$<", spark, CodeBlock.join(selected, ", ")));
        if (!plain) {
            flow.add(
                    (inner, others, rest) -> {
                        inner.enter(generator.origin());
                        bindings.bindEach(
                                inner,
                                generator,
                                slots.stream()
                                        .map(column -> Objects.requireNonNull(others.get(column.name())))
                                        .toList());
                        rest.accept(inner);
                    },
                    generator.binds(),
                    Set.of());
        }
    }

    private SparkColumns.Column boundBy(Clause.Generator generator, Slot slot) {
        Variable variable = Objects.requireNonNull(slot.variable());
        return types.of(
                name(variable),
                Objects.requireNonNull(model.typing.at(generator, slot)),
                variable.isRequired(),
                variable,
                generator.origin());
    }

    private void join(Block block, SparkFlow left, Operation.Join join, Set<Variable> live) {
        Map<Variable, SparkColumns.Column> own = new LinkedHashMap<>();
        for (Variable variable : union(left.columns.keySet(), left.computed)) {
            if (live.contains(variable)) {
                own.put(variable, Objects.requireNonNullElseGet(left.columns.get(variable), () -> column(variable)));
            }
        }
        join.keys().forEach(key -> own.computeIfAbsent(key, this::column));
        give(block, left, own, List.of());
        Map<Variable, SparkColumns.Column> theirs = new LinkedHashMap<>();
        for (Variable variable : union(join.keys(), join.carried())) {
            Optional<Slot> slot = join.generator().slots().stream()
                    .filter(each -> variable.equals(each.variable()) && each.type() != null)
                    .findFirst();
            theirs.put(
                    variable, slot.map(each -> boundBy(join.generator(), each)).orElseGet(() -> column(variable)));
        }
        SparkFlow right = flow();
        run(block, right, join.right(), theirs.keySet());
        give(block, right, theirs, List.of());
        List<SparkColumns.Column> keys = join.keys().stream()
                .map(key -> Objects.requireNonNull(own.get(key)))
                .toList();
        join.keys()
                .forEach(key -> SparkColumns.requireComparable(
                        Objects.requireNonNull(own.get(key)),
                        key,
                        join.generator().origin()));
        if (!join.conditions().isEmpty()) {
            exclude(block, left, right, join, SparkFlow.list(keys));
            return;
        }
        left.assign(
                block,
                "joined",
                CodeBlock.of(
                        "$N.join($L, $L, $S, $L)",
                        spark,
                        left.dataset,
                        right.dataset,
                        join.kind().name().toLowerCase(Locale.ROOT),
                        SparkFlow.list(keys)));
        // After an outer join a column may be null that was not in its own rows.
        join.carried().forEach(variable -> left.columns.putIfAbsent(variable, column(variable)));
        if (join.kind() == Operation.Kind.FULL) {
            left.columns.replaceAll((variable, before) -> column(variable));
        }
    }

    private void exclude(Block block, SparkFlow left, SparkFlow right, Operation.Join join, CodeBlock keys) {
        SparkFlow both = flow();
        both.columns.putAll(right.columns);
        both.columns.putAll(left.columns);
        join.conditions().forEach(condition -> addJava(both, condition));
        String kept = block.names.variable("kept");
        both.lambda(
                block,
                in -> CodeBlock.of(
                        "$T $N = $N.exclude($L, $L,$>$>\n$L,\n$L,\n$<$<",
                        SparkColumns.DATASET,
                        kept,
                        spark,
                        left.dataset,
                        right.dataset,
                        keys,
                        in),
                List.of());
        left.dataset = CodeBlock.of("$N", kept);
    }

    /** Has the flow hold these variables in these columns, by a stage unless it does already. */
    private void give(
            Block block, SparkFlow flow, Map<Variable, SparkColumns.Column> wanted, List<SparkFlow.Out> more) {
        boolean there = wanted.entrySet().stream()
                .allMatch(each -> Optional.ofNullable(flow.columns.get(each.getKey()))
                        .map(SparkColumns.Column::mapping)
                        .equals(Optional.of(each.getValue().mapping())));
        if (flow.hasJava() || !more.isEmpty() || !there) {
            List<SparkFlow.Out> outs = new ArrayList<>();
            wanted.forEach((variable, column) ->
                    outs.add(new SparkFlow.Out(column, inner -> valueOf(inner, variable, column))));
            outs.addAll(more);
            flow.mention(wanted.keySet());
            flow.stage(block, outs);
        }
        flow.columns.clear();
        flow.columns.putAll(wanted);
    }

    private CodeBlock valueOf(Block block, Variable variable, SparkColumns.Column column) {
        TypeMirror boxed = model.typing.java.mirrors().boxed(column.type());
        Block.Local local = block.get(variable);
        block.about(types.origin(variable));
        return bindings.as(
                local.type() != null
                        ? local
                        : bindings.converted(
                                block, column.name() + "Column", local, boxed, model.flat.isRead(variable)),
                boxed);
    }
}
