package dev.twinstar.processor.rule;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.twinstar.processor.emit.Members;
import dev.twinstar.processor.emit.Names;
import dev.twinstar.processor.graph.InputCode;
import dev.twinstar.processor.row.ValueWriter;
import dev.twinstar.processor.rule.code.Block;
import dev.twinstar.processor.rule.code.SourceWriter;
import dev.twinstar.processor.rule.loops.LoopWriter;
import dev.twinstar.processor.rule.plan.Description;
import dev.twinstar.processor.rule.plan.PlannedRule;
import dev.twinstar.processor.rule.resolve.Clause;
import dev.twinstar.processor.rule.spark.SparkPlan;
import dev.twinstar.processor.rule.spark.SparkWriter;
import dev.twinstar.runtime.spi.rule.RuleRun;
import dev.twinstar.runtime.spi.rule.RuleText;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.BaseStream;

/** Writes the body of a rule's method, as loops or as Spark's operations. */
public final class RuleWriter {
    private static final int LONGEST_QUOTED = 2000;

    private final RuleMethod method;

    public RuleWriter(RuleMethod method) {
        this.method = method;
    }

    public CodeBlock javadoc() {
        CodeBlock.Builder doc = CodeBlock.builder();
        for (RuleMethod.Branch branch : method.branches()) {
            if (method.branches().size() > 1) {
                String kind = method.recursion() == null ? "union" : "recursion";
                doc.add(
                        "<p>A branch of the $L {@code $L}.\n",
                        kind,
                        branch.model().method().name());
            }
            PlannedRule rule = branch.model().planned();
            doc.add("Flattened:\n<pre>\n$L\n</pre>\n", escaped(Description.ofClauses(rule.flat().clauses)));
            for (PlannedRule plan : branch.plans()) {
                doc.add(
                        "Plan$L:\n<pre>\n$L\n</pre>\n",
                        branch.recursive() ? ", for each new row that it scans" : "",
                        escaped(Description.ofPlan(plan.plan())));
            }
            if (rule.trap() != null) {
                doc.add("Trap: {@code $L}\n", rule.trap().name());
            }
        }
        return doc.build();
    }

    /** Escapes what has a meaning in Javadoc: Unicode escapes, tags, HTML and the end of the comment. */
    private static String escaped(List<String> lines) {
        return String.join("\n", lines)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("@", "&#64;")
                .replace("\\", "&#92;")
                .replace("*/", "*&#47;")
                .replaceAll("(?m)^/", "&#47;");
    }

    /** {@code taken} are the names in the class that a local must not hide. {@code inputs} writes the calls of its sources. */
    public CodeBlock body(
            String interfaceName, Members members, Collection<String> taken, Function<Names, InputCode> inputs) {
        RuleModel model = method.branches().get(0).model();
        PlannedRule rule = model.planned();
        Names names = new Names(method.expressionWords().toList());
        Single single = new Single(interfaceName, members);
        boolean alone = method.branches().size() == 1;
        CodeBlock text = alone ? single.text(model) : single.text(model, List.of());
        taken.forEach(names::reserve);
        InputCode calls = inputs.apply(names);
        String run = names.variable("run");
        String failure = names.copy().variable("e");
        CodeBlock streams = rule.method().parameters().stream()
                .filter(parameter -> !rule.typing()
                        .java
                        .mirrors()
                        .argumentsAs(parameter.type(), BaseStream.class)
                        .isEmpty())
                .map(parameter -> CodeBlock.of("$N", parameter.javaName()))
                .collect(CodeBlock.joining(", "));
        CodeBlock.Builder code = calls.declarations().toBuilder()
                .addStatement("$T $N = $L.start($L)", RuleRun.class, run, text, streams)
                .beginControlFlow("try ($N)", run);
        Block block = new Block(code, names, run);
        if (alone) {
            SourceWriter sources = new SourceWriter(rule);
            sources.prepare(block, calls);
            single.write(block, model, sources);
        } else {
            new UnionWriter(method, single, block, calls).write();
        }
        return code.nextControlFlow("catch ($T $N)", Exception.class, failure)
                .addStatement("throw $N.failure($N)", run, failure)
                .endControlFlow()
                .build();
    }

    private record Single(String interfaceName, Members members) implements UnionWriter.Single {
        @Override
        public void write(Block block, RuleModel model, SourceWriter sources) {
            PlannedRule rule = model.planned();
            SparkPlan spark = model.spark();
            if (spark == null) {
                new LoopWriter(rule, sources).write(block);
            } else {
                new SparkWriter(rule, sources, new ValueWriter(members)).write(block, spark);
            }
        }

        @Override
        public CodeBlock text(RuleModel model) {
            return text(model, model.planned().flat().clauses);
        }

        CodeBlock text(RuleModel model, List<Clause> clauses) {
            String name = model.method().name();
            CodeBlock.Builder text =
                    CodeBlock.builder().add("$T.of($>$>$S", RuleText.class, interfaceName + "." + name);
            for (Clause clause : clauses) {
                String written = clause.origin().text();
                text.add(
                        ",\n$S",
                        written.length() > LONGEST_QUOTED ? written.substring(0, LONGEST_QUOTED) + "..." : written);
            }
            return members.constant(
                    name, ClassName.get(RuleText.class), text.add(")$<$<").build());
        }
    }
}
