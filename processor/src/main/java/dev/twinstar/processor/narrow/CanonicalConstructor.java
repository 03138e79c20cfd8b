package dev.twinstar.processor.narrow;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.RecordComponentNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/** Finds the components that a record's constructor does nothing with but store. Only those can be left unfetched. */
final class CanonicalConstructor {
    private CanonicalConstructor() {}

    static Set<String> onlyStored(ClassNode record) {
        String descriptor = record.recordComponents.stream()
                .map(component -> component.descriptor)
                .collect(Collectors.joining("", "(", ")V"));
        MethodNode constructor =
                Classes.declared(record, new Calls.Callee(Opcodes.INVOKESPECIAL, record.name, "<init>", descriptor));
        // The garbage collector would hand the whole record to a finalizer.
        if (constructor == null || record.methods.stream().anyMatch(method -> method.name.equals("finalize"))) {
            return Set.of();
        }
        Map<Integer, String> bySlot = new HashMap<>();
        int slot = 1;
        for (RecordComponentNode component : record.recordComponents) {
            bySlot.put(slot, component.name);
            slot += Type.getType(component.descriptor).getSize();
        }
        try {
            return onlyStored(
                    constructor.instructions.toArray(),
                    new Analyzer<>(new SourceInterpreter()).analyze(record.name, constructor),
                    bySlot);
        } catch (AnalyzerException e) {
            return Set.of();
        }
    }

    private static Set<String> onlyStored(
            AbstractInsnNode[] code, Frame<SourceValue>[] frames, Map<Integer, String> bySlot) {
        Set<String> stored = new HashSet<>(bySlot.values());
        Set<AbstractInsnNode> harmless = new HashSet<>();
        for (int i = 0; i < code.length; i++) {
            if (code[i] instanceof MethodInsnNode call
                    && call.owner.equals("java/lang/Record")
                    && call.name.equals("<init>")) {
                harmless.addAll(sources(frames[i], 1));
            } else if (code[i] instanceof FieldInsnNode field && field.getOpcode() == Opcodes.PUTFIELD) {
                harmless.addAll(sources(frames[i], 2));
                // Straight from the load, since a value that lingers on the stack could be copied.
                AbstractInsnNode load = field.getPrevious();
                if (field.name.equals(bySlot.get(slotOf(load)))
                        && sources(frames[i], 1).equals(Set.of(load))) {
                    harmless.add(load);
                } else {
                    stored.remove(field.name);
                }
            }
        }
        for (AbstractInsnNode instruction : code) {
            if (slotOf(instruction) == 0 && !harmless.contains(instruction)) {
                return Set.of();
            } else if (!harmless.contains(instruction)) {
                stored.remove(bySlot.get(slotOf(instruction)));
            }
        }
        return stored;
    }

    /** The instructions that may have pushed the value at a depth of the stack, counted from 1. */
    private static Set<AbstractInsnNode> sources(Frame<SourceValue> frame, int depth) {
        return frame.getStack(frame.getStackSize() - depth).insns;
    }

    private static int slotOf(AbstractInsnNode instruction) {
        return instruction instanceof VarInsnNode variable
                ? variable.var
                : instruction instanceof IincInsnNode increment ? increment.var : -1;
    }
}
