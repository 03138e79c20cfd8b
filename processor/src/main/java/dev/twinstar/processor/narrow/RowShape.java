package dev.twinstar.processor.narrow;

import dev.twinstar.processor.narrow.ConstructorArgument.Use;
import dev.twinstar.runtime.spi.Projection;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;

/** A row at one place in a result: its exact class, and which columns each of its fields leads to. */
final class RowShape {
    private final RowType whole;
    private final String prefix;
    private final ConstructedObject object;
    private final Map<String, List<String>> columnsByProperty;
    private final List<String> columns;
    private final Map<String, ValueSet> nested = new LinkedHashMap<>();

    /** The fields that hold nested rows, and are not final. */
    private final Set<String> exchangeable = new HashSet<>();

    private List<HeapSlot> containers = List.of();
    private boolean extensible;

    private RowShape(
            RowType whole, String prefix, ConstructedObject object, Map<String, List<String>> columnsByProperty) {
        this.whole = whole;
        this.prefix = prefix;
        this.object = object;
        this.columnsByProperty = columnsByProperty;
        columns = columnsByProperty.values().stream().flatMap(List::stream).toList();
    }

    /**
     * The row whose components' paths begin with {@code prefix}. What its construction looks at is read at once, and what that
     * only checks for null is noted as {@link Projection#CHECKED}.
     */
    static RowShape of(RowType whole, String declared, String prefix, Classes classes, Heap heap) {
        Map<String, List<String>> columnsByProperty = whole.columns().stream()
                .filter(column -> column.startsWith(prefix))
                .collect(Collectors.groupingBy(
                        column -> column.substring(prefix.length()).split("\\.", 2)[0],
                        LinkedHashMap::new,
                        Collectors.toList()));
        ClassNode type = classes.find(declared);
        Recipe recipe = whole.recipes().get(prefix);
        recipe = recipe == null ? Recipe.canonical(type) : recipe;
        if (type == null || recipe == null || !recipe.fits(List.copyOf(columnsByProperty.keySet()))) {
            throw RowConstruction.stale(declared);
        }
        Set<String> nested = new HashSet<>(columnsByProperty.keySet());
        nested.removeIf(property -> whole.columns().contains(prefix + property));
        RowConstruction construction = RowConstruction.of(recipe, nested, classes);
        RowShape shape = new RowShape(whole, prefix, construction.row(), columnsByProperty);
        for (ConstructorArgument argument : construction.arguments()) {
            String path = prefix + argument.name();
            if (argument.use() == Use.READ) {
                heap.read(shape.columnsOf(argument));
            } else if (nested.contains(argument.name())) {
                // A check needs nothing more, since the columns that decide whether a row is present are always
                // fetched.
                shape.nested.put(argument.name(), shape.nested(argument, classes, heap));
            } else if (argument.use() == Use.CHECKED && !argument.isSkippable()) {
                boolean hidden = RowConstruction.hidesPlaceholder(argument.declared(), classes);
                heap.read(List.of(hidden ? path + Projection.CHECKED : path));
            }
        }
        shape.containers =
                shape.nested().stream().flatMap(RowShape::containersIn).toList();
        shape.extensible = !Classes.has(type.access, Opcodes.ACC_FINAL);
        shape.findExchangeable(classes.path);
        return shape;
    }

    private List<String> columnsOf(ConstructorArgument argument) {
        return columnsByProperty.getOrDefault(argument.name(), List.of());
    }

    private ValueSet nested(ConstructorArgument argument, Classes classes, Heap heap) {
        GenericType declared = argument.declared();
        GenericType element = declared.element();
        if (element.variable() || element.name().isEmpty() || ClassFile.isPlatform(element.name())) {
            // The class behind a type variable is not in the class file, and a set would compare its rows.
            heap.read(columnsOf(argument));
            return ValueSet.FOREIGN;
        }
        RowShape shape = of(whole, element.name(), prefix + argument.name() + ".", classes, heap);
        return held(kindOf(declared.name()), new AbstractValue.Row(shape), heap);
    }

    private void findExchangeable(ClassPath path) {
        for (ClassNode declarer : path.withSupertypes(type())) {
            for (FieldNode field : declarer.fields) {
                String key = ClassPath.fieldKey(declarer, field.name);
                ConstructedObject.Field held = object.fields().get(key);
                if (held != null
                        && !Classes.has(field.access, Opcodes.ACC_FINAL)
                        && held.arguments().stream().anyMatch(argument -> nested.containsKey(argument.name()))) {
                    exchangeable.add(key);
                }
            }
        }
    }

    static AbstractValue.@Nullable Kind kindOf(String container) {
        return switch (container) {
            case "java/util/List", "java/util/Collection" -> AbstractValue.Kind.COLLECTION;
            case "java/util/Optional" -> AbstractValue.Kind.OPTIONAL;
            case "java/util/stream/Stream" -> AbstractValue.Kind.STREAM;
            default -> PageSummaries.RETURNED.contains(container) ? AbstractValue.Kind.PAGE : null;
        };
    }

    /** The rows in a container of that kind, or without one the row itself. */
    static ValueSet held(AbstractValue.@Nullable Kind kind, AbstractValue value, Heap heap) {
        ValueSet row = ValueSet.of(value);
        if (kind == null) {
            return row.or(ValueSet.NULL);
        }
        HeapSlot slot = new HeapSlot();
        heap.store(slot, kind == AbstractValue.Kind.PAGE ? held(AbstractValue.Kind.COLLECTION, value, heap) : row);
        return ValueSet.of(new AbstractValue.Holder(kind, slot));
    }

    /** Its exact class, which may be a subclass of the declared one. */
    String type() {
        return object.exactClass();
    }

    /**
     * The columns that code which has this row may come to see. Code that can replace a nested list or row with one of its own
     * would later be handed whatever is passed to that, which may be any row of the result.
     */
    List<String> exposed() {
        return exchangeable.isEmpty() ? columns : whole.columns();
    }

    /** Whether the field holds nested rows that a store would replace. */
    boolean isExchangeable(String field) {
        return exchangeable.contains(field);
    }

    Collection<ValueSet> nested() {
        return nested.values();
    }

    /** The lists and {@code Optional}s inside the row, at any depth. */
    List<HeapSlot> nestedContainers() {
        return containers;
    }

    /**
     * Whether a row of its declared class could run code that a proof has not seen: a subclass's, or that of a list of a user's
     * class. It may be so at any depth.
     */
    boolean admitsOtherCode() {
        return extensible || nested().stream().anyMatch(RowShape::admitsOtherCode);
    }

    private static boolean admitsOtherCode(ValueSet values) {
        return values.all().stream()
                .anyMatch(each -> each instanceof AbstractValue.Holder holder
                        ? holder.kind() != AbstractValue.Kind.OPTIONAL || admitsOtherCode(holder.contents().values)
                        : each instanceof AbstractValue.Row row && row.shape().admitsOtherCode());
    }

    private static Stream<HeapSlot> containersIn(ValueSet values) {
        return values.all().stream()
                .flatMap(each -> each instanceof AbstractValue.Holder holder
                        ? Stream.concat(Stream.of(holder.contents()), containersIn(holder.contents().values))
                        : each instanceof AbstractValue.Row row ? row.shape().containers.stream() : Stream.empty());
    }

    /** A field that no property's value is put in holds nothing that narrowing changes. */
    ValueSet read(String field, Heap heap) {
        ConstructedObject.Field held = object.fields().get(field);
        if (held == null) {
            return ValueSet.FOREIGN;
        }
        ValueSet values = held.mayHoldOther() || held.arguments().isEmpty() ? ValueSet.FOREIGN : ValueSet.NONE;
        for (ConstructorArgument argument : held.arguments()) {
            ValueSet inner = nested.get(argument.name());
            if (inner == null) {
                heap.read(columnsOf(argument));
            } else if (kindOf(argument.declared().name()) == AbstractValue.Kind.COLLECTION) {
                // A list that is not named is left empty, which even its size would show.
                heap.read(List.of(prefix + argument.name()));
            }
            values = values.or(inner == null ? ValueSet.FOREIGN : inner);
        }
        return values;
    }
}
