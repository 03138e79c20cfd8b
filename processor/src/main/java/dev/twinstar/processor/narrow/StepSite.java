package dev.twinstar.processor.narrow;

import dev.twinstar.runtime.spi.Reads;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.RecordComponentNode;

/** A call of {@link Reads#by} or {@link Reads#through}: the question of what a step or a rule reads of a query's rows. */
sealed interface StepSite {
    String READS = Type.getInternalName(Reads.class);

    String query();

    /** Who reads, for the report. */
    String reader();

    /** Notes in the heap what is read of the query's result. */
    void follow(ValueSet rows, String row, Calls calls);

    /** A method gets the rows in one of its parameters. */
    record ByMethod(String query, String owner, String reader, int parameter) implements StepSite {
        @Override
        public void follow(ValueSet rows, String row, Calls calls) {
            ClassNode declarer = calls.classes.find(owner);
            MethodNode step = declarer == null ? null : named(declarer, reader);
            if (step == null || step.instructions.size() == 0) {
                throw new Unprovable("the code of " + reader + " cannot be found");
            }
            List<ValueSet> arguments =
                    new ArrayList<>(Collections.nCopies(Type.getArgumentCount(step.desc) + 1, ValueSet.FOREIGN));
            arguments.set(parameter + (Classes.has(step.access, Opcodes.ACC_STATIC) ? 0 : 1), rows);
            calls.settle(root -> calls.heap.escape(
                    Flow.run(calls, root, new Classes.Method(owner, step), arguments), "it is returned"));
        }
    }

    /** Some accessors of each row are called, and what they give may go anywhere. */
    record ByAccessors(String query, List<String> accessors) implements StepSite {
        @Override
        public String reader() {
            return "a rule";
        }

        @Override
        public void follow(ValueSet rows, String row, Calls calls) {
            ClassNode record = Objects.requireNonNull(calls.classes.find(row));
            if (record.recordComponents == null) {
                throw new Unprovable("a rule takes a class's rows whole");
            }
            calls.settle(root -> {
                ValueSet each = rows.flatMap(value ->
                        value instanceof AbstractValue.Holder holder ? holder.contents().values : ValueSet.of(value));
                for (RecordComponentNode component : record.recordComponents) {
                    if (accessors.contains(component.name)) {
                        Calls.Callee accessor = new Calls.Callee(
                                Opcodes.INVOKEVIRTUAL, record.name, component.name, "()" + component.descriptor);
                        calls.heap.escape(
                                calls.invoke(root.at(component), accessor, List.of(each)), "a variable holds them");
                    }
                }
            });
        }
    }

    /** Null for any other call. The generated code gives each argument as a constant. */
    static @Nullable StepSite at(MethodInsnNode call) {
        if (!call.owner.equals(READS)) {
            return null;
        }
        List<Object> last = Stream.iterate(call.getPrevious(), Objects::nonNull, AbstractInsnNode::getPrevious)
                .filter(instruction -> instruction.getOpcode() >= 0)
                .limit(Type.getArgumentCount(call.desc))
                .map(StepSite::constant)
                .toList();
        if (call.name.equals("through")
                && last.size() == 2
                && last.get(1) instanceof String query
                && last.get(0) instanceof String accessors) {
            return new ByAccessors(query, List.of(accessors.split(",", -1)));
        }
        return call.name.equals("by")
                        && last.size() == 4
                        && last.get(3) instanceof String query
                        && last.get(2) instanceof Type owner
                        && last.get(1) instanceof String method
                        && last.get(0) instanceof Integer parameter
                ? new ByMethod(query, owner.getInternalName(), method, parameter)
                : null;
    }

    /** The instruction itself, unless it pushes a constant. */
    private static Object constant(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (opcode >= Opcodes.ICONST_0 && opcode <= Opcodes.ICONST_5) {
            return opcode - Opcodes.ICONST_0;
        } else if (instruction instanceof IntInsnNode number) {
            return number.operand;
        }
        return instruction instanceof LdcInsnNode loaded ? loaded.cst : instruction;
    }

    /** Plans and rules call only methods that are not overloaded. */
    static @Nullable MethodNode named(ClassNode type, String name) {
        List<MethodNode> found = type.methods.stream()
                .filter(method -> method.name.equals(name)
                        && !Classes.has(method.access, Opcodes.ACC_BRIDGE | Opcodes.ACC_PRIVATE))
                .toList();
        return found.size() == 1 ? found.get(0) : null;
    }

    /** It throws {@link Unprovable} if every column may be read. {@code caller} is the class that asks. */
    default Proof prove(String caller, MethodNode queryMethod, QueryMethod query, Prover prover) {
        String returned = Type.getReturnType(queryMethod.desc).getInternalName();
        AbstractValue.Kind kind = RowShape.kindOf(returned);
        if (!query.refusal().isEmpty()) {
            throw new Unprovable(query.refusal());
        } else if (kind == null && !query.single()) {
            throw new Unprovable("it is returned as a " + returned);
        }
        Prover.Verdict verdict =
                prover.proveWithoutChecks(new Prover.Task(caller, RowType.of(query), kind, 0, true, (rows, calls) -> {
                    pinWithInterfaces(query.generatedClass(), calls.classes, new HashSet<>());
                    follow(rows, query.row(), calls);
                    return false;
                }));
        Proof proof = verdict.proof();
        if (proof == null) {
            throw verdict.reason();
        }
        return proof;
    }

    /** Any of them could come to override a step. */
    private static void pinWithInterfaces(String name, Classes classes, Set<String> seen) {
        if (ClassFile.isPlatform(name) || !seen.add(name)) {
            return;
        }
        ClassNode type = classes.find(name);
        if (type == null) {
            throw new Unprovable("the class file of " + name + " is unreadable");
        }
        type.interfaces.forEach(inherited -> pinWithInterfaces(inherited, classes, seen));
    }
}
