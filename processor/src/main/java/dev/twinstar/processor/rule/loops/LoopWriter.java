package dev.twinstar.processor.rule.loops;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.twinstar.processor.emit.Instances;
import dev.twinstar.processor.read.MapKey;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.read.RowClassReader;
import dev.twinstar.processor.read.Shape;
import dev.twinstar.processor.rule.code.BindingWriter;
import dev.twinstar.processor.rule.code.Block;
import dev.twinstar.processor.rule.code.SourceWriter;
import dev.twinstar.processor.rule.code.StepWriter;
import dev.twinstar.processor.rule.parse.Origin;
import dev.twinstar.processor.rule.plan.Operation;
import dev.twinstar.processor.rule.plan.PlannedRule;
import dev.twinstar.processor.rule.resolve.Clause;
import dev.twinstar.processor.rule.resolve.JavaTypes;
import dev.twinstar.processor.rule.resolve.Output;
import dev.twinstar.processor.rule.resolve.Variable;
import dev.twinstar.runtime.spi.rule.Inferred;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Writes a plan as loops. The tables of the joins are filled first. Then each row of the driving generator goes
 * through nested blocks to the result or to its group, and each group does the same.
 */
public final class LoopWriter {
    private final PlannedRule model;
    private final JavaTypes java;
    private final BindingWriter bindings;
    private final StepWriter steps;
    private final KeptMaps maps;
    private final SourceWriter sources;
    private final IdentityHashMap<Operation.Join, JoinWriter> joins = new IdentityHashMap<>();
    private final IdentityHashMap<Operation.Join, LookupWriter> lookups = new IdentityHashMap<>();
    private String rows = "";
    private @Nullable RankingWriter ranking;
    private boolean limited;

    public LoopWriter(PlannedRule model, SourceWriter sources) {
        this.model = model;
        this.java = model.typing().java;
        this.bindings = new BindingWriter(model);
        this.steps = new StepWriter(model.typing(), bindings);
        this.maps = new KeptMaps(model, steps);
        this.sources = sources;
    }

    public void write(Block block) {
        addRows(block, declareRows(block));
        returnRows(block);
    }

    /** Declares the local that gathers the result, and gives its name. */
    public String declareRows(Block block) {
        rows = block.names.variable("rows");
        boolean set = model.output().shape() == Shape.SET;
        block.line(
                "$T<$T> $N = new $T<>();",
                set ? Set.class : List.class,
                TypeName.get(model.output().row()).box(),
                rows,
                set ? LinkedHashSet.class : ArrayList.class);
        return rows;
    }

    /** The branches of a union all add to one local. */
    public void addRows(Block block, String gathered) {
        rows = gathered;
        sources.evaluateConstants(block);
        block.handleFailuresBy(sources.failures());
        List<Operation> plan = arrange(block, model.plan());
        maps.find(plan, block.names);
        for (Operation operation : plan) {
            if (operation instanceof Operation.Join join) {
                JoinWriter writer = new JoinWriter(join, model, bindings, maps, block.names);
                joins.put(join, writer);
                writer.declare(block);
                if (join.generator().looksUp()) {
                    LookupWriter lookup = new LookupWriter(
                            join.generator(),
                            model,
                            sources,
                            writer,
                            (inner, store) -> write(inner, join.right(), false, store));
                    lookups.put(join, lookup);
                    lookup.declare(block);
                } else {
                    write(block, join.right(), false, writer::store);
                }
            }
        }
        int grouped = Operation.indexOfGroup(plan);
        boolean later = model.output().shape() == Shape.STREAM;
        if (grouped < 0 && ranking == null) {
            drive(block, plan, later, this::emit);
            if (!later) {
                flush(block);
            }
        } else {
            atTheEnd(block, later, inner -> readAll(inner, plan, grouped));
        }
    }

    public void returnRows(Block block) {
        block.leave();
        block.line(
                "return $L;",
                switch (model.output().shape()) {
                    case LIST, SET -> keyed(block);
                    case STREAM -> CodeBlock.of("$N.stream($N)", block.run(), rows);
                    case ONE -> CodeBlock.of("$N.one($N)", block.run(), rows);
                    case NULLABLE -> CodeBlock.of("$N.oneOrNull($N)", block.run(), rows);
                    case OPTIONAL -> CodeBlock.of("$T.ofNullable($N.oneOrNull($N))", Optional.class, block.run(), rows);
                });
    }

    /** Prepares the plan's top, order and limit, and returns the operations before them. */
    private List<Operation> arrange(Block block, List<Operation> plan) {
        if (plan.isEmpty() || !(plan.get(plan.size() - 1) instanceof Operation.Arrange arrange)) {
            return plan;
        }
        if (arrange.clauses().get(0) instanceof Clause.Limit limit) {
            block.limit(limit.origin(), limit.count());
            limited = true;
        } else {
            ranking = new RankingWriter(arrange, model, bindings, block.names);
            ranking.declare(block);
        }
        return plan.subList(0, plan.size() - 1);
    }

    /** Groups and an order need every row before they can give one. */
    private void readAll(Block block, List<Operation> plan, int grouped) {
        if (grouped < 0) {
            drive(block, plan, false, this::emit);
            flush(block);
        } else {
            group(
                    block,
                    plan.subList(0, grouped),
                    (Operation.Group) plan.get(grouped),
                    plan.subList(grouped + 1, plan.size()));
        }
        if (ranking != null) {
            ranking.finish(block, rows);
        }
    }

    /** The rows, in a map if the method is marked {@code @KeyedBy}. */
    private CodeBlock keyed(Block block) {
        MapKey key = model.output().key();
        return key == null
                ? CodeBlock.of("$N", rows)
                : CodeBlock.of(
                        "$1N.$2L($3N, $4S, $5N -> $5N.$6L)",
                        block.run(),
                        key.grouped() ? "grouped" : "keyed",
                        rows,
                        key.property().name(),
                        block.names.variable("row"),
                        key.property().access());
    }

    private void group(Block block, List<Operation> before, Operation.Group grouping, List<Operation> after) {
        GroupWriter groups = new GroupWriter(grouping, model, bindings, block.names);
        groups.declare(block);
        drive(block, before, false, groups::add);
        flush(block);
        groups.each(block, inner -> write(inner, after, false, this::emit));
        flush(block);
    }

    /** Finishes the rows that still wait for a source with arguments. */
    private void flush(Block block) {
        if (!lookups.isEmpty()) {
            block.leave();
            block.line("$N.flush();", block.run());
        }
    }

    /** With {@code later}, the code runs when the resulting stream has no other rows to give. */
    private static void atTheEnd(Block block, boolean later, Consumer<Block> code) {
        if (later) {
            block.nest(CodeBlock.of("$N.last(() -> {", block.run()), "return", "});", code);
        } else {
            code.accept(block);
        }
    }

    /** What comes before the first scan runs once, and may leave no rows at all. */
    private void drive(Block block, List<Operation> operations, boolean later, Consumer<Block> end) {
        if (!operations.isEmpty() && operations.get(0) instanceof Operation.Scan) {
            write(block, operations, later, end);
        } else {
            block.leave();
            block.nest(CodeBlock.of("once: {"), "break once", "}", inner -> write(inner, operations, later, end));
        }
    }

    private void write(Block block, List<Operation> operations, boolean later, Consumer<Block> end) {
        block.guard(guarded -> {
            LookupWriter lookup = operations.isEmpty() ? null : lookups.get(operations.get(0));
            if (lookup == null) {
                writeFirst(guarded, operations, later, end);
            } else {
                lookup.before(guarded, ready -> writeFirst(ready, operations, later, end));
            }
        });
    }

    private void writeFirst(Block block, List<Operation> operations, boolean later, Consumer<Block> end) {
        if (operations.isEmpty()) {
            end.accept(block);
            return;
        }
        Operation operation = operations.get(0);
        List<Operation> following = operations.subList(1, operations.size());
        Consumer<Block> rest = inner -> write(inner, following, later, end);
        if (operation instanceof Operation.Scan scan) {
            sources.loop(
                    block, scan.generator(), later, (inner, row) -> steps.bindRow(inner, scan.generator(), row, rest));
            unmatched(block, scan.generator(), following, later, end);
        } else if (!(operation instanceof Operation.Join join)) {
            maps.write(block, operation, rest);
        } else if (join.kind().isTest()) {
            writer(join).test(block);
            rest.accept(block);
        } else {
            writer(join).probe(block, rest);
        }
    }

    private JoinWriter writer(Operation.Join join) {
        return Objects.requireNonNull(joins.get(join));
    }

    /** After the driving generator, the rows of each full join that met none go through all that follows that join. */
    private void unmatched(
            Block block, Clause.Generator driver, List<Operation> following, boolean later, Consumer<Block> end) {
        if (following.isEmpty()
                || !(following.get(0) instanceof Operation.Join first)
                || first.kind() != Operation.Kind.FULL) {
            return;
        }
        Consumer<Block> all = inner -> {
            Set<Variable> absent = new LinkedHashSet<>(driver.binds());
            for (int i = 0;
                    i < following.size()
                            && following.get(i) instanceof Operation.Join join
                            && join.kind() == Operation.Kind.FULL;
                    i++) {
                List<Operation> after = following.subList(i + 1, following.size());
                writer(join).unmatched(inner, absent, row -> write(row, after, false, end));
                absent.addAll(join.carried());
            }
        };
        atTheEnd(block, later, all);
    }

    private void emit(Block block) {
        if (ranking != null) {
            ranking.offer(block, this::row);
        } else if (limited) {
            block.line("$N.add($N, $L);", block.run(), rows, row(block));
        } else {
            block.line("$N.add($L);", rows, row(block));
        }
    }

    /** Writes what the present row needs, and returns the expression that builds it. */
    private CodeBlock row(Block block) {
        List<CodeBlock> values = new ArrayList<>();
        for (Output.Field field : model.output().fields()) {
            Block.Local value = block.get(field.variable());
            TypeMirror wanted = model.output().record()
                    ? field.component().type()
                    : java.mirrors().boxed(field.component().type());
            boolean optional = field.component().optional();
            Origin origin = model.flat().origin(field.variable());
            String name = field.variable().name() + "Result";
            if (value.type() == null
                    && !(optional && !java.unboxed(wanted).getKind().isPrimitive())) {
                block.enter(origin);
                value = bindings.forResult(block, name, value, wanted);
            } else if (bindings.mayRound(value, wanted)) {
                block.enter(origin);
                value = block.declare(name, wanted, bindings.as(value, wanted), value.neverNull());
            }
            boolean wrapped = value.type() != null && Mirrors.is(value.type(), Optional.class) && optional;
            CodeBlock fitted = wrapped ? value.code() : bindings.as(value, wanted);
            values.add(optional ? CodeBlock.of("$T.optional($L)", Inferred.class, fitted) : fitted);
        }
        block.leave();
        return model.output().record()
                ? Instances.create(
                        RowClassReader.read(model.output().row(), java.mirrors())
                                .construction(),
                        values,
                        block.names,
                        arguments -> CodeBlock.join(arguments, ", "),
                        statement -> block.line("$L;", statement))
                : values.get(0);
    }
}
