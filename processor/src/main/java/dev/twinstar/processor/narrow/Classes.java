package dev.twinstar.processor.narrow;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** The classes that one proof looks into. It notes each, so that the proof can be dropped when one of them changes. */
final class Classes {
    final MockExposure mocks = new MockExposure();
    final ClassPath path;
    final String caller;
    private final Map<String, String> digests = new TreeMap<>();

    record Method(String owner, MethodNode node) {}

    /** The proof is kept in the class {@code caller}, which therefore needs no digest. */
    Classes(ClassPath path, String caller) {
        this.path = path;
        this.caller = caller;
    }

    Map<String, String> digests() {
        return digests;
    }

    @Nullable
    ClassNode find(@Nullable String name) {
        ClassFile file = path.file(name);
        if (file != null && !caller.equals(name)) {
            digests.put(file.node().name, file.digest());
        }
        return file == null ? null : file.node();
    }

    /** Relies on all that another analysis relied on. */
    void include(Classes other) {
        other.digests.keySet().forEach(this::find);
        mocks.include(other.mocks);
    }

    /** A search that finds nothing makes rows escape, and that stays sound however the classes change. */
    @Nullable
    Method pinningIfFound(Supplier<@Nullable Method> search) {
        Set<String> before = new HashSet<>(digests.keySet());
        Method found = search.get();
        if (found == null) {
            digests.keySet().retainAll(before);
        }
        return found;
    }

    /** The garbage collector would hand an object to its finalizer. */
    boolean hasNoFinalizer(String name) {
        ClassNode type = find(name);
        return type == null
                ? ClassFile.isPlatform(name)
                : type.methods.stream().noneMatch(method -> method.name.equals("finalize"))
                        && hasNoFinalizer(type.superName);
    }

    /** The method that a call reaches whatever its receiver is, if there is one. */
    @Nullable
    Method certain(Calls.Callee callee) {
        ClassNode named = find(callee.owner());
        for (ClassNode type = named; named != null && type != null; type = find(type.superName)) {
            MethodNode method = declared(type, callee);
            if (method != null) {
                boolean bound = callee.opcode() == Opcodes.INVOKESTATIC
                        || callee.opcode() == Opcodes.INVOKESPECIAL
                        || has(method.access, Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL)
                        || (has(named.access, Opcodes.ACC_FINAL)
                                && (type == named || has(method.access, Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED)));
                return bound ? withCode(type, method) : null;
            }
        }
        return null;
    }

    /** Whether the receiver certainly decides which method runs. It does not for a private method or a call on super. */
    boolean isVirtual(Calls.Callee callee) {
        ClassNode named = find(callee.owner());
        MethodNode method = named == null ? null : declared(named, callee);
        return callee.opcode() != Opcodes.INVOKESPECIAL
                && (named != null || ClassFile.isPlatform(callee.owner()))
                && (method == null || !has(method.access, Opcodes.ACC_PRIVATE));
    }

    /** The method that a call reaches on an object of exactly this class. */
    @Nullable
    Method onClass(String exact, Calls.Callee callee) {
        if (!isVirtual(callee)) {
            return certain(callee);
        }
        Map<ClassNode, MethodNode> defaults = new HashMap<>();
        String name = exact;
        for (ClassNode type = find(name); type != null; name = type.superName, type = find(name)) {
            MethodNode own = declared(type, callee);
            if (own != null) {
                return overrides(new Method(type.name, own), callee) ? withCode(type, own) : null;
            } else if (!findDefaults(type, callee, defaults, new HashSet<>())) {
                return null;
            }
        }
        List<ClassNode> mostSpecific = defaults.keySet().stream()
                .filter(each -> defaults.keySet().stream()
                        .noneMatch(other ->
                                other != each && path.withSupertypes(other.name).contains(each)))
                .toList();
        // Any other superclass of the JDK's may have the method itself.
        return List.of("java/lang/Object", "java/lang/Record").contains(name) && mostSpecific.size() == 1
                ? withCode(mostSpecific.get(0), Objects.requireNonNull(defaults.get(mostSpecific.get(0))))
                : null;
    }

    /** A method of the same name does not override one that only another package can see. */
    private boolean overrides(Method own, Calls.Callee callee) {
        Method named = path.declaration(callee);
        return !has(own.node().access, Opcodes.ACC_PRIVATE)
                && (named == null
                        || has(named.node().access, Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED)
                        || Bytecode.packageOf(named.owner()).equals(Bytecode.packageOf(own.owner())));
    }

    /** False if an interface cannot be seen into. One of the JDK's overrides nothing of a user's. */
    private boolean findDefaults(
            ClassNode type, Calls.Callee callee, Map<ClassNode, MethodNode> found, Set<String> seen) {
        for (String name : type.interfaces) {
            if (ClassFile.isPlatform(name) || !seen.add(name)) {
                continue;
            }
            ClassNode inherited = find(name);
            if (inherited == null || !findDefaults(inherited, callee, found, seen)) {
                return false;
            }
            MethodNode method = declared(inherited, callee);
            if (method != null
                    && !has(method.access, Opcodes.ACC_ABSTRACT | Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE)) {
                found.put(inherited, method);
            }
        }
        return true;
    }

    static @Nullable MethodNode declared(ClassNode type, Calls.Callee callee) {
        return type.methods.stream()
                .filter(method -> method.name.equals(callee.name()) && method.desc.equals(callee.descriptor()))
                .filter(method -> has(method.access, Opcodes.ACC_STATIC) == (callee.opcode() == Opcodes.INVOKESTATIC))
                .findFirst()
                .orElse(null);
    }

    /** The method of the same class that a bridge calls; any other method itself. */
    static MethodNode behindBridge(ClassNode type, MethodNode method) {
        for (AbstractInsnNode each : method.instructions) {
            if (has(method.access, Opcodes.ACC_BRIDGE)
                    && each instanceof MethodInsnNode call
                    && call.getOpcode() != Opcodes.INVOKESPECIAL) {
                return Objects.requireNonNullElse(declared(type, Calls.Callee.of(call)), method);
            }
        }
        return method;
    }

    private static @Nullable Method withCode(ClassNode type, MethodNode method) {
        return method.instructions.size() == 0 ? null : new Method(type.name, method);
    }

    static boolean has(int access, int anyOf) {
        return (access & anyOf) != 0;
    }
}
