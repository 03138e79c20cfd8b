package dev.twinstar.processor.rule.loops;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.twinstar.processor.emit.Names;
import dev.twinstar.processor.rule.code.Block;
import dev.twinstar.processor.rule.code.StepWriter;
import dev.twinstar.processor.rule.plan.Operation;
import dev.twinstar.processor.rule.plan.PlannedRule;
import dev.twinstar.processor.rule.resolve.Clause;
import dev.twinstar.processor.rule.resolve.SourceCall;
import dev.twinstar.processor.rule.resolve.Variable;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Runs a map once for a row that joins repeat. A map waits for the inner joins, and would otherwise run again for each match,
 * which is slow for a costly one and wrong for one that makes an id. Its values are kept in the entry of the join that gave
 * all it reads, or else in locals outside the joins that it waited for.
 */
final class KeptMaps {
    private final PlannedRule model;
    private final StepWriter steps;
    private final Map<Clause.Mapping, Kept> kept = new LinkedHashMap<>();

    /** The local that holds each join's present entry. */
    private final IdentityHashMap<Operation.Join, String> matches = new IdentityHashMap<>();

    /** The names of the fields or locals. {@code ran} is set once the map has run, and {@code passed} if it left the row in. */
    private record Kept(
            Operation.Join join, boolean inEntry, String ran, String passed, Map<Variable, String> values) {}

    KeptMaps(PlannedRule model, StepWriter steps) {
        this.model = model;
        this.steps = steps;
    }

    /** Decides which of the plan's maps are kept, and where. */
    void find(List<Operation> plan, Names names) {
        Map<Variable, Integer> boundAt = new HashMap<>();
        Map<Variable, Operation.Join> entries = new HashMap<>();
        for (int i = 0; i < plan.size(); i++) {
            Operation operation = plan.get(i);
            int place = i;
            if (operation instanceof Operation.Join join && waitsForChunk(join)) {
                // What follows is a lambda, which cannot assign the locals outside it.
                boundAt.replaceAll((variable, earlier) -> place - 1);
                entries.clear();
            }
            if (operation instanceof Operation.Scan scan) {
                scan.generator().binds().forEach(variable -> boundAt.put(variable, place));
            } else if (operation instanceof Operation.Group group) {
                boundAt.replaceAll((variable, earlier) -> place);
                group.aggregates().forEach(total -> boundAt.put(total.variable(), place));
                entries.clear();
            } else if (operation instanceof Operation.Join join && !join.kind().isTest()) {
                if (join.kind() == Operation.Kind.FULL) {
                    // Its unmatched rows come from a loop of their own, which has no row from before the join.
                    boundAt.replaceAll((variable, earlier) -> place);
                }
                for (Variable variable : join.carried()) {
                    boundAt.put(variable, place);
                    entries.remove(variable);
                    if (join.kind() == Operation.Kind.INNER && !join.keys().contains(variable)) {
                        entries.put(variable, join);
                    }
                }
            } else if (operation instanceof Operation.Compute compute) {
                Clause.Mapping mapping = compute.mapping();
                int ready = mapping.reads().stream()
                        .mapToInt(variable -> boundAt.getOrDefault(variable, place))
                        .max()
                        .orElse(place);
                Operation.Join entry = commonEntry(mapping, entries);
                Operation.Join join = entry != null ? entry : firstJoin(plan.subList(Math.min(ready + 1, i), i));
                boolean keeps = join != null && canKeep(mapping);
                if (keeps) {
                    keep(mapping, Objects.requireNonNull(join), entry != null, names);
                }
                for (Variable variable : mapping.binds()) {
                    boundAt.put(variable, keeps ? ready : place);
                    entries.compute(variable, (same, earlier) -> keeps ? entry : null);
                }
            }
        }
    }

    private static boolean waitsForChunk(Operation.Join join) {
        SourceCall call = join.generator().call();
        return call != null && call.isChunked();
    }

    private static Operation.@Nullable Join commonEntry(Clause.Mapping mapping, Map<Variable, Operation.Join> entries) {
        return entries.values().stream()
                .filter(join -> !mapping.reads().isEmpty()
                        && mapping.reads().stream().allMatch(variable -> join.equals(entries.get(variable))))
                .findFirst()
                .orElse(null);
    }

    private static Operation.@Nullable Join firstJoin(List<Operation> operations) {
        for (Operation operation : operations) {
            if (operation instanceof Operation.Join join && !join.kind().isTest()) {
                return join;
            }
        }
        return null;
    }

    private boolean canKeep(Clause.Mapping mapping) {
        return !mapping.many() && mapping.binds().stream().allMatch(this::canKeep);
    }

    /**
     * A stream would be used up by the first match. A map to a variable that is bound elsewhere too is a comparison, which
     * depends on more than it reads.
     */
    private boolean canKeep(Variable variable) {
        TypeMirror type = model.typing().of(variable);
        return type != null
                && !model.typing().java.mirrors().isReadOnce(type)
                && model.flat().definers(variable).size() == 1;
    }

    private void keep(Clause.Mapping mapping, Operation.Join join, boolean inEntry, Names names) {
        String stem = "map" + mapping.origin().number();
        Map<Variable, String> values = new LinkedHashMap<>();
        mapping.binds().forEach(variable -> values.put(variable, names.variable(stem + "_" + variable.name())));
        kept.put(
                mapping,
                new Kept(join, inEntry, names.variable(stem + "Ran"), names.variable(stem + "Passed"), values));
    }

    /** Declares what is kept for a join: the fields of its entry, or the locals in front of its loop. */
    void declare(Block block, Operation.Join join, boolean inEntry) {
        for (Kept each : kept.values()) {
            if (each.join().equals(join) && each.inEntry() == inEntry) {
                block.line("boolean $N = false, $N = false;", each.ran(), each.passed());
                each.values().forEach((variable, name) -> {
                    TypeMirror type = model.typing().required(variable);
                    String empty = type.getKind() == TypeKind.BOOLEAN
                            ? "false"
                            : type.getKind().isPrimitive() ? "0" : "null";
                    block.line("$T $N = $L;", TypeName.get(type), name, empty);
                });
            }
        }
    }

    /** Notes the local that holds a join's entry in the code that follows. */
    void matching(Operation.Join join, String match) {
        matches.put(join, match);
    }

    /** Writes a filter, a map or the reading of a number, and then {@code rest}. */
    void write(Block block, Operation operation, Consumer<Block> rest) {
        Kept map = operation instanceof Operation.Compute compute ? kept.get(compute.mapping()) : null;
        if (map == null) {
            steps.write(block, List.of(operation), rest);
            return;
        }
        String owner = map.inEntry() ? matches.get(map.join()) + "." : "";
        block.nest(CodeBlock.of("if (!$L$N) {", owner, map.ran()), first -> {
            first.nest(
                    CodeBlock.of("kept: {"),
                    "break kept",
                    "}",
                    running -> steps.write(running, List.of(operation), passed -> {
                        map.values()
                                .forEach((variable, name) -> passed.line(
                                        "$L$N = $L;",
                                        owner,
                                        name,
                                        passed.get(variable).code()));
                        passed.line("$L$N = true;", owner, map.passed());
                    }));
            first.line("$L$N = true;", owner, map.ran());
        });
        block.skipIf("!$L$N", owner, map.passed());
        map.values()
                .forEach((variable, name) -> block.put(
                        variable,
                        block.declare(
                                variable.name(),
                                model.typing().required(variable),
                                CodeBlock.of("$L$N", owner, name),
                                model.flat().isNeverNull(variable))));
        rest.accept(block);
    }
}
