package dev.twinstar.processor.narrow;

import dev.twinstar.runtime.internal.text.dialect.Identifier;
import dev.twinstar.runtime.spi.Projection;
import dev.twinstar.runtime.spi.RowColumn;
import dev.twinstar.runtime.spi.RowReader;
import dev.twinstar.runtime.spi.link.Narrowable;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * What a generated class says of one of its methods, in {@link Narrowable}.
 *
 * @param columns each column's label, by the path of its component
 * @param construction how its rows are made
 * @param withoutPlaceholder the components that are fetched if a constructor checks them for null
 * @param kept the components that are fetched whatever is read
 * @param lists for the path of each gathered list, the components that are fetched once a caller looks at the list
 * @param refusal why the statement cannot be narrowed, or empty
 * @param refusalIfRead why it cannot be narrowed for a caller that reads any column, or empty
 */
record QueryMethod(
        String generatedClass,
        String row,
        Map<String, String> columns,
        String construction,
        Set<String> withoutPlaceholder,
        boolean single,
        List<String> kept,
        Map<String, List<String>> lists,
        String refusal,
        String refusalIfRead) {

    static boolean isGenerated(ClassNode type) {
        return type.methods.stream().anyMatch(method -> annotation(method) != null);
    }

    /** The components that are fetched for a caller that reads these. The paths of the lists it looks at are among them. */
    private List<String> fetched(Set<String> read) {
        Set<String> needed = new HashSet<>(refusalFor(read).isEmpty() ? kept : columns.keySet());
        lists.forEach((path, gathering) -> {
            if (read.contains(path) || wantsAny(path + ".", read)) {
                needed.addAll(gathering);
            }
        });
        return columns.keySet().stream()
                .filter(column -> needed.contains(column) || isWanted(column, read))
                .toList();
    }

    /** The labels that are fetched for these components. It throws {@link Unprovable} if that is all of them. */
    Stream<String> labelsFor(Set<String> read, Proof proof) {
        List<String> fetched = fetched(read);
        if (!refusalFor(read).isEmpty()) {
            throw new Unprovable(refusalFor(read));
        } else if (fetched.size() == columns.size()) {
            throw Unprovable.allRead(proof.escape());
        }
        return fetched.stream().map(columns::get);
    }

    /** Why the statement is sent whole to a caller that reads these components, or empty. */
    private String refusalFor(Set<String> read) {
        return refusal.isEmpty() && wantsAny("", read) ? refusalIfRead : refusal;
    }

    private boolean wantsAny(String prefix, Set<String> read) {
        return columns.keySet().stream().anyMatch(column -> column.startsWith(prefix) && isWanted(column, read));
    }

    private boolean isWanted(String column, Set<String> read) {
        return read.contains(column)
                || (withoutPlaceholder.contains(column) && read.contains(column + Projection.CHECKED));
    }

    /** Null unless the method is a query that returns records or classes. */
    static @Nullable QueryMethod of(ClassNode generated, MethodNode method) {
        AnnotationNode annotation = annotation(method);
        if (annotation == null) {
            return null;
        }
        Map<Object, Object> values = new HashMap<>();
        for (int i = 0; i < annotation.values.size(); i += 2) {
            values.put(annotation.values.get(i), annotation.values.get(i + 1));
        }
        boolean takesDemands = values.containsKey("row") && !values.containsKey("columns");
        Set<String> withoutPlaceholder = new HashSet<>();
        return new QueryMethod(
                generated.name,
                values.get("row") instanceof Type row ? row.getInternalName() : "",
                takesDemands && !values.containsKey("refusal")
                        ? columns(generated, Classes.behindBridge(generated, method), withoutPlaceholder)
                        : Map.of(),
                (String) values.getOrDefault("construction", ""),
                withoutPlaceholder,
                values.containsKey("single"),
                list(values.get("kept")),
                lists(values.get("lists")),
                (String) values.getOrDefault(
                        "refusal", takesDemands ? "" : "an older Twinstar generated its class; compile that again"),
                (String) values.getOrDefault("refusalIfRead", ""));
    }

    /** The method names its reader first of all, and the class's initializer makes that reader of {@link RowColumn}s. */
    private static Map<String, String> columns(ClassNode generated, MethodNode method, Set<String> withoutPlaceholder) {
        String reader = Arrays.stream(method.instructions.toArray())
                .flatMap(each ->
                        each instanceof FieldInsnNode field && field.desc.equals(Type.getDescriptor(RowReader.class))
                                ? Stream.of(field.name)
                                : Stream.empty())
                .findFirst()
                .orElseThrow();
        Map<String, String> columns = new LinkedHashMap<>();
        Deque<String> strings = new ArrayDeque<>();
        String component = "";
        for (AbstractInsnNode each : Objects.requireNonNull(StepSite.named(generated, "<clinit>")).instructions) {
            if (each instanceof LdcInsnNode constant && constant.cst instanceof String text) {
                strings.push(text);
            } else if (each instanceof MethodInsnNode call
                    && call.owner.equals(Type.getInternalName(RowColumn.class))
                    && Type.getArgumentCount(call.desc) == 2) {
                String label = Identifier.parse(strings.pop()).name();
                component = call.getOpcode() == Opcodes.INVOKESTATIC ? strings.pop() : component;
                columns.put(component, label);
            } else if (each instanceof MethodInsnNode call
                    && call.owner.equals(Type.getInternalName(RowColumn.class))
                    && call.name.equals("withoutPlaceholder")) {
                withoutPlaceholder.add(component);
            } else if (each instanceof FieldInsnNode field && field.getOpcode() == Opcodes.PUTSTATIC) {
                if (field.name.equals(reader)) {
                    break;
                }
                columns.clear();
                withoutPlaceholder.clear();
            }
        }
        return columns;
    }

    private static List<String> list(@Nullable Object joined) {
        return joined == null ? List.of() : List.of(((String) joined).split(", "));
    }

    private static Map<String, List<String>> lists(@Nullable Object joined) {
        return (joined == null ? Stream.<String>empty() : Stream.of(((String) joined).split("; ")))
                .map(entry -> entry.split(": ", -1))
                .collect(Collectors.toMap(entry -> entry[0], entry -> list(entry[1].isEmpty() ? null : entry[1])));
    }

    private static @Nullable AnnotationNode annotation(MethodNode method) {
        return Stream.ofNullable(method.invisibleAnnotations)
                .flatMap(List::stream)
                .filter(annotation -> annotation.desc.equals(Type.getDescriptor(Narrowable.class)))
                .findFirst()
                .orElse(null);
    }
}
