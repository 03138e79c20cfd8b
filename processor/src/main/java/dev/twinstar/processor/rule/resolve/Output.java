package dev.twinstar.processor.rule.resolve;

import dev.twinstar.KeyedBy;
import dev.twinstar.processor.diagnostic.Display;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.read.Annotated;
import dev.twinstar.processor.read.MapKey;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.read.Nullness;
import dev.twinstar.processor.read.Shape;
import dev.twinstar.processor.rule.parse.Mistake;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * What a rule returns.
 *
 * @param record false for a plain value, which has one field
 * @param key null unless the rows, gathered as for a list, are returned in a map
 */
public record Output(
        Shape shape,
        TypeMirror row,
        boolean record,
        List<Field> fields,
        @Nullable MapKey key) {
    /** The variable that gives a plain value. */
    public static final String PLAIN = "result";

    public record Field(RuleScope.Component component, Variable variable) {}

    public static Output read(
            Method method, List<Clause> clauses, RuleScope scope, Mirrors mirrors, Nullness nullness) {
        TypeMirror returned = method.type().getReturnType();
        TypeMirror onSpark = Datasets.isDataset(returned) ? Datasets.rowsOf(method.element(), method.name()) : null;
        MapKey key = key(method, mirrors);
        Shape shape = onSpark != null || key != null ? Shape.LIST : Shape.of(returned);
        if (method.isVoid() || Mirrors.isRaw(returned)) {
            throw new Mistake(method.isVoid() ? Message.RULE_RETURNS_NOTHING : Message.RAW_TYPE, returned);
        }
        TypeMirror row = key != null
                ? key.row()
                : onSpark != null ? onSpark : shape == Shape.ONE ? returned : mirrors.firstArgument(returned);
        Map<String, Variable> variables = new TreeMap<>();
        clauses.forEach(clause -> clause.binds().forEach(variable -> variables.put(variable.name(), variable)));
        List<RuleScope.Component> components =
                variables.containsKey(PLAIN) && scope.isPlainClass(row) ? null : scope.componentsOf(row);
        boolean record = components != null
                && (!variables.containsKey(PLAIN)
                        || components.stream()
                                .anyMatch(component -> component.name().equals(PLAIN)));
        List<RuleScope.Component> wanted =
                components != null && record ? components : List.of(new RuleScope.Component(PLAIN, "", row, false));
        if (record) {
            scope.requireConstruction(row);
        }
        List<String> missing = wanted.stream()
                .map(RuleScope.Component::name)
                .filter(name -> !variables.containsKey(name))
                .toList();
        if (!missing.isEmpty() && Mirrors.is(returned, Map.class) && key == null) {
            throw new Mistake(Message.MAP_WITHOUT_KEY, returned);
        } else if (!missing.isEmpty()) {
            String near = Display.nearest(
                            missing.get(0),
                            variables.keySet().stream()
                                    .filter(name -> wanted.stream()
                                            .noneMatch(taken -> taken.name().equals(name)))
                                    .toList())
                    .map(name -> " Did you mean that by " + variables.get(name) + "?")
                    .orElse("");
            throw new Mistake(
                    Message.UNBOUND_COMPONENT,
                    row,
                    Display.listed(missing.stream().map(name -> "?" + name).toList()),
                    near);
        }
        return new Output(
                shape == Shape.ONE && !row.getKind().isPrimitive() && nullness.ofResult(method.element())
                        ? Shape.NULLABLE
                        : shape,
                row,
                record,
                wanted.stream()
                        .map(component -> new Field(component, Objects.requireNonNull(variables.get(component.name()))))
                        .toList(),
                key);
    }

    private static @Nullable MapKey key(Method method, Mirrors mirrors) {
        Annotated keyedBy = Annotated.find(method.element(), KeyedBy.class);
        if (keyedBy != null && Datasets.isDataset(method.type().getReturnType())) {
            throw new Mistake(Message.KEYED_ON_SPARK);
        }
        MapKey key = keyedBy == null ? null : MapKey.read(keyedBy, method.type().getReturnType(), mirrors);
        if (keyedBy != null && key == null) {
            throw Mistake.reported();
        }
        return key;
    }

    public Set<Variable> variables() {
        return fields.stream().map(Field::variable).collect(Collectors.toSet());
    }

    RuleScope.@Nullable Component componentOf(Variable variable) {
        return fields.stream()
                .filter(field -> field.variable().equals(variable))
                .map(Field::component)
                .findFirst()
                .orElse(null);
    }
}
