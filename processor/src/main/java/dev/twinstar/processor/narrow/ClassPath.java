package dev.twinstar.processor.narrow;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** The classes that one compilation made or can see. Names are internal ones, such as {@code app/People}. */
final class ClassPath {
    /** What is known of how each row is made, which is the same for every proof. */
    final Map<RowConstruction.Key, RowConstruction> constructions = new HashMap<>();

    private final Set<String> compiled;
    private final Function<String, byte @Nullable []> source;
    private final Map<String, Optional<ClassFile>> files = new HashMap<>();
    private final Map<String, List<String>> implementations = new HashMap<>();
    private @Nullable Map<String, List<String>> subtypes;

    ClassPath(Collection<String> compiled, Function<String, byte @Nullable []> source) {
        this.compiled = new TreeSet<>(compiled);
        this.source = source;
    }

    Set<String> compiled() {
        return compiled;
    }

    /** Null for the JDK's classes, which are known by their summaries alone, since another JDK may run the code. */
    @Nullable
    ClassFile file(@Nullable String name) {
        return name == null || ClassFile.isPlatform(name)
                ? null
                : files.computeIfAbsent(name, key -> Optional.ofNullable(ClassFile.of(source.apply(key))))
                        .orElse(null);
    }

    @Nullable
    ClassNode node(@Nullable String name) {
        ClassFile file = file(name);
        return file == null ? null : file.node();
    }

    /** The type and those above it, nearest first, with classes before interfaces. */
    List<ClassNode> withSupertypes(String name) {
        Set<ClassNode> all = new LinkedHashSet<>();
        addWithSupertypes(name, all);
        return List.copyOf(all);
    }

    private void addWithSupertypes(@Nullable String name, Set<ClassNode> all) {
        ClassNode type = node(name);
        if (type != null && all.add(type)) {
            addWithSupertypes(type.superName, all);
            type.interfaces.forEach(inherited -> addWithSupertypes(inherited, all));
        }
    }

    /** The declaration that a call names. */
    Classes.@Nullable Method declaration(Calls.Callee callee) {
        for (ClassNode type : withSupertypes(callee.owner())) {
            MethodNode method = Classes.declared(type, callee);
            if (method != null) {
                return new Classes.Method(type.name, method);
            }
        }
        return null;
    }

    /** The class or interface that declares a field which is named through {@code owner}. */
    @Nullable
    ClassNode declarer(String owner, String field) {
        return withSupertypes(owner).stream()
                .filter(type -> type.fields.stream().anyMatch(each -> each.name.equals(field)))
                .findFirst()
                .orElse(null);
    }

    /** Tells a field from one of the same name in a superclass, however an instruction names it. */
    String fieldKey(FieldInsnNode use) {
        ClassNode declarer = declarer(use.owner, use.name);
        return declarer == null ? use.name : fieldKey(declarer, use.name);
    }

    static String fieldKey(ClassNode declarer, String field) {
        return declarer.name + "." + field;
    }

    @Nullable
    FieldNode field(FieldInsnNode use) {
        ClassNode declarer = declarer(use.owner, use.name);
        return declarer == null
                ? null
                : declarer.fields.stream()
                        .filter(each -> each.name.equals(use.name))
                        .findFirst()
                        .orElseThrow();
    }

    /** The classes that an object of this type is likely to have: its own, those of the compilation, and {@code <Name>Impl}. */
    List<String> implementations(String type) {
        return implementations.computeIfAbsent(type, key -> {
            Set<String> found = new LinkedHashSet<>();
            addWithSubtypes(type, found);
            Stream.of(type.replace('$', '_') + "Impl", type + "Impl")
                    .filter(name -> withSupertypes(name).stream().anyMatch(above -> above.name.equals(type)))
                    .forEach(found::add);
            return found.stream().filter(this::isConcrete).toList();
        });
    }

    /** The one class to assume for an object of this type; null if there is no good guess. */
    @Nullable
    String likelyClass(String type) {
        List<String> all = ClassFile.isPlatform(type) ? List.of() : implementations(type);
        return all.size() == 1
                ? all.get(0)
                : Stream.of(type, type.replace('$', '_') + "Impl", type + "Impl")
                        .filter(all::contains)
                        .findFirst()
                        .orElse(null);
    }

    private boolean isConcrete(String name) {
        ClassFile file = file(name);
        return file != null && !Classes.has(file.reader().getAccess(), Opcodes.ACC_ABSTRACT | Opcodes.ACC_INTERFACE);
    }

    private void addWithSubtypes(String type, Set<String> found) {
        if (found.add(type)) {
            subtypes().getOrDefault(type, List.of()).forEach(below -> addWithSubtypes(below, found));
        }
    }

    private Map<String, List<String>> subtypes() {
        if (subtypes == null) {
            Map<String, List<String>> direct = new HashMap<>();
            for (String name : compiled) {
                ClassFile file = file(name);
                if (file != null) {
                    Stream.concat(
                                    Stream.of(file.reader().getSuperName()),
                                    Stream.of(file.reader().getInterfaces()))
                            .forEach(above -> direct.computeIfAbsent(above, key -> new ArrayList<>())
                                    .add(name));
                }
            }
            subtypes = direct;
        }
        return subtypes;
    }
}
