package dev.twinstar.processor.narrow;

import dev.twinstar.runtime.internal.link.Assumption;
import dev.twinstar.runtime.internal.link.CallLog;
import dev.twinstar.runtime.internal.link.Digests;
import dev.twinstar.runtime.internal.link.InlineMocks;
import dev.twinstar.runtime.internal.link.Signatures;
import dev.twinstar.runtime.spi.link.Demand;
import dev.twinstar.runtime.spi.link.Linker;
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** The {@code invokedynamic}s that {@link Linker} links. Their form is in users' class files, and cannot change. */
final class Linkage {
    static final Type DEMAND = Type.getType(Demand.class);

    private static final Type OBJECT = Type.getType(Object.class);
    private static final Handle TAKE = bootstrap("take", 1);
    private static final Handle MAKE = bootstrap("demand", 6);
    private static final Handle CALL = bootstrap("call", 3);
    private static final Handle READS = bootstrap("reads", 2);

    private Linkage() {}

    private static Handle bootstrap(String name, int strings) {
        MethodType type = MethodType.methodType(
                        CallSite.class, MethodHandles.Lookup.class, String.class, MethodType.class)
                .appendParameterTypes(Collections.nCopies(strings, String.class));
        return new Handle(
                Opcodes.H_INVOKESTATIC,
                Type.getInternalName(Linker.class),
                name,
                type.toMethodDescriptorString(),
                false);
    }

    /** Takes the receiver, or null, from the stack. */
    static InvokeDynamicInsnNode take(ClassNode type, MethodNode method) {
        String signatures = type.methods.stream()
                .filter(each -> Classes.behindBridge(type, each) == method)
                .sorted(Comparator.comparing(each -> each != method))
                .map(each -> signature(new Classes.Method(type.name, each)))
                .distinct()
                .collect(Collectors.joining(" "));
        return new InvokeDynamicInsnNode("take", Type.getMethodDescriptor(DEMAND, OBJECT), TAKE, signatures);
    }

    /** The objects that {@link #demand} takes from the stack, after any demand that the method has taken. */
    static List<AbstractValue.Root> roots(Proof proof) {
        return proof.assumptions().keySet().stream()
                .map(AbstractValue.Stable::root)
                .filter(root -> !root.equals(AbstractValue.Root.STATIC))
                .distinct()
                .toList();
    }

    static InvokeDynamicInsnNode demand(RowCall call, Proof proof, CallLog.Level level) {
        List<AbstractValue.Root> roots = roots(proof);
        List<Type> parameters = new ArrayList<>(proof.returned() ? List.of(DEMAND) : List.of());
        parameters.addAll(Collections.nCopies(roots.size(), OBJECT));
        String assumptions = proof.assumptions().entrySet().stream()
                .map(each -> Assumption.text(
                        each.getKey().root().equals(AbstractValue.Root.STATIC)
                                ? Assumption.STATIC
                                : roots.indexOf(each.getKey().root()),
                        each.getKey().path(),
                        each.getValue().replace('/', '.')))
                .collect(Collectors.joining(";"));
        return new InvokeDynamicInsnNode(
                call.callee().name(),
                Type.getMethodDescriptor(DEMAND, parameters.toArray(Type[]::new)),
                MAKE,
                Objects.requireNonNullElse(proof.row().name(), "").replace('/', '.')
                        + (proof.row().construction().isEmpty()
                                ? ""
                                : " " + Digests.ofText(proof.row().construction())),
                String.join(",", proof.row().columns()),
                String.join(",", proof.read()),
                assumptions,
                digests(proof),
                level.name());
    }

    /** Takes the original call's arguments from the stack, and then the demand. */
    static InvokeDynamicInsnNode call(RowCall call) {
        Calls.Callee callee = call.callee();
        boolean isStatic = callee.opcode() == Opcodes.INVOKESTATIC;
        List<Type> parameters = new ArrayList<>(isStatic ? List.of() : List.of(Type.getObjectType(callee.owner())));
        // The caller may have no access to a parameter's class, and linking would ask for that.
        Arrays.stream(Type.getArgumentTypes(callee.descriptor()))
                .forEach(type -> parameters.add(type.getSort() >= Type.ARRAY ? OBJECT : type));
        parameters.add(DEMAND);
        return new InvokeDynamicInsnNode(
                callee.name(),
                Type.getMethodDescriptor(Type.getReturnType(callee.descriptor()), parameters.toArray(Type[]::new)),
                CALL,
                isStatic ? callee.owner().replace('/', '.') : "",
                callee.descriptor(),
                signature(call.declaration()));
    }

    static InvokeDynamicInsnNode reads(String query, String descriptor, Proof proof) {
        return new InvokeDynamicInsnNode(query, descriptor, READS, String.join(",", proof.read()), digests(proof));
    }

    private static String digests(Proof proof) {
        return proof.digests().entrySet().stream()
                .map(each -> each.getKey() + ";" + each.getValue())
                .collect(Collectors.joining(";", "", proof.mockable() ? InlineMocks.MOCKABLE : ""));
    }

    /** In the form that {@link Signatures} describes. */
    private static String signature(Classes.Method method) {
        MethodNode node = method.node();
        String qualifier = Classes.has(node.access, Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC)
                ? method.owner() + "/"
                : Classes.has(node.access, Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED)
                        ? ""
                        : "/" + Bytecode.packageOf(method.owner());
        return Arrays.stream(Type.getArgumentTypes(node.desc))
                .map(Type::getClassName)
                .collect(Collectors.joining(",", qualifier.replace('/', '.') + node.name + "(", ")"));
    }

    /**
     * Turns a method of a rewritten class back into one that makes plain calls, so that it is analysed like any other.
     *
     * @return whether it takes demands
     */
    static boolean undo(MethodNode method) {
        boolean takes = false;
        for (AbstractInsnNode each : method.instructions.toArray()) {
            if (each instanceof InvokeDynamicInsnNode linked
                    && List.of(TAKE, MAKE, CALL).contains(linked.bsm)) {
                boolean isCall = linked.bsm.equals(CALL);
                for (int dropped = isCall ? 1 : Type.getArgumentCount(linked.desc); dropped > 0; dropped--) {
                    method.instructions.insertBefore(each, new InsnNode(Opcodes.POP));
                }
                method.instructions.set(each, isCall ? original(linked) : new InsnNode(Opcodes.ACONST_NULL));
                takes |= linked.bsm.equals(TAKE);
            }
        }
        return takes;
    }

    private static MethodInsnNode original(InvokeDynamicInsnNode call) {
        String owner = ((String) call.bsmArgs[0]).replace('.', '/');
        return owner.isEmpty()
                ? new MethodInsnNode(
                        Opcodes.INVOKEVIRTUAL,
                        Type.getArgumentTypes(call.desc)[0].getInternalName(),
                        call.name,
                        (String) call.bsmArgs[1])
                : new MethodInsnNode(Opcodes.INVOKESTATIC, owner, call.name, (String) call.bsmArgs[1]);
    }
}
