package dev.twinstar.processor.narrow;

import dev.twinstar.Convert;
import dev.twinstar.Json;
import dev.twinstar.Scalar;
import dev.twinstar.runtime.spi.link.Narrowable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.RecordComponentNode;

/**
 * A record or class as a query fills it.
 *
 * @param name null in generic code
 * @param columns the path of each component that has a column
 * @param construction see {@link Narrowable#construction}
 */
record RowType(@Nullable String name, List<String> columns, String construction) {
    private static final int DEEPEST = 8;
    private static final int MOST_COLUMNS = 2_000;

    private static final Set<String> AS_ONE_VALUE = Set.of(
            Type.getInternalName(Json.class), Type.getInternalName(Convert.class), Type.getInternalName(Scalar.class));

    /**
     * Takes the columns from a query that the call leads to. Without one they are guessed, from another query for the class or
     * from a record's components. The query checks the guess.
     */
    static RowType of(RowCall call, RowCalls calls, ClassPath path) {
        String row = call.row();
        if (row == null) {
            return new RowType(null, List.of(AbstractValue.Opaque.COLUMNS), "");
        }
        ClassNode type = Objects.requireNonNull(path.node(row));
        return calls.ends(call).stream()
                .flatMap(end -> calls.queriesOf(end, call))
                .filter(query -> query.refusal().isEmpty())
                .findFirst()
                .or(() -> Optional.ofNullable(
                        type.recordComponents == null ? calls.rowClasses().queryFor(row) : null))
                .map(RowType::of)
                .orElseGet(() -> {
                    List<String> columns = new ArrayList<>();
                    guess(type, "", 0, path, columns);
                    return new RowType(row, columns, "");
                });
    }

    static RowType of(QueryMethod query) {
        return new RowType(query.row(), List.copyOf(query.columns().keySet()), query.construction());
    }

    Map<String, Recipe> recipes() {
        return Recipe.parseAll(construction);
    }

    private static void guess(ClassNode record, String prefix, int depth, ClassPath path, List<String> columns) {
        for (RecordComponentNode component :
                Objects.requireNonNullElse(record.recordComponents, List.<RecordComponentNode>of())) {
            GenericType type = GenericType.parse(Objects.requireNonNullElse(component.signature, component.descriptor))
                    .element();
            ClassNode nested = type.variable() || type.name().isEmpty() ? null : path.node(type.name());
            if (nested != null
                    && nested.recordComponents != null
                    && depth < DEEPEST
                    && columns.size() < MOST_COLUMNS
                    && Stream.concat(Bytecode.annotations(component), Bytecode.annotations(nested))
                            .noneMatch(AS_ONE_VALUE::contains)) {
                guess(nested, prefix + component.name + ".", depth + 1, path, columns);
            } else {
                columns.add(prefix + component.name);
            }
        }
    }
}
