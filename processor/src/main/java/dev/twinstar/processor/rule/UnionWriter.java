package dev.twinstar.processor.rule;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.twinstar.processor.graph.InputCode;
import dev.twinstar.processor.read.Shape;
import dev.twinstar.processor.rule.code.Block;
import dev.twinstar.processor.rule.code.SourceWriter;
import dev.twinstar.processor.rule.loops.LoopWriter;
import dev.twinstar.processor.rule.plan.PlannedRule;
import dev.twinstar.processor.rule.spark.SparkWriter;
import dev.twinstar.runtime.spi.rule.Fixpoint;
import dev.twinstar.runtime.spi.rule.RuleRun;
import dev.twinstar.runtime.spi.rule.StreamUnion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Writes a method that has several branches. Their shared sources are all read first. Each branch then has a block and a
 * {@link RuleRun} of its own, so that a failure quotes its own predicate.
 */
final class UnionWriter {
    /** Writes what a single rule has too. */
    interface Single {
        /** The constant that has a rule's predicates. */
        CodeBlock text(RuleModel rule);

        /** A rule's operations, up to the {@code return} of its rows. */
        void write(Block block, RuleModel rule, SourceWriter sources);
    }

    private record Part(RuleMethod.Branch branch, SourceWriter sources) {}

    private final RuleMethod method;
    private final Single single;
    private final Block block;
    private final InputCode calls;

    UnionWriter(RuleMethod method, Single single, Block block, InputCode calls) {
        this.method = method;
        this.single = single;
        this.block = block;
        this.calls = calls;
    }

    void write() {
        RuleMethod.Recursion recursion = method.recursion();
        if (recursion != null) {
            recursively(recursion);
        } else if (method.isRemote()) {
            onSpark(prepare(Map.of()));
        } else if (first().output().shape() == Shape.STREAM) {
            lazily(prepare(Map.of()));
        } else {
            inTurn(prepare(Map.of()));
        }
    }

    private PlannedRule first() {
        return method.branches().get(0).model().planned();
    }

    private static TypeName rowOf(PlannedRule rule) {
        return TypeName.get(rule.output().row()).box();
    }

    private List<Part> prepare(Map<String, String> relations) {
        List<Part> parts = new ArrayList<>();
        for (RuleMethod.Branch branch : method.branches()) {
            SourceWriter sources = new SourceWriter(branch.model().planned());
            sources.recurThrough(relations, branch.plans().size());
            sources.prepare(block, calls);
            parts.add(new Part(branch, sources));
        }
        return parts;
    }

    private void inTurn(List<Part> parts) {
        LoopWriter whole = new LoopWriter(first(), parts.get(0).sources());
        String rows = whole.declareRows(block);
        parts.forEach(part -> addRows(part, rows));
        whole.returnRows(block);
    }

    private void lazily(List<Part> parts) {
        String union = block.names.variable("union");
        block.line("$1T<$2T> $3N = new $1T<>($4N);", StreamUnion.class, rowOf(first()), union, block.run());
        parts.forEach(part -> lambda(CodeBlock.of("$N.add(() -> {", union), "});", part));
        block.line("return $N.stream();", union);
    }

    private void onSpark(List<Part> parts) {
        TypeName dataset = TypeName.get(method.method().type().getReturnType());
        CodeBlock.Builder union = CodeBlock.builder();
        for (Part part : parts) {
            String rows = block.names.variable("branchRows");
            lambda(CodeBlock.of("$T<$T> $N = () -> {", Supplier.class, dataset, rows), "};", part);
            union.add(", $N.get()", rows);
        }
        SparkWriter.returnUnion(block, union.build());
    }

    /** A branch without recursive generators adds its rows at once. The others fill their tables, and wait for rows. */
    private void recursively(RuleMethod.Recursion limits) {
        String fixpoint = block.names.variable("fixpoint");
        block.line(
                "$1T $2N = new $1T($3N, $4L, $5L);",
                Fixpoint.class,
                fixpoint,
                block.run(),
                limits.rounds(),
                limits.rows());
        Map<String, String> relations = new HashMap<>();
        for (RuleMethod.Branch branch : method.branches()) {
            relations.computeIfAbsent(branch.model().method().name(), name -> {
                String rows = block.names.variable(name + "Rows");
                TypeName row = rowOf(branch.model().planned());
                block.line("$T<$T> $N = $N.relation();", Fixpoint.Relation.class, row, rows, fixpoint);
                return rows;
            });
        }
        for (Part part : prepare(relations)) {
            addRows(
                    part,
                    Objects.requireNonNull(
                            relations.get(part.branch().model().method().name())));
        }
        String wanted = Objects.requireNonNull(relations.get(method.method().name()));
        block.line("return $N.solve($N);", fixpoint, wanted);
    }

    private void addRows(Part part, String rows) {
        for (PlannedRule plan : part.branch().plans()) {
            inOwnRun(block, part, inner -> {
                new LoopWriter(plan, part.sources()).addRows(inner, rows);
                inner.leave();
            });
        }
    }

    private void lambda(CodeBlock opening, String closing, Part part) {
        block.nest(
                opening,
                "",
                closing,
                body -> inOwnRun(
                        body, part, inner -> single.write(inner, part.branch().model(), part.sources())));
    }

    private void inOwnRun(Block around, Part part, Consumer<Block> contents) {
        String run = around.names.variable("branch");
        String failure = around.names.copy().variable("e");
        around.line(
                "$T $N = $L.start();",
                RuleRun.class,
                run,
                single.text(part.branch().model()));
        around.nest(CodeBlock.of("try ($N) {", run), inner -> contents.accept(inner.in(run)));
        around.nest(
                CodeBlock.of("catch ($T $N) {", Exception.class, failure),
                inner -> inner.line("throw $N.failure($N);", run, failure));
    }
}
