package dev.twinstar.processor.rule.code;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.twinstar.processor.graph.InputCode;
import dev.twinstar.processor.graph.Invocation;
import dev.twinstar.processor.model.Parameter;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.rule.plan.PlannedRule;
import dev.twinstar.processor.rule.resolve.Clause;
import dev.twinstar.runtime.spi.rule.Inferred;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Writes how a rule gets the rows of its generators. */
public final class SourceWriter {
    private final PlannedRule model;
    private final Mirrors mirrors;
    private final Map<String, CodeBlock> values = new HashMap<>();
    private final Set<String> buffered = new HashSet<>();
    private final Map<String, String> relations = new HashMap<>();
    private int plans = 1;

    public SourceWriter(PlannedRule model) {
        this.model = model;
        this.mirrors = model.typing().java.mirrors();
    }

    /**
     * Has generators read the rules of a recursion from their locals, as the rows are found.
     *
     * @param planCount how many times the rule's loops are written, each of which reads its other sources
     */
    public void recurThrough(Map<String, String> locals, int planCount) {
        relations.putAll(locals);
        relations.keySet().retainAll(model.inputs().keySet());
        plans = planCount;
    }

    /** A stream is opened only when its turn comes, so that no two are open at once. */
    public void prepare(Block block, InputCode calls) {
        for (Parameter parameter : model.method().parameters()) {
            values.put(parameter.name(), CodeBlock.of("$N", parameter.javaName()));
            if (model.sources().containsKey(parameter.name())) {
                block.line("$T.requireNonNull($N, $S);", Objects.class, parameter.javaName(), parameter.name());
                bufferIfReadTwice(block, parameter.name(), parameter.type());
            }
        }
        for (Invocation input : model.inputs().values()) {
            if (!model.sources().containsKey(input.name()) || relations.containsKey(input.name())) {
                continue;
            }
            TypeMirror type = input.method().type().getReturnType();
            CodeBlock value =
                    checked(input, Objects.requireNonNull(calls.values().get(input.name())));
            if (mirrors.isReadOnce(type)) {
                // It may be opened after the rule has returned, which is too late to evaluate its arguments.
                input.inputs()
                        .forEach(argument -> block.line(
                                "$L;", Objects.requireNonNull(calls.values().get(argument))));
            } else {
                value = block.declare(input.name() + "Rows", type, value, false).code();
            }
            values.put(input.name(), value);
            bufferIfReadTwice(block, input.name(), type);
        }
    }

    public CodeBlock valueOf(String source) {
        return Objects.requireNonNull(values.get(source));
    }

    private void bufferIfReadTwice(Block block, String source, TypeMirror type) {
        if (mirrors.isReadOnce(type) && model.generatorsOf(source).size() * plans > 1) {
            CodeBlock buffer = CodeBlock.of("$N.buffered($L)", block.run(), valueOf(source));
            values.put(
                    source, block.declare(source + "Rows", null, buffer, true).code());
            buffered.add(source);
        }
    }

    private static CodeBlock checked(Invocation source, CodeBlock value) {
        return Mirrors.isAbstract(source.method().element())
                ? value
                : CodeBlock.of("$T.requireNonNull($L, $S)", Objects.class, value, source.name() + " returned null");
    }

    /** Writes a loop over a generator's rows. With {@code later}, it runs as the resulting stream is read. */
    public void loop(Block block, Clause.Generator generator, boolean later, BiConsumer<Block, Block.Local> body) {
        String source = generator.source();
        if (relations.containsKey(source)) {
            eachFound(block, generator, body);
            return;
        }
        TypeMirror type = source == null
                ? null
                : Objects.requireNonNull(model.sources().get(source)).type();
        CodeBlock rows = source == null ? block.java(Objects.requireNonNull(generator.expression())) : valueOf(source);
        if (source == null) {
            block.enter(generator.origin());
        } else {
            block.leave();
            block.about(generator.origin());
        }
        boolean inMemory = type != null
                && (buffered.contains(source)
                        || type.getKind() == TypeKind.ARRAY
                        || !mirrors.argumentsAs(type, Collection.class).isEmpty());
        boolean pushed = !later
                && !inMemory
                && type != null
                && !mirrors.argumentsAs(type, Stream.class).isEmpty();
        CodeBlock over = pushed || (inMemory && !later) ? rows : elements(block, rows);

        String row = block.names.copy().variable("row");
        TypeMirror declared = source == null ? null : generator.row();
        boolean primitive = declared != null && declared.getKind().isPrimitive();
        TypeMirror held = declared != null && later ? mirrors.boxed(declared) : declared;
        Consumer<Block> contents = inner -> {
            inner.names.variable(row);
            inner.enter(generator.origin());
            body.accept(inner, new Block.Local(CodeBlock.of("$N", row), held, primitive));
        };
        if (later || pushed) {
            block.nest(
                    CodeBlock.of("$N.$L($L, $N -> {", block.run(), later ? "later" : "each", over, row),
                    "return",
                    "});",
                    contents);
        } else {
            block.loop(
                    CodeBlock.of(
                            "$L $N : $L",
                            declared == null ? "var" : CodeBlock.of("$T", TypeName.get(declared)),
                            row,
                            over),
                    contents);
        }
    }

    private void eachFound(Block block, Clause.Generator generator, BiConsumer<Block, Block.Local> body) {
        block.leave();
        block.about(generator.origin());
        String row = block.names.copy().variable("row");
        CodeBlock opening = CodeBlock.of("$N.each($N, $N -> {", relations.get(generator.source()), block.run(), row);
        block.nest(opening, "return", "});", inner -> {
            inner.names.variable(row);
            inner.enter(generator.origin());
            body.accept(inner, new Block.Local(CodeBlock.of("$N", row), generator.row(), false));
        });
    }

    /** An {@code Iterable} of whatever has elements. */
    static CodeBlock elements(Block block, CodeBlock holder) {
        return CodeBlock.of("$N.over($T.elements($L))", block.run(), Inferred.class, holder);
    }
}
