package dev.twinstar.processor.rule.loops;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.twinstar.processor.emit.Names;
import dev.twinstar.processor.rule.code.BindingWriter;
import dev.twinstar.processor.rule.code.Block;
import dev.twinstar.processor.rule.code.StepWriter;
import dev.twinstar.processor.rule.plan.Operation;
import dev.twinstar.processor.rule.plan.PlannedRule;
import dev.twinstar.processor.rule.resolve.JavaTypes;
import dev.twinstar.processor.rule.resolve.Variable;
import dev.twinstar.runtime.spi.rule.RowIndex;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Writes one hash join: the table of the other side, and the look-up in it. */
final class JoinWriter {
    private final Operation.Join join;
    private final PlannedRule model;
    private final BindingWriter bindings;
    private final StepWriter steps;
    private final KeptMaps maps;
    private final JavaTypes java;
    private final String rowClass;
    private final String index;
    private final Map<Variable, String> fields = new LinkedHashMap<>();
    private final Map<Variable, Block.Local> rightKeys = new HashMap<>();
    private String noMatch = "";
    private boolean whole;

    JoinWriter(Operation.Join join, PlannedRule model, BindingWriter bindings, KeptMaps maps, Names names) {
        this.maps = maps;
        this.join = join;
        this.model = model;
        this.bindings = bindings;
        this.steps = new StepWriter(model.typing(), bindings);
        this.java = model.typing().java;
        String source = Objects.requireNonNullElse(join.generator().source(), "values");
        this.rowClass = names.variable(Character.toUpperCase(source.charAt(0)) + source.substring(1) + "Entry");
        this.index = names.variable(source + "Index");
        Names fieldNames = new Names(List.of());
        join.carried()
                .forEach(variable -> fields.put(
                        variable, fieldNames.variable(variable.name() + (variable.number() ? "Number" : ""))));
    }

    /** The local that holds the table. */
    String index() {
        return index;
    }

    private boolean isOuter() {
        return join.kind() == Operation.Kind.LEFT || join.kind() == Operation.Kind.FULL;
    }

    void declare(Block block) {
        block.about(join.generator().origin());
        block.nest(CodeBlock.of("class $N extends $T<$N> {", rowClass, RowIndex.Entry.class, rowClass), members -> {
            fields.forEach((variable, field) ->
                    members.line("$T $N;", TypeName.get(model.typing().required(variable)), field));
            maps.declare(members, join, true);
        });
        block.line("$T<$N> $N = new $T<>();", RowIndex.class, rowClass, index, RowIndex.class);
        if (isOuter()) {
            noMatch = block.names.variable("no" + rowClass);
            block.line("$N $N = new $N();", rowClass, noMatch, rowClass);
        }
    }

    /** Puts a row of the other side in the table. */
    void store(Block block) {
        join.keys().forEach(key -> rightKeys.put(key, block.get(key)));
        whole = join.keys().size() == 1
                && java.isPlainWhole(block.get(join.keys().get(0)).type())
                && model.flat().isNeverNull(join.keys().get(0));
        String entry = block.names.variable("entry");
        block.line("$N $N = new $N();", rowClass, entry, rowClass);
        fields.forEach((variable, field) ->
                block.line("$N.$N = $L;", entry, field, block.get(variable).code()));
        block.line(
                "$N.add($L, $N);",
                index,
                bindings.key(join.keys().stream().map(block::get).toList(), whole),
                entry);
    }

    /** Writes {@code rest} for each match, and in an outer join once for a row that has none. */
    void probe(Block block, Consumer<Block> rest) {
        CodeBlock first = first(block);
        maps.declare(block, join, false);
        CodeBlock start = isOuter() ? orNoMatch(first) : first;
        if (join.conditions().isEmpty()) {
            eachMatch(block, start, CodeBlock.of(""), rest);
            return;
        }
        // The empty entry follows the last one, and stands in if none met the conditions. So rest is written only once.
        CodeBlock found = found(block);
        String match = block.names.variable("match");
        block.loop(
                CodeBlock.of(
                        "$1N $2N = $3L; $2N != null; $2N = $2N == $4N ? null : $5L",
                        rowClass,
                        match,
                        start,
                        noMatch,
                        orNoMatch(CodeBlock.of("$N.next()", match))),
                inner -> {
                    inner.skipIf("$N == $N && $L", match, noMatch, found);
                    inner.nest(CodeBlock.of("if ($N != $N) {", match, noMatch), candidate -> {
                        load(candidate, match);
                        checkConditions(candidate, found);
                    });
                    accept(inner, match, rest);
                });
    }

    /** For {@code not} and {@code exists}: skips the row if it has a match, or if it has none. */
    void test(Block block) {
        CodeBlock first = first(block);
        boolean negated = join.kind() == Operation.Kind.ANTI;
        if (join.conditions().isEmpty()) {
            block.skipIf(negated ? "$L != null" : "$L == null", first);
            return;
        }
        CodeBlock found = found(block);
        eachMatch(block, first, CodeBlock.of(" && !$L", found), inner -> checkConditions(inner, found));
        block.skipIf(negated ? "$L" : "!$L", found);
    }

    private CodeBlock first(Block block) {
        block.enter(join.generator().origin());
        return CodeBlock.of(
                "$N.first($L)",
                index,
                bindings.key(
                        join.keys().stream().map(key -> leftKey(block, key)).toList(), whole));
    }

    private CodeBlock orNoMatch(CodeBlock entry) {
        return CodeBlock.of("$T.requireNonNullElse($L, $N)", Objects.class, entry, noMatch);
    }

    private CodeBlock found(Block block) {
        return block.declare("found", java.primitive(TypeKind.BOOLEAN), CodeBlock.of("false"), true)
                .code();
    }

    private void checkConditions(Block block, CodeBlock found) {
        // A pair that is trapped is no match, and the other candidates still have their turn.
        block.row(pair -> steps.write(pair, join.conditions(), met -> met.line("$L = true;", found)));
    }

    /** Assigning it has javac check that a value of unknown type could match. */
    private Block.Local leftKey(Block block, Variable key) {
        Block.Local left = block.get(key);
        TypeMirror right = Objects.requireNonNull(
                Objects.requireNonNull(rightKeys.get(key)).type());
        return left.type() != null
                ? left
                : bindings.converted(
                        block, key.name() + "Key", left, java.held(java.widest(right), left.neverNull()), true);
    }

    private void eachMatch(Block block, CodeBlock first, CodeBlock more, Consumer<Block> rest) {
        String match = block.names.variable("match");
        block.loop(
                CodeBlock.of(
                        "$N $N = $L; $N != null$L; $N = $N.next()", rowClass, match, first, match, more, match, match),
                inner -> accept(inner, match, rest));
    }

    private void accept(Block block, String match, Consumer<Block> rest) {
        if (join.kind() == Operation.Kind.FULL) {
            block.line("$N.matched();", match);
        }
        load(block, match);
        maps.matching(join, match);
        rest.accept(block);
    }

    private void load(Block block, String entry) {
        fields.forEach((variable, field) -> {
            Block.Local stored = new Block.Local(
                    CodeBlock.of("$N.$N", entry, field),
                    model.typing().required(variable),
                    model.flat().isNeverNull(variable));
            Block.Local left = block.find(variable);
            block.put(
                    variable,
                    left != null
                            ? bindings.finer(block, variable, left, stored)
                            : block.declare(field, stored.type(), stored.code(), stored.neverNull()));
        });
    }

    /** For a full join, writes {@code rest} for the rows of the other side that met none. {@code absent} are null there. */
    void unmatched(Block block, Collection<Variable> absent, Consumer<Block> rest) {
        block.leave();
        block.about(join.generator().origin());
        String entry = block.names.variable("unmatched");
        block.loop(CodeBlock.of("$N $N : $N.unmatched()", rowClass, entry, index), inner -> {
            load(inner, entry);
            for (Variable variable : absent) {
                if (inner.find(variable) == null) {
                    inner.put(
                            variable,
                            inner.declare(
                                    variable.name(), model.typing().required(variable), CodeBlock.of("null"), false));
                }
            }
            rest.accept(inner);
        });
    }
}
