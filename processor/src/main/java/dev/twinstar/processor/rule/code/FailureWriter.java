package dev.twinstar.processor.rule.code;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.twinstar.processor.graph.InputCode;
import dev.twinstar.processor.graph.Invocation;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.rule.resolve.Trap;
import dev.twinstar.processor.rule.resolve.Variable;
import dev.twinstar.runtime.RuleException;
import dev.twinstar.runtime.spi.rule.TrapArguments;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Writes what happens when a predicate throws. Each {@code catch} that the exception passes adds the variables that were
 * bound since the one around it, so a row that does not fail pays nothing. With a trap, the {@code catch} of a row calls it.
 */
public final class FailureWriter {
    private final @Nullable Trap trap;
    private final InputCode calls;
    private final Mirrors mirrors;

    public FailureWriter(@Nullable Trap trap, InputCode calls, Mirrors mirrors) {
        this.trap = trap;
        this.calls = calls;
        this.mirrors = mirrors;
    }

    boolean traps() {
        return trap != null;
    }

    /** With {@code wholeRow}, the contents are all that is left to do for a row. With {@code always}, they may throw before they enter a predicate. */
    void guard(Block block, boolean wholeRow, boolean always, Consumer<Block> contents) {
        if (trap != null && wholeRow) {
            block.attempt(always, contents, (handler, thrown) -> callTrap(handler, thrown, trap));
            return;
        }
        List<Variable> unnoted = block.unnoted();
        if (unnoted.isEmpty()) {
            contents.accept(block);
        } else {
            block.attempt(
                    false,
                    contents,
                    (handler, thrown) ->
                            handler.line("throw $N.noted($N, $L);", block.run(), thrown, values(block, unnoted)));
        }
    }

    private void callTrap(Block block, String thrown, Trap trap) {
        String failure = block.names.variable("failure");
        block.line(
                "$T $N = $N.trapped($N, $L);",
                RuleException.class,
                failure,
                block.run(),
                thrown,
                values(block, block.variables()));
        Invocation call = trap.invocation().supplying(parameter -> {
            Variable variable = trap.variables().get(parameter);
            return variable == null
                    ? CodeBlock.of("$N", failure)
                    : CodeBlock.of(
                            "$T.<$T>variable($N, $S, $T.class)",
                            TrapArguments.class,
                            TypeName.get(parameter.type()).box(),
                            failure,
                            variable.name(),
                            TypeName.get(mirrors.types().erasure(parameter.type())));
        });
        block.line(
                "$N.besideStreams(() -> { $L; return null; });",
                block.run(),
                calls.call().apply(call));
        block.skip();
    }

    private static CodeBlock values(Block block, List<Variable> variables) {
        return CodeBlock.of(
                "$S, new $T[] {$L}",
                variables.stream().map(Variable::name).collect(Collectors.joining(" ")),
                Object.class,
                variables.stream().map(variable -> block.get(variable).code()).collect(CodeBlock.joining(", ")));
    }
}
