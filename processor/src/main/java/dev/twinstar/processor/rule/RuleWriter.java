package dev.twinstar.processor.rule;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.twinstar.processor.emit.Members;
import dev.twinstar.processor.emit.Names;
import dev.twinstar.processor.graph.InputCode;
import dev.twinstar.processor.row.ValueWriter;
import dev.twinstar.processor.rule.code.Block;
import dev.twinstar.processor.rule.code.FailureWriter;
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

    private final RuleModel model;
    private final PlannedRule rule;

    public RuleWriter(RuleModel model) {
        this.model = model;
        this.rule = model.planned();
    }

    public CodeBlock javadoc() {
        return CodeBlock.of(
                        "Flattened:\n<pre>\n$L\n</pre>\nPlan:\n<pre>\n$L\n</pre>\n",
                        escaped(Description.ofClauses(rule.flat().clauses)),
                        escaped(Description.ofPlan(rule.plan())))
                .toBuilder()
                .add(
                        rule.trap() == null
                                ? CodeBlock.of("")
                                : CodeBlock.of(
                                        "Trap: {@code $L}\n",
                                        rule.trap().invocation().name()))
                .build();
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
        Names names = model.words().copy();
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
                .addStatement("$T $N = $L.start($L)", RuleRun.class, run, text(interfaceName, members), streams)
                .beginControlFlow("try ($N)", run);
        Block block = new Block(code, names, run);
        SourceWriter sources = new SourceWriter(rule);
        sources.prepare(block, calls);
        SparkPlan spark = model.spark();
        if (spark == null) {
            block.handleFailuresBy(
                    new FailureWriter(rule.trap(), calls, rule.typing().java.mirrors()));
            new LoopWriter(rule, sources).write(block);
        } else {
            new SparkWriter(rule, sources, new ValueWriter(members)).write(block, spark);
        }
        return code.nextControlFlow("catch ($T $N)", Exception.class, failure)
                .addStatement("throw $N.failure($N)", run, failure)
                .endControlFlow()
                .build();
    }

    private CodeBlock text(String interfaceName, Members members) {
        CodeBlock.Builder text = CodeBlock.builder()
                .add(
                        "$T.of($>$>$S",
                        RuleText.class,
                        interfaceName + "." + rule.method().name());
        for (Clause clause : rule.flat().clauses) {
            String written = clause.origin().text();
            text.add(
                    ",\n$S",
                    written.length() > LONGEST_QUOTED ? written.substring(0, LONGEST_QUOTED) + "..." : written);
        }
        return members.constant(
                rule.method().name(),
                ClassName.get(RuleText.class),
                text.add(")$<$<").build());
    }
}
