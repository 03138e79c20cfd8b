package dev.twinstar.processor.rule.loops;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.twinstar.processor.emit.Names;
import dev.twinstar.processor.read.Shape;
import dev.twinstar.processor.rule.code.BindingWriter;
import dev.twinstar.processor.rule.code.Block;
import dev.twinstar.processor.rule.plan.Operation;
import dev.twinstar.processor.rule.plan.PlannedRule;
import dev.twinstar.processor.rule.resolve.Clause;
import dev.twinstar.processor.rule.resolve.SortKey;
import dev.twinstar.processor.rule.resolve.SortValue;
import dev.twinstar.processor.rule.resolve.Typing;
import dev.twinstar.processor.rule.resolve.Variable;
import dev.twinstar.runtime.spi.rule.Ranking;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import javax.lang.model.type.TypeMirror;

/** Writes an order or a top: a class with the values that are compared, and how a row is offered to the {@link Ranking}. */
final class RankingWriter {
    private final Operation.Arrange arrange;
    private final PlannedRule model;
    private final Typing typing;
    private final BindingWriter bindings;
    private final String entryClass;
    private final String ranking;
    private final Map<Variable, String> fields = new LinkedHashMap<>();

    RankingWriter(Operation.Arrange arrange, PlannedRule model, BindingWriter bindings, Names names) {
        this.arrange = arrange;
        this.model = model;
        this.typing = model.typing();
        this.bindings = bindings;
        this.entryClass = names.variable("Ranked");
        this.ranking = names.variable("ranking");
        Names fieldNames = new Names(List.of());
        arrange.clauses().stream()
                .flatMap(clause -> clause.keys().stream())
                .forEach(key ->
                        fields.computeIfAbsent(key.variable(), variable -> fieldNames.variable(variable.name())));
    }

    private SortValue sortValue(Variable variable) {
        return Objects.requireNonNull(SortValue.of(typing.asKey(variable), typing.java));
    }

    void declare(Block block) {
        TypeName row = TypeName.get(model.output().row()).box();
        block.nest(
                CodeBlock.of("class $N extends $T<$T> {", entryClass, Ranking.Entry.class, row),
                members -> fields.forEach((variable, field) ->
                        members.line("$T $N;", TypeName.get(sortValue(variable).type()), field)));
        block.line(
                "$1T<$2N, $3T> $4N = new $1T<>($5L);",
                Ranking.class,
                entryClass,
                row,
                ranking,
                model.output().shape() == Shape.SET);
        for (Clause.Arranging clause : arrange.clauses()) {
            block.enter(clause.origin());
            if (clause instanceof Clause.Limit limit) {
                block.line("$N.limit($L);", ranking, block.java(limit.count()));
            } else {
                compare(
                        block,
                        clause instanceof Clause.Top top
                                ? CodeBlock.of("top($L, ", block.java(top.count()))
                                : CodeBlock.of("order("),
                        clause.keys());
            }
        }
        block.leave();
    }

    private void compare(Block block, CodeBlock call, List<SortKey> keys) {
        Names names = block.names.copy();
        String one = names.variable("one");
        String other = names.variable("other");
        String sign = names.variable("sign");
        block.nest(CodeBlock.of("$N.$L($N, $N) -> {", ranking, call, one, other), "return", "});", body -> {
            for (int i = 0; i < keys.size(); i++) {
                String field = Objects.requireNonNull(fields.get(keys.get(i).variable()));
                body.line(
                        "$L $N = $T.compare($N.$N, $N.$N, $L);",
                        i == 0 ? "int" : "if (" + sign + " == 0)",
                        sign,
                        Ranking.class,
                        one,
                        field,
                        other,
                        field,
                        keys.get(i).descending());
            }
            body.line("return $N;", sign);
        });
    }

    /** Offers the present row. {@code row} writes how it is built, which is put off until it is known to be wanted. */
    void offer(Block block, Function<Block, CodeBlock> row) {
        block.enter(arrange.clauses().get(0).origin());
        String entry = block.names.variable("ranked");
        block.line("$N $N = new $N();", entryClass, entry, entryClass);
        fields.forEach((variable, field) -> {
            Block.Local value = typed(block, variable);
            String component = sortValue(variable).component();
            block.line(
                    "$N.$N = $L;",
                    entry,
                    field,
                    component == null
                            ? bindings.as(value, typing.asKey(variable))
                            : CodeBlock.of("$1L == null ? null : $1L.$2N()", value.code(), component));
        });
        List<Block.Local> per = new ArrayList<>();
        Clause.Top top = arrange.top();
        if (top != null) {
            top.per().forEach(variable -> per.add(typed(block, variable)));
        }
        // A failed comparison or a row that is built late may be the fault of another row, so no trap may take this
        // one.
        block.untrapped(inner -> inner.nest(
                CodeBlock.of(
                        "$N.offer($L, $N, () -> {", ranking, per.isEmpty() ? "null" : bindings.key(per, false), entry),
                "return",
                "});",
                builder -> builder.line("return $L;", row.apply(builder))));
    }

    private Block.Local typed(Block block, Variable variable) {
        Block.Local local = block.get(variable);
        TypeMirror type = typing.asKey(variable);
        return local.type() != null ? local : bindings.kept(block, variable.name() + "Key", variable, type);
    }

    /** Builds the rows that remain, and adds them to the result. */
    void finish(Block block, String rows) {
        List<Clause.Arranging> comparing = arrange.clauses().stream()
                .filter(clause -> !clause.keys().isEmpty())
                .toList();
        block.enter(comparing.get(comparing.size() - 1).origin());
        block.line("$N.addTo($N);", ranking, rows);
    }
}
