package dev.twinstar.processor.rule.code;

import com.palantir.javapoet.CodeBlock;
import dev.twinstar.processor.rule.plan.Operation;
import dev.twinstar.processor.rule.resolve.Clause;
import dev.twinstar.processor.rule.resolve.Slot;
import dev.twinstar.processor.rule.resolve.Typing;
import dev.twinstar.processor.rule.resolve.Variable;
import dev.twinstar.runtime.spi.rule.Inferred;
import java.util.List;
import java.util.function.Consumer;
import javax.lang.model.type.TypeMirror;

/** Writes the operations that need only the present row. They are the same Java in a loop and on Spark. */
public final class StepWriter {
    private final Typing typing;
    private final BindingWriter bindings;

    public StepWriter(Typing typing, BindingWriter bindings) {
        this.typing = typing;
        this.bindings = bindings;
    }

    /** Writes filters, maps and readings of numbers, and then {@code end} for the rows that come through. */
    public void write(Block block, List<Operation> operations, Consumer<Block> end) {
        if (operations.isEmpty()) {
            end.accept(block);
            return;
        }
        Consumer<Block> rest = inner -> write(inner, operations.subList(1, operations.size()), end);
        if (operations.get(0) instanceof Operation.Compute compute) {
            compute(block, compute.mapping(), rest);
            return;
        } else if (operations.get(0) instanceof Operation.Parse parse) {
            Variable number = parse.number();
            block.enter(parse.origin());
            block.put(
                    number,
                    block.declare(
                            number.name() + "Number", typing.of(number), block.number(number), number.isRequired()));
        } else {
            test(block, ((Operation.Test) operations.get(0)).filter());
        }
        rest.accept(block);
    }

    private static void test(Block block, Clause.Filter filter) {
        block.enter(filter.origin());
        Consumer<Block> test = inner -> inner.skipIf("!($L)", inner.java(filter.expression()));
        if (filter.expression().hasPattern()) {
            block.nest(CodeBlock.of("{"), test);
        } else {
            test.accept(block);
        }
    }

    private void compute(Block block, Clause.Mapping mapping, Consumer<Block> rest) {
        block.enter(mapping.origin());
        CodeBlock value = block.java(mapping.expression());
        Variable alone = mapping.expression().alone();
        if (mapping.many()) {
            String element = block.names.variable("element");
            CodeBlock elements = block.hasTrap()
                    ? CodeBlock.of("$N.whole($T.elements($L))", block.run(), Inferred.class, value)
                    : SourceWriter.elements(block, value);
            block.loop(
                    CodeBlock.of("var $N : $L", element, elements),
                    inner -> bindRow(inner, mapping, new Block.Local(CodeBlock.of("$N", element), null, false), rest));
        } else {
            bindRow(block, mapping, alone != null ? block.get(alone) : new Block.Local(value, null, false), rest);
        }
    }

    /** A record that is computed may be null, as any value may. */
    public void bindRow(Block block, Clause clause, Block.Local value, Consumer<Block> rest) {
        if (block.hasTrap() && !(clause instanceof Clause.Mapping mapping && !mapping.many())) {
            block.row(inner -> bind(inner, clause, value, rest));
        } else {
            bind(block, clause, value, rest);
        }
    }

    private void bind(Block block, Clause clause, Block.Local value, Consumer<Block> rest) {
        TypeMirror type = clause instanceof Clause.Mapping mapping ? mapping.row() : ((Clause.Generator) clause).row();
        boolean computed = !(clause instanceof Clause.Generator generator) || generator.source() == null;
        boolean takenApart = clause.slots().size() != 1 || clause.slots().get(0).component() != null;
        Block.Local row = value;
        boolean mayBeNull = false;
        if (computed && takenApart) {
            row = block.declare("parts", type, value.code(), false);
            mayBeNull = clause.slots().stream()
                    .map(Slot::variable)
                    .allMatch(variable -> variable != null && !variable.isRequired());
            if (!mayBeNull) {
                block.skipIf("$L == null", row.code());
            }
        }
        bindings.bindAll(block, clause, row, mayBeNull);
        rest.accept(block);
    }
}
